import click

from newsviews.cli.options import json_option
from newsviews.cli.stored import users_store
from newsviews.cli.terminal import show, show_json
from newsviews.wording import counted
from store.backup import restore


@click.command()
@click.argument("file")
@click.option("--replace", is_flag=True, help="Delete what newsviews has stored here first.")
@json_option
def command(file: str, replace: bool, as_json: bool) -> None:
    """Other programs' keys are never touched."""
    with users_store(warn=True) as store:
        summary = restore(store.redis, file, replace=replace)
    if as_json:
        show_json(summary)
    else:
        show(f"Restored {counted(summary.topics, 'topic')} from {file}.")
