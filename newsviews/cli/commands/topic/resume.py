import click

from newsviews.cli.commands.topic.summary import confirm
from newsviews.cli.options import json_option
from newsviews.cli.stored import users_store
from workers.topics import resume_topic


@click.command()
@click.argument("name")
@json_option
def command(name: str, as_json: bool) -> None:
    with users_store() as store:
        resume_topic(store.redis, name)
        confirm(store.redis, name, "Resumed", as_json)
