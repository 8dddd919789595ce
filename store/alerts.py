"""Alerts on their way to webhooks. Each receiver has its own place in one stream."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any, NamedTuple

from redis import Redis, ResponseError
from redis.exceptions import LockError

from store.codec import text
from store.events import ALERTS
from store.keys import LIVE

# A receiver that is added later is not sent older news than this.
_BACKLOG = timedelta(days=1)
_BATCH = 50
_CONSUMER = "sender"


class Waiting(NamedTuple):
    entry: str
    # The event as JSON. None where the stream has been trimmed past it.
    body: bytes | None
    age: timedelta


@contextmanager
def turn_to_send(redis: Redis, receiver: str, seconds: float) -> Iterator[bool]:
    """False while another process is sending to the receiver, or while it is being left alone."""
    lock = redis.lock(_key(receiver, "lock"), timeout=seconds)
    if redis.exists(_key(receiver, "pause")) or not lock.acquire(blocking=False):
        yield False
        return
    try:
        yield True
    finally:
        with suppress(LockError):
            lock.release()


def waiting_alerts(redis: Redis, receiver: str) -> list[Waiting]:
    """Those that were tried and not acknowledged, then new ones, each oldest first."""
    now = timedelta(seconds=redis.time()[0])
    try:
        start = f"{(now - _BACKLOG) // timedelta(milliseconds=1)}-0"
        redis.xgroup_create(ALERTS, receiver, id=start, mkstream=True)
    except ResponseError as error:
        if "BUSYGROUP" not in str(error):
            raise
    replies: list[Any] = [
        redis.xreadgroup(receiver, _CONSUMER, {ALERTS: place}, count=_BATCH) for place in ("0", ">")
    ]
    return [
        Waiting(
            text(entry),
            (fields or {}).get(b"event"),
            now - timedelta(milliseconds=int(text(entry).partition("-")[0])),
        )
        for reply in replies
        for _, entries in reply
        for entry, fields in entries
    ]


def acknowledge(redis: Redis, receiver: str, alert: Waiting) -> None:
    redis.xack(ALERTS, receiver, alert.entry)


def count_failure(redis: Redis, receiver: str) -> int:
    return redis.incr(_key(receiver, "failures"))


def forget_failures(redis: Redis, receiver: str) -> None:
    redis.delete(_key(receiver, "failures"))


def pause_receiver(redis: Redis, receiver: str, seconds: float) -> None:
    redis.set(_key(receiver, "pause"), "", px=int(seconds * 1000))


def _key(receiver: str, part: str) -> str:
    return f"{LIVE}webhook:{receiver}:{part}"
