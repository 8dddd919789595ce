from datetime import UTC, datetime

import click

from newsviews.cli.options import json_option
from newsviews.cli.report import show_quote
from newsviews.cli.stored import users_store, warn_if_behind
from newsviews.cli.terminal import show, show_heading, show_json
from newsviews.wording import counted, day_name, one_line
from pipeline.records.event import Change
from pipeline.since import parse_since
from store.events import changes_since
from store.topics import load_topic


@click.command()
@click.argument("name")
@click.option("--since", default="24h", metavar="WHEN", help="friday, 12h or 2024-03-01 (24h).")
@json_option
def command(name: str, since: str, as_json: bool) -> None:
    """Views and stories that are new, growing, fading, merged or split."""
    with users_store() as store:
        moment = parse_since(since, datetime.now(UTC), load_topic(store.redis, name).timezone)
        changes = changes_since(store.redis, name, moment)
        warn_if_behind(store, name)
    if as_json:
        show_json(changes)
        return
    count = counted(len(changes), "change") if changes else "No changes"
    show(f"{count} in {name} since {moment:%a} {day_name(moment.date())}, {moment:%H:%M} UTC.")
    for change in changes:
        _show_change(change)


def _show_change(change: Change) -> None:
    show_heading(f"{change.kind.capitalize()} {change.subject}: {change.label}")
    facts = [counted(change.reports, "independent report"), counted(change.outlets, "outlet")]
    if change.first_seen:
        source = f" in {change.first_source}" if change.first_source else ""
        facts.append(f"first seen {day_name(change.first_seen)}{source}")
    show(f"    {one_line(', '.join(facts))}", dim=True)
    if change.quote:
        show_quote(change.quote)
