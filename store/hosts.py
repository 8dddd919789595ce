"""When each host may next be asked. Redis's own clock decides, so workers need not agree."""

from math import ceil

from redis import Redis

from store.keys import LIVE

# Refusals closer together than this lengthen the back-off. Above the longest back-off.
_REFUSAL_MEMORY_SECONDS = 1800

_TAKE_TURN = """
local wait = redis.call('PTTL', KEYS[1])
if wait > 0 then return wait end
if ARGV[1] ~= '0' then redis.call('SET', KEYS[1], 1, 'PX', ARGV[1]) end
return 0
"""
_LENGTHEN = """
if redis.call('PTTL', KEYS[1]) < tonumber(ARGV[1]) then
    redis.call('SET', KEYS[1], 1, 'PX', ARGV[1])
end
"""


def take_turn(redis: Redis, host: str, gap_seconds: float) -> float:
    """The seconds left to wait. At 0 the turn is taken, and the next is `gap_seconds` away."""
    return int(redis.eval(_TAKE_TURN, 1, _key(host, "pause"), ceil(gap_seconds * 1000))) / 1000


def pause_host(redis: Redis, host: str, seconds: float) -> None:
    """Never shortens a pause."""
    redis.eval(_LENGTHEN, 1, _key(host, "pause"), max(ceil(seconds * 1000), 1))


def count_refusal(redis: Redis, host: str) -> int:
    key = _key(host, "refusals")
    with redis.pipeline() as transaction:
        transaction.incr(key)
        transaction.expire(key, _REFUSAL_MEMORY_SECONDS)
        return int(transaction.execute()[0])


def forget_refusals(redis: Redis, host: str) -> None:
    redis.delete(_key(host, "refusals"))


def _key(host: str, part: str) -> str:
    return f"{LIVE}host:{host}:{part}"
