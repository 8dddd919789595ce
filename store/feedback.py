"""A topic's ledger of feedback. It outlives every report, and the topic too unless it is purged."""

from redis import Redis
from redis.client import Pipeline

from pipeline.records.feedback import Entry, Ledger
from store.codec import pack, unpack
from store.keys import topic_key
from store.reports.views import hosts_of


def ledger_key(name: str) -> str:
    return topic_key(name, "feedback")


def load_ledger(redis: Redis, name: str) -> Ledger:
    stored = redis.get(ledger_key(name))
    return unpack(stored, Ledger) if stored else Ledger()


def write_ledger(transaction: Pipeline, name: str, ledger: Ledger) -> None:
    transaction.set(ledger_key(name), pack(ledger))


def list_feedback(redis: Redis, name: str, view: str | None = None) -> list[Entry]:
    """Newest first. A view's feedback includes that on the views merged into it."""
    entries = load_ledger(redis, name).entries[::-1]
    if view is None:
        return entries
    hosts = hosts_of(redis, name, list({entry.action.view for entry in entries}))
    return [one for one in entries if view in (one.action.view, hosts.get(one.action.view))]
