import click

from newsviews.cli.commands.topic.summary import confirm
from newsviews.cli.options import json_option
from newsviews.cli.stored import users_store
from workers.topics import pause_topic


@click.command()
@click.argument("name")
@json_option
def command(name: str, as_json: bool) -> None:
    with users_store() as store:
        pause_topic(store.redis, name)
        confirm(store.redis, name, "Paused", as_json)
