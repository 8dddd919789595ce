"""What work a topic is owed. This is the truth; an RQ job is only a hint to look here.

Counters of what was asked run ahead of counters of what was done. A stage reads them when it
starts and catches up to those values when it ends, so whatever is lost stays owed, and whatever
is asked meanwhile is not forgotten.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Literal, get_args

import msgspec
from msgspec import Struct
from redis import Redis
from redis.client import PubSub
from redis.exceptions import WatchError

from pipeline.errors import InputError, NewsviewsError
from store.codec import text
from store.inbox import count_waiting, inbox_key
from store.keys import BUSY_TOPICS, LIVE, topic_key

Stage = Literal["crawl", "ingest", "analyze"]
STAGES: tuple[Stage, ...] = get_args(Stage)

# How long a run waits for a throttled collector before it publishes with a gap.
DEFAULT_WAIT_SECONDS = 120.0
# A stage that crashes this often with no progress will not be cured by another try.
MAX_CRASHES = 5


class Agenda(Struct, frozen=True, kw_only=True):
    # Runs, each of which is collected and then published.
    requested: int = 0
    collected: int = 0
    published: int = 0
    # Changes to the stored articles.
    changes: int = 0
    analysed: int = 0
    rebuilds: int = 0
    rebuilt: int = 0
    wait_seconds: float = DEFAULT_WAIT_SECONDS
    # Since the last progress.
    crashes: int = 0
    # Why the last run ended without a good report.
    error: str = ""
    error_is_input: bool = False
    # How often work was given up.
    abandoned: int = 0
    # Articles in the inbox.
    waiting: int = 0

    @property
    def unpublished(self) -> bool:
        """Whether a run has been collected and waits for its report."""
        return self.collected > self.published

    @property
    def due(self) -> list[Stage]:
        """A run is published before the next is collected, and once its inbox is drained."""
        collecting = self.requested > self.collected and not self.unpublished
        stages: list[Stage] = ["crawl"] if collecting else []
        if self.waiting:
            return [*stages, "ingest"] if self.crashes < MAX_CRASHES else stages
        if self.unpublished or (self.changes > self.analysed and not collecting):
            return ["analyze"]
        return stages


def agenda_key(name: str) -> str:
    return topic_key(name, "agenda")


def load_agenda(redis: Redis, name: str) -> Agenda:
    # Read twice to be sure of one moment, because a full server refuses transactions.
    with redis.pipeline(transaction=False) as batch:
        batch.hgetall(agenda_key(name))
        count_waiting(batch, name)
        batch.hgetall(agenda_key(name))
        before, waiting, after = batch.execute()
    if before != after:
        return load_agenda(redis, name)
    fields = {text(field): text(value) for field, value in after.items()}
    return msgspec.convert({**fields, "waiting": waiting}, Agenda, strict=False)


def request_run(transaction: Redis, name: str, wait_seconds: float = DEFAULT_WAIT_SECONDS) -> None:
    """The reply to its first command is the run's number."""
    transaction.hincrby(agenda_key(name), "requested")
    transaction.hset(agenda_key(name), mapping={"wait_seconds": wait_seconds, "crashes": 0})
    mark_busy(transaction, name)


def note_change(transaction: Redis, name: str) -> None:
    transaction.hincrby(agenda_key(name), "changes")
    transaction.hset(agenda_key(name), "crashes", 0)
    mark_busy(transaction, name)


def request_rebuild(transaction: Redis, name: str) -> None:
    """The next analysis starts afresh, and checks every stored article against the query."""
    transaction.hincrby(agenda_key(name), "rebuilds")


def note_crash(redis: Redis, name: str) -> int:
    return redis.hincrby(agenda_key(name), "crashes")


def finish_crawl(redis: Redis, name: str, at_start: Agenda) -> None:
    redis.hset(agenda_key(name), mapping={"collected": at_start.requested, "crashes": 0})


def finish_analysis(redis: Redis, name: str, at_start: Agenda, error: str = "") -> None:
    # A rebuild asked with a run that is yet to be collected is still owed to that run.
    caught_up = at_start.requested == at_start.collected
    redis.hset(
        agenda_key(name),
        mapping={
            "published": at_start.collected,
            "analysed": at_start.changes,
            "rebuilt": at_start.rebuilds if caught_up and not error else at_start.rebuilt,
            "crashes": 0,
            **({"error": error, "error_is_input": 0} if at_start.unpublished else {}),
        },
    )


def abandon_runs(redis: Redis, name: str, error: NewsviewsError, *, analysis_too: bool) -> None:
    """Ends every run that was asked for. What was collected stays, for a later analysis."""
    agenda = load_agenda(redis, name)
    redis.hset(
        agenda_key(name),
        mapping={
            "collected": agenda.requested,
            "published": agenda.requested,
            "analysed": agenda.changes if analysis_too else agenda.analysed,
            "error": str(error),
            "error_is_input": int(isinstance(error, InputError)),
            "abandoned": agenda.abandoned + 1,
        },
    )


def mark_busy(redis: Redis, name: str) -> None:
    redis.sadd(BUSY_TOPICS, name)


def busy_topics(redis: Redis) -> list[str]:
    return sorted(map(text, redis.smembers(BUSY_TOPICS)))


def retire_if_idle(redis: Redis, name: str) -> None:
    with redis.pipeline() as transaction, suppress(WatchError):
        transaction.watch(agenda_key(name), inbox_key(name))
        if not load_agenda(redis, name).due:
            transaction.multi()
            retire(transaction, name)
            transaction.execute()


def retire(redis: Redis, name: str) -> None:
    redis.srem(BUSY_TOPICS, name)


def announce(redis: Redis, name: str) -> None:
    """Wakes whoever waits for this topic's work to move."""
    redis.publish(f"{LIVE}moved:{name}", "")


@contextmanager
def announcements(redis: Redis, name: str) -> Iterator[PubSub]:
    with redis.pubsub() as listener:
        listener.subscribe(f"{LIVE}moved:{name}")
        listener.get_message(timeout=None)  # The confirmation: from here on, none is missed.
        yield listener
