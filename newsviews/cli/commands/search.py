import click

from newsviews.cli.options import json_option
from newsviews.cli.report import show_cluster
from newsviews.cli.stored import users_store, warn_if_behind
from newsviews.cli.terminal import show, show_json, tell
from store.reports import load_cluster, load_overview, search_clusters


@click.command()
@click.argument("name")
@click.argument("words", nargs=-1, required=True)
@click.option("--limit", type=click.IntRange(1), default=20, metavar="N", help="At most (20).")
@json_option
def command(name: str, words: tuple[str, ...], limit: int, as_json: bool) -> None:
    """A cluster matches when its label, key words, key phrases or summary hold every word."""
    with users_store() as store:
        load_overview(store.redis, name)  # No report is an error, not an empty result.
        warn_if_behind(store, name)
        found = search_clusters(store.redis, name, " ".join(words), limit=limit)
        if as_json:
            show_json([load_cluster(store.redis, name, card.id) for card in found.items])
        else:
            for card in found.items:
                show_cluster(card, with_summary=True)
            if not found.total:
                show("No story or theme matches.")
    if found.total > limit:
        tell(f"These are {limit} of {found.total:,}; --limit N shows more.")
