"""The only ways an article leaves the store or the quarantine: a retention rule, or a request."""

from collections.abc import Sequence
from datetime import datetime

from redis import Redis

from pipeline.errors import NotFoundError
from pipeline.records.topic import Topic, is_web_url
from pipeline.records.window import parse_duration
from pipeline.urls import article_id
from store import articles, quarantine
from store.agenda import note_change, request_rebuild
from store.events import forget_changes
from store.topics import load_topic
from workers.dispatch import dispatch
from workers.identity import removal_mark


def remove_article(redis: Redis, name: str, id_or_url: str) -> list[str]:
    """Deletes it with its revisions, keeps it out, and asks for a report without it."""
    load_topic(redis, name)
    wanted = [id_or_url, article_id(id_or_url)] if is_web_url(id_or_url) else [id_or_url]
    found = list(articles.load_some(redis, name, wanted).values())
    if not found:
        stored = articles.load_articles(redis, name)
        found = [each for each in stored if each.url and article_id(each.url) in wanted]
    if not found:
        raise NotFoundError(f"{name} has no article {id_or_url!r}")
    current = articles.current_revisions(redis, name)
    ids = sorted({current.get(articles.first_id(each.id), each.id) for each in found})
    with redis.pipeline() as transaction:
        for article in found:
            articles.bar_article(transaction, name, removal_mark(article))
        _delete(redis, transaction, name, ids)
        # A build, so that nothing of it lingers in labels or in the stored model.
        request_rebuild(transaction, name)
        note_change(transaction, name)
        transaction.execute()
    dispatch(redis, name)
    return ids


def apply_retention(redis: Redis, topic: Topic, now: datetime) -> int:
    """Deletes the articles and changes that are older than the rule allows. Counts the articles."""
    if topic.retention is None:
        return 0
    oldest = now - parse_duration(topic.retention)
    forget_changes(redis, topic.name, oldest)
    expired = articles.ids_dated_before(redis, topic.name, oldest)
    if expired:
        with redis.pipeline() as transaction:
            _delete(redis, transaction, topic.name, expired)
            transaction.execute()
    return len(expired)


def replay_quarantined(redis: Redis, name: str, ids: Sequence[str] = ()) -> list[str]:
    """With no ids, all of the topic's. Those that fail again return to the quarantine."""
    load_topic(redis, name)
    held = quarantine.quarantined_ids(redis, name)
    if unknown := set(ids) - held:
        raise NotFoundError(f"{name} has no quarantined article {min(unknown)!r}")
    replayed = sorted(set(ids) or held)
    if replayed:
        quarantine.release(redis, name, replayed)
        dispatch(redis, name)
    return replayed


def _delete(redis: Redis, transaction: Redis, name: str, ids: list[str]) -> None:
    """A page whose current revision goes takes the earlier ones with it."""
    going = set(ids)
    pages = {page for page, now in articles.current_revisions(redis, name).items() if now in going}
    if pages:
        going |= {
            one for one in articles.stored_ids(redis, name) if articles.first_id(one) in pages
        }
    articles.delete_articles(transaction, name, list(going))
    articles.forget_revisions(transaction, name, list(pages))
    quarantine.forget(transaction, name, list(going))
