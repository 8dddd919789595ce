"""The ingest stage: from a topic's inbox into its articles."""

from datetime import datetime

from msgspec import DecodeError
from redis import Redis
from zstandard import ZstdError

from pipeline.records.article import Article
from pipeline.records.history import timestamp
from store.agenda import note_change, request_rebuild
from store.articles import (
    barred_marks,
    current_revisions,
    load_some,
    set_current_revision,
    store_articles,
    writing_codec,
)
from store.codec import text, unpack
from store.inbox import Entry, acknowledge, oldest_entries
from store.quarantine import Quarantined, quarantine
from workers.identity import is_page, place, removal_mark, variant_id

# Large enough to hide round trips, small enough that other clients hardly wait.
_BATCH = 256


def ingest(redis: Redis, name: str, now: datetime) -> None:
    revisions = current_revisions(redis, name)
    while entries := oldest_entries(redis, name, _BATCH):
        with redis.pipeline() as transaction:
            arrivals = _readable(transaction, name, entries, now)
            if barred := barred_marks(redis, name):
                arrivals = [each for each in arrivals if removal_mark(each) not in barred]
            _store(redis, transaction, name, arrivals, revisions, now)
            acknowledge(transaction, name, entries)
            transaction.execute()


def _readable(transaction: Redis, name: str, entries: list[Entry], now: datetime) -> list[Article]:
    articles = []
    for entry in entries:
        try:
            article = unpack(entry.packed_article, Article)
            # Windows and the index of dates rely on it.
            datetime.fromisoformat(article.published or now.isoformat())
        except (ZstdError, DecodeError, ValueError) as error:
            record = Quarantined(
                topic=name, id=text(entry.id), step="ingest", error=str(error), time=timestamp(now)
            )
            quarantine(transaction, record, entry.packed_article)
        else:
            articles.append(article)
    return articles


def _store(
    redis: Redis,
    transaction: Redis,
    name: str,
    arrivals: list[Article],
    revisions: dict[str, str],
    now: datetime,
) -> None:
    stored = load_some(
        redis, name, (one for each in arrivals for one in (each.id, variant_id(each)))
    )
    changed = {}
    amended = revised = False
    for arrival in arrivals:
        article = place(arrival, stored)
        if article != stored.get(article.id):
            amended |= article.id in stored
            stored[article.id] = changed[article.id] = article
        if article.id != revisions.get(arrival.id, arrival.id) and is_page(arrival):
            revisions[arrival.id] = article.id
            set_current_revision(transaction, name, article.id)
            revised = True
    store_articles(transaction, name, list(changed.values()), now, writing_codec(redis, name))
    if amended:
        # The last analysis knows articles by id, and would not notice a new date or title.
        request_rebuild(transaction, name)
    if changed or revised:
        note_change(transaction, name)
