from typing import Any

import click
from msgspec.structs import replace

from newsviews.cli.commands.topic.saving import save_with_options, schedule_options
from newsviews.cli.commands.topic.summary import confirm
from newsviews.cli.options import json_option, new_topic, topic_options
from newsviews.cli.stored import users_store
from workers.schedules import DEFAULT_SCHEDULE
from workers.topics import add_topic


@click.command()
@click.argument("query", required=False)
@topic_options
@schedule_options
@click.option("--name", help="By default it is made from the query.")
@json_option
def command(name: str | None, as_json: bool, **options: Any) -> None:
    topic = replace(new_topic(name, options), schedule=DEFAULT_SCHEDULE)
    with users_store(warn=True) as store:
        save_with_options(store.redis, topic, options, add_topic)
        confirm(store.redis, topic.name, "Added", as_json)
