"""Adding and changing topics. No field here can name a path or make a collector trusted."""

from datetime import date, datetime
from typing import Annotated, TypeVar

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace
from redis import Redis

from newsviews.web.operations.topics import ShownTopic, show_topic
from pipeline.errors import InputError
from pipeline.records.method import MethodName
from pipeline.records.topic import Collector, CollectorKind, Topic, slug
from pipeline.records.window import Window
from store.crawl_state import collector_key
from store.topics import find_topic, load_topic
from workers.schedules import DEFAULT_SCHEDULE
from workers.topics import add_topic, edit_topic

T = TypeVar("T")
Targets = Annotated[list[str], Meta(max_length=1000)]


class TopicChanges(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What is left out stays as it is. The lists add collectors, and `remove` drops them by id."""

    query: str | UnsetType = UNSET
    since: date | UnsetType | None = UNSET
    until: date | UnsetType | None = UNSET
    last: str | UnsetType | None = UNSET
    include_undated: bool | UnsetType = UNSET
    schedule: str | UnsetType | None = UNSET
    timezone: str | UnsetType = UNSET
    method: MethodName | UnsetType = UNSET
    feeds: Targets = []
    sites: Targets = []
    urls: Targets = []
    sources: Targets = []
    remove: Targets = []


class NewTopic(TopicChanges, frozen=True, kw_only=True):
    """The name defaults to a slug of the query, and the schedule to hourly."""

    name: str = ""


def create_topic(redis: Redis, new: NewTopic, now: datetime) -> ShownTopic:
    name = new.name or slug(new.query or "")
    if not name:
        raise InputError("the topic needs a name, or a query in Latin letters to make one from")
    if find_topic(redis, name):
        raise InputError(f"there is a topic named {name!r} already: give this one another name")
    add_topic(redis, _changed(Topic(name=name, schedule=DEFAULT_SCHEDULE), new))
    return show_topic(redis, name, now)


def change_topic(redis: Redis, name: str, changes: TopicChanges, now: datetime) -> ShownTopic:
    edit_topic(redis, _changed(load_topic(redis, name), changes))
    return show_topic(redis, name, now)


def _changed(topic: Topic, changes: TopicChanges) -> Topic:
    method = replace(topic.method, sweep=False, top_sentences=None)
    if changes.method in (UNSET, topic.method.name):
        method = topic.method
    return replace(
        topic,
        query=_given(changes.query, topic.query).strip(),
        window=_changed_window(topic.window, changes),
        collectors=_changed_collectors(topic.collectors, changes),
        method=replace(method, name=_given(changes.method, method.name)),
        schedule=_given(changes.schedule, topic.schedule) or None,
        timezone=_given(changes.timezone, topic.timezone),
    )


def _changed_window(window: Window, changes: TopicChanges) -> Window:
    """Naming one kind of window puts an end to the other."""
    return Window(
        since=_given(changes.since, None if changes.last else window.since),
        until=_given(changes.until, None if changes.last else window.until),
        last=_given(changes.last, None if changes.since or changes.until else window.last) or None,
        include_undated=_given(changes.include_undated, window.include_undated),
    )


def _changed_collectors(
    collectors: tuple[Collector, ...], changes: TopicChanges
) -> tuple[Collector, ...]:
    added: dict[CollectorKind, list[str]] = {
        "feed": changes.feeds,
        "site": changes.sites,
        "url": changes.urls,
        "source": changes.sources,
    }
    by_key = {collector_key(each): each for each in collectors}
    for key in set(changes.remove):
        if by_key.pop(key, None) is None:
            raise InputError(f"the topic has no collector with the id {key!r}")
    for kind, targets in added.items():
        for collector in (Collector(kind, target) for target in targets):
            by_key.setdefault(collector_key(collector), collector)
    return tuple(by_key.values())


def _given(value: T | UnsetType, present: T) -> T:
    return present if value is UNSET else value
