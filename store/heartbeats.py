"""Which schedulers and workers are alive. Times are the server's, so machines need not agree."""

import os
import socket

from msgspec import Struct
from redis import Redis

from store.codec import text
from store.keys import LIVE

SCHEDULER = "scheduler"

_PROCESSES = LIVE + "processes"
_PROBE = LIVE + "probe"
# Several missed beats, so that a busy machine is not taken for a dead one.
_SILENCE_SECONDS = 15


class Process(Struct, frozen=True):
    # "scheduler", or the queue that a worker serves.
    role: str
    host: str
    pid: int


def beat(redis: Redis, role: str) -> None:
    now, _ = redis.time()
    redis.zadd(_PROCESSES, {_this_process(role): now})
    redis.zremrangebyscore(_PROCESSES, "-inf", now - _SILENCE_SECONDS)


def sign_off(redis: Redis, role: str) -> None:
    redis.zrem(_PROCESSES, _this_process(role))


def live_processes(redis: Redis) -> list[Process]:
    now, _ = redis.time()
    members = redis.zrangebyscore(_PROCESSES, now - _SILENCE_SECONDS, "+inf")
    parts = sorted(text(member).split(" ") for member in members)
    return [Process(role, host, int(pid)) for role, host, pid in parts]


def live_roles(redis: Redis) -> set[str]:
    return {process.role for process in live_processes(redis)}


def scheduler_alive(redis: Redis) -> bool:
    return SCHEDULER in live_roles(redis)


def check_writable(redis: Redis) -> None:
    """Raises what a write would: a full server still answers PING."""
    redis.set(_PROBE, 1, ex=1)


def _this_process(role: str) -> str:
    return f"{role} {socket.gethostname()} {os.getpid()}"
