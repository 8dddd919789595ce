"""The public hash that says whether a topic's report can be trusted to be current."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from redis import Redis
from redis.client import Pipeline

from pipeline.alerts import without_secrets
from pipeline.records.history import timestamp
from pipeline.records.report import Report
from store.codec import text
from store.keys import TOPIC_NAMES, public_topic_key

State = Literal["pending", "ok", "quiet", "failing", "paused"]

# A run may be late by one interval, within these bounds, before its topic is stale.
_LEAST_GRACE = timedelta(minutes=1)
_MOST_GRACE = timedelta(hours=1)
_MAX_ERROR_LENGTH = 500
_END_PENDING = """
if redis.call('HGET', KEYS[1], 'state') == 'pending' then
  redis.call('HSET', KEYS[1], 'state', 'ok')
end
"""


class TopicStatus(Struct, frozen=True, kw_only=True):
    state: State = "pending"
    # 0 until the first report.
    revision: int = 0
    last_success: str | None = None
    next_run: str | None = None
    stale_after: str | None = None
    error: str | None = None
    stale: bool = False


def load_status(redis: Redis, name: str, now: datetime) -> TopicStatus:
    status = _stored_status(redis, name)
    return replace(status, stale=bool(status.stale_after and status.stale_after < timestamp(now)))


def open_status(redis: Redis, name: str) -> None:
    _change(redis, name, lambda status: status)


def set_next_run(redis: Redis, name: str, when: datetime | None, rescheduled: bool = False) -> None:
    """Only a success or a new schedule puts off staleness. A scheduler with no workers cannot."""

    def planned(status: TopicStatus) -> TopicStatus:
        if when is None:
            return replace(status, next_run=None, stale_after=None)
        if rescheduled or not status.stale_after:
            status = replace(status, stale_after=_stale_after(when, datetime.now(UTC)))
        return replace(status, next_run=timestamp(when))

    _change(redis, name, planned)


def record_success(redis: Redis, name: str, now: datetime, *, quiet: bool) -> None:
    """For a run in which a collector answered and reached the window. Quiet: nothing was new."""

    def succeeded(status: TopicStatus) -> TopicStatus:
        if status.next_run:
            due = max(datetime.fromisoformat(status.next_run), now)
            status = replace(status, stale_after=_stale_after(due, now))
        state: State = "paused" if status.state == "paused" else "quiet" if quiet else "ok"
        return replace(status, state=state, last_success=timestamp(now), error=None)

    _change(redis, name, succeeded)


def record_failure(redis: Redis, name: str, error: str) -> None:
    cause = without_secrets(error)[:_MAX_ERROR_LENGTH] or "the run failed"

    def failed(status: TopicStatus) -> TopicStatus:
        state: State = "paused" if status.state == "paused" else "failing"
        return replace(status, state=state, error=cause)

    _change(redis, name, failed)


def set_paused(redis: Redis, name: str, paused: bool) -> None:
    def switched(status: TopicStatus) -> TopicStatus:
        if paused:
            return replace(status, state="paused")
        if status.state == "paused":
            has_run = status.last_success or status.revision
            state: State = "failing" if status.error else "ok" if has_run else "pending"
            return replace(status, state=state)
        return status

    _change(redis, name, switched)


def write_revision(transaction: Pipeline, name: str, report: Report) -> None:
    """A first report with articles ends `pending` at once, a moment before its run is recorded."""
    key = public_topic_key(name, "status")
    transaction.hset(key, "revision", report.revision)
    if report.totals.articles:
        transaction.eval(_END_PENDING, 1, key)


def _stale_after(due: datetime, now: datetime) -> str:
    return timestamp(due + min(max(due - now, _LEAST_GRACE), _MOST_GRACE))


def _stored_status(redis: Redis, name: str) -> TopicStatus:
    stored = redis.hgetall(public_topic_key(name, "status"))
    fields = {text(field): text(value) for field, value in stored.items() if value}
    return msgspec.convert(fields, TopicStatus, strict=False)


def _change(redis: Redis, name: str, change: Callable[[TopicStatus], TopicStatus]) -> None:
    """Every field is always present, and empty where it has no value."""
    key = public_topic_key(name, "status")

    def attempt(transaction: Pipeline) -> None:
        # A job that outlives its topic must not bring a key back.
        if transaction.sismember(TOPIC_NAMES, name):
            fields = msgspec.to_builtins(change(_stored_status(transaction, name)))
            del fields["stale"]
            transaction.multi()
            transaction.hset(key, mapping={f: "" if v is None else v for f, v in fields.items()})

    redis.transaction(attempt, key, TOPIC_NAMES)
