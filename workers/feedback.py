"""Feedback takes effect at once, with no new analysis, and rewrites only the views it changes."""

from collections.abc import Callable
from datetime import datetime

from msgspec.structs import replace
from redis import Redis
from redis.client import Pipeline

from pipeline.errors import InputError
from pipeline.feedback import arrange, shown_views
from pipeline.ledger import record, undo
from pipeline.lineage.history import Listing
from pipeline.records.feedback import Action, Entry, Ledger
from store.feedback import ledger_key, load_ledger, write_ledger
from store.reports import load_view_card, page_articles
from store.reports.index import of_one_revision
from store.reports.publication import change_report, load_publication, write_publication
from store.reports.views import load_mined
from store.reports.writing import Arrangement, load_arrangement, write_rearranged


def give_feedback(redis: Redis, name: str, action: Action, now: datetime) -> Entry:
    view = load_view_card(redis, name, action.view).id
    into = load_view_card(redis, name, action.into).id if action.into else None
    if view == into and action.view != action.into:
        raise InputError(f"{action.view} and {action.into} are already one view")
    action = replace(action, view=view, into=into)
    return _change_ledger(redis, name, lambda ledger: record(ledger, action, now))


def undo_feedback(redis: Redis, name: str, entry_id: str) -> Entry:
    return _change_ledger(redis, name, lambda ledger: undo(ledger, entry_id))


def _change_ledger(
    redis: Redis, name: str, change: Callable[[Ledger], tuple[Ledger, Entry]]
) -> Entry:
    def attempt(transaction: Pipeline) -> Entry:
        ledger, entry = change(load_ledger(redis, name))
        write_ledger(transaction, name, ledger)
        _rearrange(redis, name, transaction, ledger)
        return entry

    return change_report(redis, name, attempt, ledger_key(name))


# A publish between these reads also voids the transaction, so commands queued twice never run.
@of_one_revision
def _rearrange(redis: Redis, name: str, transaction: Pipeline, ledger: Ledger) -> None:
    lineup, before = load_arrangement(redis, name)
    after = arrange(lineup, [entry.action for entry in ledger.entries])
    unchanged = set(before)
    moved = [shown for shown in after if shown not in unchanged]
    if not moved:
        return
    mined = load_mined(redis, name, [view for one in moved for view in one.parts], before)
    merging = any(shown.merged for shown in moved)
    listing = Listing(page_articles(redis, name, limit=None).items if merging else [])
    last = load_publication(redis, name)
    revision = last.revision + 1
    changed = shown_views(mined, moved, listing)
    write_rearranged(redis, transaction, name, revision, Arrangement(lineup, after), changed, mined)
    write_publication(transaction, name, replace(last, revision=revision))
