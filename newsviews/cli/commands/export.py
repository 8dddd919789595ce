from typing import get_args

import click

from newsviews.cli.options import json_option
from newsviews.cli.stored import users_store, warn_if_behind
from newsviews.cli.terminal import write_file
from newsviews.exports import FORMATS, FormatName, export
from store.articles import load_some
from store.reports import load_report


@click.command()
@click.argument("name")
@click.option("--format", type=click.Choice(get_args(FormatName)), help="md by default.")
@click.option("-o", "--output", default="-", metavar="FILE", help="Standard output by default.")
@json_option
def command(name: str, format: FormatName | None, output: str, as_json: bool) -> None:
    """The jsonl format gives the stored texts. CSV tables keep your own columns."""
    format = format or ("json" if as_json else "md")
    with users_store() as store:
        report = load_report(store.redis, name)
        warn_if_behind(store, name)
        ids = [article.id for article in report.articles] if FORMATS[format].needs_articles else []
        articles = list(load_some(store.redis, name, ids).values())
    write_file(export(report, articles, format), output)
