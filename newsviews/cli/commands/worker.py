import click

from newsviews.cli.serving import start_logging
from newsviews.cli.stored import users_store
from store.agenda import STAGES, Stage
from workers.worker import work


@click.command()
@click.argument("queue", type=click.Choice(STAGES))
def command(queue: Stage) -> None:
    """Start as many for each queue as you have cores to give."""
    start_logging()
    with users_store(warn=True) as store:
        work(store.settings, queue)
