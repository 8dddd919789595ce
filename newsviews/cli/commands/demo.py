import socket
from collections.abc import Sequence
from datetime import UTC, datetime
from tempfile import TemporaryDirectory
from typing import Any

import click
from msgspec.structs import replace

from newsviews.cli.files import read_and_tell
from newsviews.cli.options import json_option, views_option, window_options, with_options
from newsviews.cli.running import run_with_progress
from newsviews.cli.serving import DEFAULT_PORT, run_everything_with_web
from newsviews.cli.stored import show_published
from newsviews.cli.terminal import tell
from newsviews.demo import fiction
from newsviews.demo.site import serve_site
from pipeline.records.article import Article
from pipeline.records.columns import FileOptions
from pipeline.records.topic import Collector, Topic, slug
from pipeline.records.window import Window, parse_day
from store.connection import open_store
from store.settings import Settings
from workers.topics import edit_topic, keep_topic


@click.command()
@click.option("--once", is_flag=True, help="Print the report and exit.")
@click.option("--corpus", metavar="FILE", help="Serve these articles in place of the fiction.")
@click.option("--query", help="What to look for on the site.")
@window_options
@click.option("--port", type=click.IntRange(0, 65535), help="The dashboard's (8000, or any free).")
@views_option
@json_option
def command(
    once: bool, corpus: str | None, port: int | None, view_count: int, as_json: bool, **options: Any
) -> None:
    """It takes the real path, through Scrapy, Redis and RQ, on a temporary server of its own."""
    if corpus:
        articles, notice = read_and_tell([corpus], FileOptions()).articles, ""
        name = slug(options["query"] or "") or "demo"
        topic = Topic(name=name, window=_window_around(articles))
    else:
        articles, notice = fiction.fictional_articles(datetime.now(UTC).date()), fiction.NOTICE
        topic = Topic(name=fiction.NAME, query=fiction.QUERY, window=fiction.WINDOW)
    topic = with_options(topic, options)

    with serve_site(articles, notice) as site, TemporaryDirectory(prefix="newsviews-") as home:
        tell(f"Serving {len(articles):,} articles at {site.url}/ {notice}".rstrip())
        feeds = [site.feed_url] if corpus else site.feed_urls
        topic = replace(topic, collectors=tuple(Collector("feed", url, True) for url in feeds))
        # None of the user's settings, so that neither their Redis nor their webhooks are touched.
        settings = Settings(home=home, allowed_hosts=(site.url.removeprefix("http://"),))
        with open_store(settings) as store:
            keep_topic(store.redis, topic)
            run_with_progress(store, topic.name)
            show_published(store, topic.name, view_count, as_json)
            if not once:
                edit_topic(store.redis, replace(topic, schedule="1m"))
                port = _free_port() if port is None else port
                run_everything_with_web(store, "127.0.0.1", port, path=f"/topics/{topic.name}")


def _free_port() -> int:
    """The usual port, unless a real dashboard or something else has it."""
    try:
        socket.create_server(("127.0.0.1", DEFAULT_PORT)).close()
    except OSError:
        return 0
    return DEFAULT_PORT


def _window_around(articles: Sequence[Article]) -> Window:
    """A corpus is taken whole, however old."""
    days = [article.day for article in articles if article.day]
    if not days:
        return Window(include_undated=True)
    return Window(since=parse_day(min(days)), until=parse_day(max(days)), include_undated=True)
