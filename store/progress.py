"""How far a topic's work has come."""

from typing import Literal

from msgspec import Struct
from redis import Redis

from pipeline.records.coverage import CrawlProgress
from store.agenda import Stage, load_agenda
from store.articles import count_articles
from store.crawl_state import crawl_progress
from store.leases import is_held

Activity = Literal["idle", "queued", "collecting", "storing", "analysing"]

_ACTIVITIES: dict[Stage, Activity] = {
    "crawl": "collecting",
    "ingest": "storing",
    "analyze": "analysing",
}


class Progress(Struct, frozen=True, kw_only=True):
    busy: bool
    # "queued" is work that no worker has taken yet.
    stage: Activity
    crawl: CrawlProgress
    # Articles in the inbox, and in the store.
    waiting: int
    stored: int
    # Why the last run ended without a good report.
    error: str | None


def load_progress(redis: Redis, name: str) -> Progress:
    agenda = load_agenda(redis, name)
    stage: Activity = "idle"
    if agenda.due:
        stage = _ACTIVITIES[agenda.due[0]] if is_held(redis, name, agenda.due[0]) else "queued"
    return Progress(
        busy=bool(agenda.due),
        stage=stage,
        crawl=crawl_progress(redis, name),
        waiting=agenda.waiting,
        stored=count_articles(redis, name),
        error=None if agenda.due else agenda.error or None,
    )
