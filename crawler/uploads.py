"""Rows that arrive through the web form. They wait in the store for the upload collector."""

from collections.abc import Iterable

from redis import Redis

from pipeline.records.article import Article
from pipeline.records.topic import Collector, Topic
from pipeline.urls import content_id
from store.crawl_state import collector_key
from store.uploads import save_rows


def add_upload(redis: Redis, topic: Topic, name: str, articles: Iterable[Article]) -> None:
    """For the topic's `Collector("upload", name)`. Rows that came before are not doubled."""
    rows = {row_key(article): article for article in articles}
    save_rows(redis, topic.name, collector_key(Collector("upload", name)), rows)


def row_key(article: Article) -> str:
    """A row whose text or date has been put right is a new one, and is judged anew."""
    return content_id(article.id, article.text, article.published or "")
