import click

from newsviews.cli.serving import listen_options, serve_dashboard
from store.settings import read_settings


@click.command()
@listen_options
def command(host: str, port: int) -> None:
    """Away from loopback, set NEWSVIEWS_WEB_TOKEN: reading and writing both need it."""
    serve_dashboard(read_settings(), host, port)
