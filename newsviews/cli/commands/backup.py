import click

from newsviews.cli.options import json_option
from newsviews.cli.stored import users_store
from newsviews.cli.terminal import show, show_json
from newsviews.wording import counted
from store.backup import back_up


@click.command()
@click.argument("file")
@json_option
def command(file: str, as_json: bool) -> None:
    """Topics, articles, reports, history and feedback. It is safe while work goes on."""
    with users_store() as store:
        summary = back_up(store.redis, file)
    if as_json:
        show_json(summary)
    else:
        show(f"Wrote {counted(summary.topics, 'topic')} to {file}.")
