import click

from newsviews.cli.options import json_option
from newsviews.cli.running import run_with_progress
from newsviews.cli.stored import users_store
from newsviews.cli.terminal import show, show_json
from workers.curation import remove_article


@click.command()
@click.argument("name")
@click.argument("article", metavar="ID_OR_URL")
@json_option
def command(name: str, article: str, as_json: bool) -> None:
    """It returns once the report is published without it."""
    with users_store() as store:
        removed = remove_article(store.redis, name, article)
        run_with_progress(store, name, collect=False)
    if as_json:
        show_json({"removed": removed})
    else:
        show(f"Removed {', '.join(removed)} from {name}.")
