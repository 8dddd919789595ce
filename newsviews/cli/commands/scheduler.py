import click

from newsviews.cli.serving import start_logging
from newsviews.cli.stored import users_store
from workers.scheduler import run_scheduler


@click.command()
def command() -> None:
    """It also queues again whatever a dead worker left. Several may run at once."""
    start_logging()
    with users_store(warn=True) as store:
        run_scheduler(store.settings)
