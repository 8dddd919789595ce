import click
from msgspec.structs import asdict

from newsviews.cli.commands.topic.summary import show_summary, summarize
from newsviews.cli.options import json_option, views_option
from newsviews.cli.stored import show_published, users_store
from newsviews.cli.terminal import show, show_json
from store.reports import load_report
from store.topics import load_topic


@click.command()
@click.argument("name")
@views_option
@json_option
def command(name: str, view_count: int, as_json: bool) -> None:
    """With --json, that is the whole report, with the settings and state as further fields."""
    with users_store() as store:
        summary = summarize(store.redis, load_topic(store.redis, name))
        if as_json:
            report = asdict(load_report(store.redis, name)) if summary.revision else {}
            show_json(report | asdict(summary))
            return
        show_summary(summary)
        if summary.revision:
            show()
            show_published(store, name, view_count, as_json=False)
