"""Rows that arrive through the web form. They wait in the store for the upload collector."""

from collections.abc import Iterable

from redis import Redis

from pipeline.records.article import Article
from pipeline.records.topic import Collector, Topic
from store.crawl_state import collector_key, save_upload


def add_upload(redis: Redis, topic: Topic, name: str, articles: Iterable[Article]) -> None:
    """For the topic's `Collector("upload", name)`. Rows that came before are not doubled."""
    save_upload(redis, topic.name, collector_key(Collector("upload", name)), list(articles))
