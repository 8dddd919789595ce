"""One process at a time works on a stage of a topic.

A lease names a channel to which its holder listens. When the holder is killed its connection
closes, so the lease is free at once; the expiry is for a machine that vanishes without a word.
"""

import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from redis import Redis
from redis.client import PubSub
from redis.exceptions import RedisError

from store.keys import LIVE

# Two renewals may be missed before the lease lapses.
_RENEWALS = 3
_REVOKE_SECONDS = 5

_TAKE = """
local holder = redis.call('GET', KEYS[1])
if holder and redis.call('PUBSUB', 'NUMSUB', holder)[2] > 0 then return 0 end
return redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])
"""
# With no time left, it releases the lease.
_RENEW = """
return redis.call('GET', KEYS[1]) == ARGV[1] and redis.call('PEXPIRE', KEYS[1], ARGV[2])
"""


def _key(name: str, stage: str) -> str:
    return f"{LIVE}lease:{name}:{stage}"


@contextmanager
def lease(
    redis: Redis, name: str, stage: str, seconds: float, on_lost: Callable[[], object]
) -> Iterator[bool]:
    """Whether it was free. `on_lost` runs in another thread, and must stop the work."""
    key, milliseconds = _key(name, stage), int(seconds * 1000)
    channel = f"{key}:{secrets.token_hex(8)}"
    released = threading.Event()

    def renew_until_lost(listener: PubSub) -> None:
        with listener:
            with suppress(RedisError):
                while not listener.get_message(timeout=seconds / _RENEWALS):
                    if not redis.eval(_RENEW, 1, key, channel, milliseconds):
                        break
            if not released.is_set():
                on_lost()

    listener = redis.pubsub()
    listener.subscribe(channel)
    listener.get_message(timeout=seconds)
    if not redis.eval(_TAKE, 1, key, channel, milliseconds):
        listener.close()
        yield False
        return
    threading.Thread(target=renew_until_lost, args=(listener,), daemon=True).start()
    try:
        yield True
    finally:
        released.set()
        redis.eval(_RENEW, 1, key, channel, 0)
        redis.publish(channel, "released")


def is_held(redis: Redis, name: str, stage: str) -> bool:
    channel = redis.get(_key(name, stage))
    return channel is not None and _has_listener(redis, channel)


def revoke(redis: Redis, name: str, stage: str) -> None:
    """Stops the holder, and waits until it can write no more."""
    channel = redis.get(_key(name, stage))
    if channel is None:
        return
    redis.publish(channel, "revoked")
    deadline = time.monotonic() + _REVOKE_SECONDS
    while _has_listener(redis, channel) and time.monotonic() < deadline:
        time.sleep(0.01)
    redis.eval(_RENEW, 1, _key(name, stage), channel, 0)


def _has_listener(redis: Redis, channel: bytes | str) -> bool:
    return bool(redis.pubsub_numsub(channel)[0][1])
