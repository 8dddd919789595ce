"""What commands that use Redis share."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

from newsviews.cli.report import show_report
from newsviews.cli.terminal import show_json, tell
from store.connection import Store, open_store
from store.reports import load_head, load_report
from store.settings import read_settings
from store.topic_status import load_status


@contextmanager
def users_store(*, warn: bool = False) -> Iterator[Store]:
    """Commands that collect pass `warn`, to name a server that could lose their work."""
    with open_store(read_settings()) as store:
        for warning in store.warnings if warn else ():
            tell(f"Warning: {warning}")
        yield store


def warn_if_behind(store: Store, name: str) -> None:
    """So that an outage is not read as a quiet day."""
    status = load_status(store.redis, name, datetime.now(UTC))
    if status.state == "failing":
        tell(f"Warning: {name} is failing, and this is its last good report: {status.error}")
    elif status.revision and (status.stale or status.state == "paused"):
        state = "stale" if status.stale else status.state
        tell(f"Warning: {name} is {state}. It was last refreshed at {status.last_success}.")


def show_published(store: Store, name: str, view_count: int, as_json: bool) -> None:
    if as_json:
        show_json(load_report(store.redis, name))
        return
    report = load_head(store.redis, name)
    if len(report.views) < min(view_count, report.totals.views):
        report = load_report(store.redis, name)
    show_report(report, view_count)
