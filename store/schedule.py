"""When each scheduled topic next runs."""

from datetime import UTC, datetime
from typing import cast

from redis import Redis

from store.agenda import DEFAULT_WAIT_SECONDS, agenda_key
from store.codec import text
from store.keys import BUSY_TOPICS, PRIVATE

_DUE = PRIVATE + "schedule"

# Moving the time on and asking for the run are one step, so that a run is neither lost with its
# scheduler nor doubled by a second one. A collection still under way stands for the new run.
_CLAIM = """
local name, due, following, wait_seconds = unpack(ARGV)
if tonumber(redis.call('ZSCORE', KEYS[1], name)) ~= tonumber(due) then return 0 end
redis.call('ZADD', KEYS[1], following, name)
local runs = redis.call('HMGET', KEYS[2], 'requested', 'collected')
if runs[1] == runs[2] then
    redis.call('HINCRBY', KEYS[2], 'requested', 1)
    redis.call('HSET', KEYS[2], 'wait_seconds', wait_seconds, 'crashes', 0)
end
redis.call('SADD', KEYS[3], name)
return 1
"""


def set_due(redis: Redis, name: str, when: datetime | None) -> None:
    if when:
        redis.zadd(_DUE, {name: int(when.timestamp())})
    else:
        redis.zrem(_DUE, name)


def due_topics(redis: Redis, now: datetime) -> dict[str, datetime]:
    found = redis.zrangebyscore(_DUE, "-inf", now.timestamp(), withscores=True)
    return {
        text(name): datetime.fromtimestamp(due, UTC)
        for name, due in cast(list[tuple[bytes, float]], found)
    }


def claim_run(redis: Redis, name: str, due: datetime, following: datetime) -> bool:
    """False where another scheduler, or an edit, came first."""
    keys = (_DUE, agenda_key(name), BUSY_TOPICS)
    times = (int(due.timestamp()), int(following.timestamp()))
    return bool(redis.eval(_CLAIM, len(keys), *keys, name, *times, DEFAULT_WAIT_SECONDS))
