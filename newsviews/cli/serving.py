"""What the long-running commands share."""

import logging
import time
from functools import partial

import click

from newsviews.cli.options import combined
from newsviews.cli.terminal import tell
from store.connection import Store, open_store
from store.settings import Settings
from workers.supervisor import run_everything

DEFAULT_PORT = 8000

listen_options = combined(
    click.option("--host", default="127.0.0.1", help="Any other than loopback needs a token."),
    click.option(
        "--port",
        type=click.IntRange(0, 65535),
        default=DEFAULT_PORT,
        help=f"The dashboard's port ({DEFAULT_PORT}); 0 takes any free one.",
    ),
)


def start_logging() -> None:
    logging.Formatter.converter = time.gmtime
    logging.basicConfig(
        level=logging.INFO, format="%(asctime)s %(message)s", datefmt="%Y-%m-%dT%H:%M:%SZ"
    )


def serve_dashboard(settings: Settings, host: str, port: int, path: str = "/") -> None:
    # Imported here, so that the workers which `up` forks do not carry the web stack.
    from newsviews.web.server import serve

    with open_store(settings) as store:
        serve(store, host=host, port=port, on_ready=lambda url: tell(f"Dashboard: {url}{path}"))


def run_everything_with_web(
    store: Store, host: str, port: int, *, path: str = "/", redis_port: int | None = None
) -> None:
    web = partial(serve_dashboard, store.settings, host, port, path)
    run_everything(store, {"dashboard": web}, redis_port=redis_port)
