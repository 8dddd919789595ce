from contextlib import nullcontext

import click

from newsviews.cli.options import json_option
from newsviews.cli.stored import users_store
from newsviews.cli.terminal import show, show_json, tell
from pipeline.errors import InputError
from store.reader_port import offer_reader_port
from workers.supervisor import hold_store


@click.command()
@click.option(
    "--port", type=click.IntRange(1, 65535), help="Offer the read-only account on loopback."
)
@json_option
def command(port: int | None, as_json: bool) -> None:
    """The first URL has full access, for `rq info`. With --port, a read-only URL follows."""
    with users_store() as store:
        if store.folder is None:
            raise InputError("NEWSVIEWS_REDIS_URL is set, so there is no embedded server to hold")
        with offer_reader_port(store, port) if port else nullcontext() as reader_url:
            if as_json:
                show_json({"url": store.url, "reader_url": reader_url})
            else:
                show("\n".join(filter(None, [store.url, reader_url])))
            tell("Holding Redis open. Ctrl-C lets it go.")
            hold_store(store, port)
