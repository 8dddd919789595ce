"""What the commands that save a topic share."""

from collections.abc import Callable
from typing import Any

import click
from msgspec.structs import replace
from redis import Redis

from crawler.catalogue import check_collectors
from newsviews.cli.options import combined
from newsviews.cli.piped import read_piped, store_piped
from newsviews.cli.terminal import tell
from pipeline.errors import InputError
from pipeline.records.topic import Topic
from store.heartbeats import scheduler_alive
from workers.topics import request_refresh

_NEVER = "never"

schedule_options = combined(
    click.option("--every", metavar="1h", help=f"An interval, a cron line, or {_NEVER}."),
    click.option("--cron", metavar="LINE", help="A cron line, in the topic's time zone."),
    click.option("--retention", metavar="90d", help=f"Delete older articles, or {_NEVER}."),
)


def save_with_options(
    redis: Redis, topic: Topic, options: dict[str, Any], save: Callable[[Redis, Topic], object]
) -> None:
    topic = _scheduled(topic, options)
    piped = read_piped(topic, options)
    save(redis, topic)
    if piped:
        store_piped(redis, topic, piped)
        request_refresh(redis, topic.name)
    advise(redis, [topic])


def advise(redis: Redis, saved: list[Topic]) -> None:
    for notice in dict.fromkeys(notice for topic in saved for notice in check_collectors(topic)):
        tell(notice)
    if any(topic.schedule for topic in saved) and not scheduler_alive(redis):
        tell("No scheduler is running, so nothing runs by itself yet. Start one: newsviews up")


def _scheduled(topic: Topic, options: dict[str, Any]) -> Topic:
    if options["every"] and options["cron"]:
        raise InputError("give --every or --cron, not both")
    given = {"schedule": options["every"] or options["cron"], "retention": options["retention"]}
    changes = {field: value for field, value in given.items() if value is not None}
    return replace(topic, **{f: None if value == _NEVER else value for f, value in changes.items()})
