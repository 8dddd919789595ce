"""Which analysis a topic last published, and what it left for the next.

An analysis takes a ticket before it reads the articles. A later ticket has seen later articles, so
an earlier one is never published over it, whichever machine finishes first.
"""

from collections.abc import Callable
from typing import TypeVar

import msgspec
from msgspec import Struct
from redis import Redis, RedisError, WatchError
from redis.client import Pipeline

from pipeline.records.lineage import Lineage
from store.codec import pack, text, unpack
from store.keys import TOPIC_NAMES, topic_key
from store.reports.index import index_key

T = TypeVar("T")


class Publication(Struct, frozen=True, kw_only=True):
    tickets: int = 0
    published_ticket: int = 0
    revision: int = 0
    # Of the articles, views and clusters, and of the rest of the report.
    findings_digest: str = ""
    receipt_digest: str = ""


def _publication_key(name: str) -> str:
    return topic_key(name, "report", "publication")


def change_report(redis: Redis, name: str, attempt: Callable[[Pipeline], T], *watched: str) -> T:
    """Runs what `attempt` queues as one transaction, from the start again if it was overtaken."""
    while True:
        with redis.pipeline() as transaction:
            transaction.watch(_publication_key(name), *watched)
            transaction.multi()
            outcome = attempt(transaction)
            try:
                transaction.execute()
            except WatchError as error:
                # A lost connection is reported the same way, but the write may have landed, and
                # trying again would count a vote twice.
                if isinstance(error.__context__, RedisError):
                    raise error.__context__ from None
            else:
                return outcome


def take_ticket(redis: Redis, name: str) -> int:
    return redis.hincrby(_publication_key(name), "tickets")


def load_publication(redis: Redis, name: str) -> Publication:
    fields = {
        text(key): text(value) for key, value in redis.hgetall(_publication_key(name)).items()
    }
    return msgspec.convert(fields, Publication, strict=False)


def is_outdated(redis: Redis, name: str, publication: Publication, ticket: int) -> bool:
    """Whether a later analysis was published, or the topic removed, since the ticket was taken."""
    in_turn = publication.published_ticket <= ticket <= publication.tickets
    return not (in_turn and redis.sismember(TOPIC_NAMES, name))


def write_publication(transaction: Pipeline, name: str, publication: Publication) -> None:
    fields = msgspec.to_builtins(publication)
    transaction.hset(_publication_key(name), mapping=fields)


def load_lineage(redis: Redis, name: str) -> Lineage | None:
    stored = redis.get(topic_key(name, "report", "lineage"))
    return unpack(stored, Lineage) if stored else None


def write_lineage(transaction: Pipeline, name: str, lineage: Lineage) -> None:
    transaction.set(topic_key(name, "report", "lineage"), pack(lineage))


def withdraw_report(redis: Redis, name: str) -> None:
    """Before a removed topic's public keys are deleted. Ids, feedback and the revision stay.

    It only deletes, and in no transaction, so that a full server accepts it.
    """
    ended = ("tickets", "published_ticket", "findings_digest", "receipt_digest")
    redis.hdel(_publication_key(name), *ended)
    redis.unlink(index_key(name))
