"""Adding, changing and removing topics. Running processes follow without a restart."""

from datetime import UTC, datetime
from pathlib import Path

from msgspec.structs import replace
from redis import Redis

from crawler.catalogue import check_collectors
from pipeline.errors import InputError, NotFoundError, ServiceError
from pipeline.query.parse import parse_query
from pipeline.records.topic import Topic
from pipeline.records.window import parse_duration
from pipeline.text.language import stop_words
from store import topics
from store.agenda import (
    DEFAULT_WAIT_SECONDS,
    STAGES,
    abandon_runs,
    announce,
    load_agenda,
    request_rebuild,
    request_run,
)
from store.leases import revoke
from store.queues import drop_job
from store.reports.publication import withdraw_report
from store.schedule import set_due
from store.topic_status import set_next_run, set_paused
from workers.dispatch import dispatch
from workers.schedules import following_run


def check_topic(topic: Topic) -> list[str]:
    """Raises InputError for a topic that could not run. Returns the terms of use to show."""
    now = datetime.now(UTC)
    if topic.query:
        parse_query(topic.query)
    elif not topic.collectors:
        raise InputError("the query is empty: give words to search for, or name a feed or file")
    if topic.schedule is not None:
        following_run(topic.schedule, topic.timezone, now, now)
    if topic.method.reference and not Path(topic.method.reference).exists():
        raise InputError(f"{topic.method.reference}: no such file")
    if topic.method.language:
        stop_words(topic.method.language)
    kept, last = topic.retention, topic.window.last
    if kept and last and parse_duration(kept) < parse_duration(last):
        raise InputError(f"a retention of {kept} would cut into the window of {last}")
    return check_collectors(topic)


def add_topic(redis: Redis, topic: Topic) -> None:
    """Its first collection is asked for at once, whatever its schedule."""
    if not _create(redis, topic):
        raise InputError(f"there is a topic named {topic.name!r} already: see `topic edit`")
    if not topic.paused:
        request_refresh(redis, topic.name)


def keep_topic(redis: Redis, topic: Topic) -> None:
    """For `run`, which makes a topic with no schedule, or repeats one as it stands."""
    if _create(redis, topic):
        return
    if _substance(topics.load_topic(redis, topic.name)) != _substance(topic):
        raise InputError(
            f"the topic {topic.name!r} has other settings: change it with "
            f"`newsviews topic edit {topic.name}`, or give this run another --name"
        )


def edit_topic(redis: Redis, topic: Topic) -> bool:
    """Whether anything changed. If what it collects or how has changed, a build is asked for."""
    old = topics.load_topic(redis, topic.name)
    if topic == old:
        return False
    check_topic(topic)
    reshaped = _substance(topic) != _substance(old)
    with redis.pipeline() as transaction:
        topics.save_topic(transaction, topic)
        if reshaped:
            request_rebuild(transaction, topic.name)
        if (reshaped or old.paused) and not topic.paused:
            request_run(transaction, topic.name)
        transaction.execute()
    if (topic.schedule, topic.timezone, topic.paused) != (old.schedule, old.timezone, old.paused):
        _plan(redis, topic)
    if topic.paused and not old.paused:
        _stop_collecting(redis, topic.name)
    elif reshaped:
        revoke(redis, topic.name, "crawl")
    dispatch(redis, topic.name)
    return True


def pause_topic(redis: Redis, name: str) -> None:
    """It needs no checks, so that a topic whose file has gone can still be paused."""
    topic = replace(topics.load_topic(redis, name), paused=True)
    topics.save_topic(redis, topic)
    _plan(redis, topic)
    _stop_collecting(redis, name)


def resume_topic(redis: Redis, name: str) -> None:
    edit_topic(redis, replace(topics.load_topic(redis, name), paused=False))


def remove_topic(redis: Redis, name: str, *, purge: bool = False) -> None:
    """Without `purge`, articles and feedback stay for a later topic of the same name."""
    Topic(name=name)  # Only a valid name is safe in a key pattern.
    existed = topics.delete_definition(redis, name)
    set_due(redis, name, None)
    for stage in STAGES:
        revoke(redis, name, stage)
        drop_job(redis, name, stage)
    withdraw_report(redis, name)
    topics.delete_public_keys(redis, name)
    announce(redis, name)
    purged = purge and topics.delete_private_keys(redis, name)
    if not existed and not purged:
        raise NotFoundError(f"there is no topic named {name!r}")


def request_refresh(
    redis: Redis, name: str, *, rebuild: bool = False, wait_seconds: float = DEFAULT_WAIT_SECONDS
) -> int:
    """Returns the run's number at once. Whichever workers are running do the work."""
    topics.load_topic(redis, name)
    with redis.pipeline() as transaction:
        request_run(transaction, name, wait_seconds)
        if rebuild:
            request_rebuild(transaction, name)
        run = int(transaction.execute()[0])
    dispatch(redis, name)
    return run


def _create(redis: Redis, topic: Topic) -> bool:
    check_topic(topic)
    if not topics.save_new_topic(redis, topic):
        return False
    _plan(redis, topic)
    if load_agenda(redis, topic.name).requested:
        # It takes over from a removed topic, whose query and method may have differed.
        request_rebuild(redis, topic.name)
    return True


def _plan(redis: Redis, topic: Topic) -> None:
    now, due = datetime.now(UTC), None
    if topic.schedule and not topic.paused:
        due = following_run(topic.schedule, topic.timezone, now, now)
    set_due(redis, topic.name, due)
    set_next_run(redis, topic.name, due, rescheduled=True)
    set_paused(redis, topic.name, topic.paused)


def _stop_collecting(redis: Redis, name: str) -> None:
    if "crawl" in load_agenda(redis, name).due:
        abandon_runs(redis, name, ServiceError(f"{name} was paused"), analysis_too=False)
        revoke(redis, name, "crawl")
        announce(redis, name)


def _substance(topic: Topic) -> Topic:
    """What decides the report, as opposed to when it is made and how long articles are kept."""
    collectors = tuple(sorted(topic.collectors, key=lambda each: (each.kind, each.target)))
    return replace(topic, collectors=collectors, schedule=None, paused=False, retention=None)
