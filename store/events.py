"""The public stream of events, and each topic's own log of what changed."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import get_args

from msgspec import json, msgpack
from msgspec.structs import replace
from redis import Redis
from redis.client import Pipeline

from pipeline.alerts import ALERT_TYPES
from pipeline.records.event import Change, Event, Subject
from pipeline.records.history import ChangeKind
from store.codec import text
from store.keys import EVENTS, PRIVATE, topic_key
from store.reports.clusters import load_cluster_cards
from store.reports.documents import kind_of, present_ids
from store.reports.index import of_one_revision
from store.reports.views import hidden_views, load_view_cards

# Alerts wait here for webhooks, where a flood of routine events cannot push them out.
ALERTS = PRIVATE + "alerts"

MAX_EVENTS = 10_000
# Of a topic's views, and as many of its stories.
MAX_CHANGES = 500

_DECODER = msgpack.Decoder(Change)


def write_events(transaction: Pipeline, events: Sequence[Event]) -> None:
    for event in events:
        transaction.xadd(
            EVENTS,
            {
                "id": event.id,
                "type": event.type,
                "topic": event.topic,
                "time": event.time,
                "data": json.encode(event.data),
            },
            maxlen=MAX_EVENTS,
        )
        if event.type in ALERT_TYPES:
            transaction.xadd(ALERTS, {"event": json.encode(event)}, maxlen=MAX_EVENTS)


def write_changes(transaction: Pipeline, name: str, changes: Sequence[Change]) -> None:
    for subject in get_args(Subject):
        key = topic_key(name, "changes", subject)
        own = [change for change in changes if change.subject == subject]
        best = sorted(own, key=lambda change: -change.reports)[:MAX_CHANGES]
        if best:
            times = {
                msgpack.encode(one): datetime.fromisoformat(one.time).timestamp() for one in best
            }
            transaction.zadd(key, times)
            transaction.zremrangebyrank(key, 0, -MAX_CHANGES - 1)


def forget_changes(redis: Redis, name: str, before: datetime) -> None:
    for subject in get_args(Subject):
        redis.zremrangebyscore(topic_key(name, "changes", subject), "-inf", before.timestamp())


@of_one_revision
def changes_since(
    redis: Redis,
    name: str,
    since: datetime,
    limit: int = 2 * MAX_CHANGES,
    kinds: Collection[ChangeKind] = get_args(ChangeKind),
    subjects: Collection[Subject] = get_args(Subject),
) -> list[Change]:
    """Views, then stories, each with its present label and its first quote.

    What happened twice to a view is told once, and nothing is told of a hidden view.
    """
    hidden = hidden_views(redis, name)
    latest: dict[tuple[str, ...], Change] = {}
    for subject in subjects:
        key = topic_key(name, "changes", subject)
        stored = redis.zrangebyscore(key, int(since.timestamp()), "+inf")
        logged = [_DECODER.decode(one) for one in stored if isinstance(one, bytes)]
        for change in sorted(logged, key=_prominence, reverse=True):
            if change.kind in kinds and change.subject_id not in hidden:
                latest.setdefault((change.subject_id, change.kind, *change.others), change)
        if len(latest) >= limit:
            break
    return _as_shown(redis, name, list(latest.values())[:limit])


def failing_key(name: str) -> str:
    """Collectors whose present run of failures has been announced."""
    return topic_key(name, "failing")


def load_failing(redis: Redis, name: str) -> set[str]:
    return set(map(text, redis.smembers(failing_key(name))))


def write_failing(transaction: Pipeline, name: str, collectors: Collection[str]) -> None:
    transaction.delete(failing_key(name))
    if collectors:
        transaction.sadd(failing_key(name), *collectors)


def _prominence(change: Change) -> tuple[bool, str, int, str]:
    """A rebuild brings many merges and small views at once, which must not bury the day's news."""
    return change.kind in ("new", "growing"), change.time[:10], change.reports, change.time


def _as_shown(redis: Redis, name: str, changes: Sequence[Change]) -> list[Change]:
    present = present_ids(redis, name, list({change.subject_id for change in changes}))
    views = load_view_cards(redis, name, [one for one in present if kind_of(one) == "view"])
    stories = load_cluster_cards(redis, name, [one for one in present if kind_of(one) == "story"])
    shown = {view.id: (view.label, view.quotes) for view in views}
    shown |= {story.id: (story.label, story.summary) for story in stories}
    retold = []
    for change in changes:
        label, quotes = shown.get(change.subject_id, (change.label, []))
        retold.append(replace(change, label=label, quote=next(iter(quotes), None)))
    return retold
