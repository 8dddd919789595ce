from typing import Any

import click

from crawler.catalogue import check_collectors
from newsviews.cli.options import new_topic, topic_options
from newsviews.cli.piped import read_piped, store_piped
from newsviews.cli.running import run_options, run_with_progress
from newsviews.cli.stored import show_published, users_store
from newsviews.cli.terminal import tell
from workers.topics import keep_topic


@click.command()
@click.argument("query", required=False)
@topic_options
@click.option("--name", help="The topic's name. By default it is made from the query.")
@run_options
def command(name: str | None, wait: float, view_count: int, as_json: bool, **options: Any) -> None:
    """With no collector, it asks GDELT and a few major news feeds. With no window, searches cover
    the last 7 days. Running it again refreshes the topic.
    """
    topic = new_topic(name, options)
    for notice in check_collectors(topic):
        tell(notice)
    piped = read_piped(topic, options)
    with users_store(warn=True) as store:
        keep_topic(store.redis, topic)
        store_piped(store.redis, topic, piped)
        run_with_progress(store, topic.name, wait=wait)
        show_published(store, topic.name, view_count, as_json)
