import click

from newsviews.cli.running import run_options, run_with_progress
from newsviews.cli.stored import show_published, users_store


@click.command()
@click.argument("name")
@click.option("--rebuild", is_flag=True, help="Analyse from the start, not from the last report.")
@run_options
def command(name: str, rebuild: bool, wait: float, view_count: int, as_json: bool) -> None:
    with users_store(warn=True) as store:
        run_with_progress(store, name, rebuild=rebuild, wait=wait)
        show_published(store, name, view_count, as_json)
