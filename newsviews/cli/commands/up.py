from contextlib import ExitStack

import click

from newsviews.cli.serving import listen_options, run_everything_with_web, start_logging
from newsviews.cli.stored import users_store
from newsviews.cli.terminal import tell
from store.reader_port import offer_reader_port


@click.command()
@listen_options
@click.option(
    "--redis-port",
    type=click.IntRange(1, 65535),
    help="Offer the embedded Redis's read-only account on this loopback port.",
)
def command(host: str, port: int, redis_port: int | None) -> None:
    """A child that dies is restarted. Ctrl-C stops them all."""
    start_logging()
    with users_store(warn=True) as store, ExitStack() as stack:
        if redis_port:
            stack.enter_context(offer_reader_port(store, redis_port))
            # This command's output is a log, so the password stays out of it.
            tell(f"For the read-only account's URL: newsviews redis --port {redis_port}")
        run_everything_with_web(store, host, port, redis_port=redis_port)
