import click

from newsviews.cli.options import json_option
from newsviews.cli.running import run_with_progress
from newsviews.cli.stored import users_store
from newsviews.cli.terminal import show, show_json, show_table
from newsviews.wording import counted
from store.quarantine import list_quarantined, quarantined_ids
from store.topics import list_topics
from workers.curation import replay_quarantined


@click.group()
def command() -> None:
    """They are kept, and left out of reports until they are replayed."""


@command.command(name="list")
@json_option
def list_all(as_json: bool) -> None:
    """Show each one with its error."""
    with users_store() as store:
        names = [topic.name for topic in list_topics(store.redis)]
        held = [record for name in names for record in list_quarantined(store.redis, name)]
    if as_json:
        show_json(held)
    elif held:
        rows = ((one.topic, one.id, one.step, one.time, one.error) for one in held)
        show_table(("topic", "article", "step", "time", "error"), rows)
    else:
        show("Nothing is quarantined.")


@command.command()
@click.argument("name")
@click.argument("ids", nargs=-1, metavar="[ID]...")
@json_option
def replay(name: str, ids: tuple[str, ...], as_json: bool) -> None:
    """Send a topic's quarantined articles, or those named, through again."""
    with users_store() as store:
        replayed = replay_quarantined(store.redis, name, ids)
        run_with_progress(store, name, collect=False)
        failed = sorted(quarantined_ids(store.redis, name) & set(replayed))
    if as_json:
        show_json({"replayed": replayed, "failed_again": failed})
    else:
        show(f"Replayed {counted(len(replayed), 'article')}; {len(failed):,} failed again.")
