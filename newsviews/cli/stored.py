"""What commands that use Redis share."""

from collections.abc import Iterator
from contextlib import contextmanager

from newsviews.cli.report import show_report
from newsviews.cli.terminal import show_json, tell
from store.connection import Store, open_store
from store.reports import load_head, load_report
from store.settings import read_settings


@contextmanager
def users_store(*, warn: bool = False) -> Iterator[Store]:
    """Commands that collect pass `warn`, to name a server that could lose their work."""
    with open_store(read_settings()) as store:
        for warning in store.warnings if warn else ():
            tell(f"Warning: {warning}")
        yield store


def show_published(store: Store, name: str, view_count: int, as_json: bool) -> None:
    if as_json:
        show_json(load_report(store.redis, name))
        return
    report = load_head(store.redis, name)
    if len(report.views) < min(view_count, report.totals.views):
        report = load_report(store.redis, name)
    show_report(report, view_count)
