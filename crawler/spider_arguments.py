"""The topic that the `-a` arguments of `scrapy crawl` describe."""

from collections.abc import Mapping
from pathlib import Path
from typing import cast

from redis import Redis

from crawler.catalogue import SOURCES, check_collectors, spider_name
from pipeline.errors import InputError
from pipeline.query import parse_query
from pipeline.records.topic import Collector, CollectorKind, Topic, slug
from pipeline.records.window import Window, parse_day
from store.crawl_state import DEFAULT_COLLECTORS
from store.topics import load_topic, save_new_topic

_KNOWN = {"topic", "query", "url", "path", "since", "until", "last"}
_USAGE = (
    "give -a topic=NAME for a saved topic, or describe one with -a query=, -a url= or -a path=, "
    "and -a since=, -a until= or -a last="
)


def topic_from_arguments(redis: Redis, spider: str, arguments: Mapping[str, str]) -> Topic:
    """A topic that is described here is saved, so that workers can take its articles in."""
    if not arguments or not arguments.keys() <= _KNOWN:
        raise InputError(_USAGE)
    if arguments.keys() == {"topic"}:
        topic = load_topic(redis, arguments["topic"])
        if spider not in map(spider_name, topic.collectors or DEFAULT_COLLECTORS):
            raise InputError(f"the topic {topic.name} has no {spider} collector")
        return topic
    topic = _described_topic(spider, arguments)
    check_collectors(topic)
    if not save_new_topic(redis, topic) and load_topic(redis, topic.name) != topic:
        raise InputError(f"the topic {topic.name} has other settings: give another -a topic=NAME")
    return topic


def _described_topic(spider: str, arguments: Mapping[str, str]) -> Topic:
    query = arguments.get("query", "")
    if "query" in arguments:
        parse_query(query)
    since, until = (
        parse_day(arguments[end]) if end in arguments else None for end in ("since", "until")
    )
    return Topic(
        name=arguments.get("topic") or slug(query) or spider,
        query=query,
        window=Window(since=since, until=until, last=arguments.get("last")),
        collectors=(_collector(spider, arguments),),
    )


def _collector(spider: str, arguments: Mapping[str, str]) -> Collector:
    if spider in SOURCES:
        return Collector("source", spider)
    kind = cast(CollectorKind, spider)
    if kind in ("feed", "site", "url") and "url" in arguments:
        return Collector(kind, arguments["url"], trusted=True)
    if kind in ("urls", "opml", "file") and "path" in arguments:
        return Collector(kind, str(Path(arguments["path"]).absolute()), trusted=True)
    raise InputError(_USAGE)
