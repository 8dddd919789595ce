from typing import Any

import click

from newsviews.cli.commands.topic.saving import save_with_options, schedule_options
from newsviews.cli.commands.topic.summary import confirm
from newsviews.cli.options import json_option, topic_options, with_options
from newsviews.cli.stored import users_store
from store.topics import load_topic
from workers.topics import edit_topic


@click.command()
@click.argument("name")
@click.option("--query", help="The new query.")
@topic_options
@schedule_options
@json_option
def command(name: str, as_json: bool, **options: Any) -> None:
    """Collectors that are named replace all the old ones."""
    with users_store() as store:
        topic = with_options(load_topic(store.redis, name), options)
        save_with_options(store.redis, topic, options, edit_topic)
        confirm(store.redis, name, "Saved", as_json)
