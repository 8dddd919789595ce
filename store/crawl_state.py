"""Where each collector of a topic stands between runs, and how far a run has come."""

from datetime import datetime
from math import ceil
from pathlib import PurePath

from msgspec import Struct, msgpack
from redis import Redis

from pipeline.records.coverage import CrawlProgress, Gap
from pipeline.records.topic import Collector, Topic, is_web_url
from pipeline.urls import content_id, public_url
from store.codec import pack, text, unpack
from store.keys import topic_key
from store.outcomes import forget_all_findings
from store.uploads import forget_upload

DEFAULT_COLLECTORS = (Collector("source", "gdelt"), Collector("source", "major-feeds"))


class Span(Struct, frozen=True, array_like=True, order=True):
    """From `start` up to `end`, in UTC."""

    start: datetime
    end: datetime


class Reach(Struct, kw_only=True):
    """What a collector has already looked through, which an interrupted backfill resumes from."""

    # By feed. A search has one entry, under "".
    spans: dict[str, list[Span]] = {}
    # Searched, but with more results than the service hands out.
    capped: list[Span] = []
    # How long a stretch to ask for next. None while one request has always been enough.
    step_seconds: float | None = None


class CollectorState(Struct, kw_only=True):
    # The query and window that `reach` holds for.
    scope: str
    reach: Reach
    # The rest describe the latest run.
    finished: bool = False
    covered: bool = False
    error: str | None = None
    gaps: list[Gap] = []
    notes: list[str] = []
    last_success: str | None = None
    failures: int = 0


def collector_key(collector: Collector) -> str:
    return content_id(collector.kind, collector.target)


def collector_name(collector: Collector) -> str:
    """Safe to publish: no credentials, query string or folder."""
    target = collector.target
    return public_url(target) if is_web_url(target) else PurePath(target).name or target


def topic_scope(topic: Topic) -> str:
    """Changes with whatever decides which articles the topic keeps."""
    return content_id(repr((topic.query, topic.window, topic.timezone, topic.files)))


def load_states(redis: Redis, name: str) -> dict[str, CollectorState]:
    stored = redis.hgetall(topic_key(name, "collectors"))
    return {text(key): unpack(state, CollectorState) for key, state in stored.items()}


def load_state(redis: Redis, name: str, key: str) -> CollectorState | None:
    stored = redis.hget(topic_key(name, "collectors"), key)
    return unpack(stored, CollectorState) if stored else None


def save_state(redis: Redis, name: str, key: str, state: CollectorState) -> None:
    redis.hset(topic_key(name, "collectors"), key, pack(state))


def forget_collector(redis: Redis, name: str, key: str) -> None:
    forget_all_findings(redis, name, key)
    redis.hdel(topic_key(name, "crawl-progress"), key)
    forget_upload(redis, name, key)
    redis.hdel(topic_key(name, "collectors"), key)


def save_progress(transaction: Redis, name: str, key: str, progress: CrawlProgress) -> None:
    transaction.hset(topic_key(name, "crawl-progress"), key, msgpack.encode(progress))


def announce_wait(redis: Redis, name: str, message: str, seconds: float) -> None:
    redis.set(topic_key(name, "crawl-waiting"), message, px=ceil(seconds * 1000) or 1)


def crawl_progress(redis: Redis, name: str) -> CrawlProgress:
    stored = redis.hvals(topic_key(name, "crawl-progress"))
    parts = [msgpack.decode(each, type=CrawlProgress) for each in stored if isinstance(each, bytes)]
    waiting = redis.get(topic_key(name, "crawl-waiting"))
    return CrawlProgress(
        found=sum(part.found for part in parts),
        pending=sum(part.pending for part in parts),
        kept=sum(part.kept for part in parts),
        waiting=text(waiting) if waiting else None,
    )
