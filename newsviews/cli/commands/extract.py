from typing import Any

import click

from newsviews.cli.files import read_and_tell
from newsviews.cli.options import file_options, json_option, with_options
from newsviews.cli.terminal import show, show_heading, show_json, show_paragraph
from newsviews.wording import one_line
from pipeline.records.topic import Topic


@click.command()
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@file_options
@json_option
def command(paths: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """With --json, each article is one line."""
    files = with_options(Topic(name="files"), options).files
    for article in read_and_tell(paths, files).articles:
        if as_json:
            show_json(article)
            continue
        show_heading(article.title or article.id)
        rating = None if article.rating is None else f"rated {article.rating:g}"
        columns = (f"{name}: {value}" for name, value in article.columns.items())
        facts = (article.source, article.author, article.published, rating, article.url, *columns)
        show(one_line(" · ".join(filter(None, facts))), dim=True)
        for paragraph in article.text.splitlines():
            show_paragraph(paragraph)
