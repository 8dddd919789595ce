"""`--file -`: rows from standard input, for a topic that workers collect."""

from typing import Any

from redis import Redis

from crawler.uploads import add_upload
from newsviews.cli.options import PIPED
from pipeline.records.article import Article
from pipeline.records.topic import Topic


def read_piped(topic: Topic, options: dict[str, Any]) -> list[Article]:
    if "-" not in options["file"]:
        return []
    # The readers are not worth importing for the many commands that pipe nothing.
    from newsviews.cli.files import read_and_tell

    return read_and_tell(["-"], topic.files).articles


def store_piped(redis: Redis, topic: Topic, articles: list[Article]) -> None:
    if articles:
        add_upload(redis, topic, PIPED.target, articles)
