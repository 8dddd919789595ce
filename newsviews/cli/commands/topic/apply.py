import click
from msgspec.structs import asdict

from newsviews.cli.commands.topic.saving import advise
from newsviews.cli.options import json_option
from newsviews.cli.stored import users_store
from newsviews.cli.terminal import show, show_json
from workers.topic_file import apply_topics, read_topic_file


@click.command()
@click.argument("file")
@click.option("--prune", is_flag=True, help="Remove the topics that the file does not name.")
@json_option
def command(file: str, prune: bool, as_json: bool) -> None:
    """The file has a [topics.NAME] table for each, with keys named like the options of add."""
    wanted = read_topic_file(file)
    with users_store(warn=True) as store:
        applied = apply_topics(store.redis, wanted, prune=prune)
        advise(store.redis, wanted)
    if as_json:
        show_json(applied)
        return
    for outcome, names in asdict(applied).items():
        if names:
            show(f"{outcome.capitalize()}: {', '.join(names)}")
