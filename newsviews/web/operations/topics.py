"""Topics as the web shows them: without credentials, and without the server's paths."""

from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace
from redis import Redis

from pipeline.alerts import without_secrets
from pipeline.errors import NotFoundError
from pipeline.records.method import MethodName
from pipeline.records.report import Totals
from pipeline.records.topic import CollectorKind, Topic
from pipeline.records.window import Window
from store.crawl_state import collector_key, collector_name
from store.progress import Progress, load_progress
from store.reports import Overview, Page, load_overview
from store.topic_status import TopicStatus, load_status
from store.topics import list_topics, load_topic


class ShownCollector(Struct, frozen=True):
    id: str
    kind: CollectorKind
    name: str


class ShownTopic(Struct, frozen=True, kw_only=True):
    name: str
    query: str
    window: Window
    collectors: list[ShownCollector]
    method: MethodName
    schedule: str | None
    timezone: str
    paused: bool
    status: TopicStatus
    progress: Progress
    # From the latest report. Until there is one, `totals` is None.
    totals: Totals | None
    leading_view: str | None
    sparkline: list[int]


def show_topic(redis: Redis, name: str, now: datetime) -> ShownTopic:
    return _shown(redis, load_topic(redis, name), now)


def page_topics(redis: Redis, now: datetime, offset: int, limit: int) -> Page[ShownTopic]:
    topics = list_topics(redis)
    shown = [_shown(redis, topic, now) for topic in topics[offset : offset + limit]]
    return Page(shown, len(topics), offset)


def find_overview(redis: Redis, name: str) -> Overview | None:
    try:
        return load_overview(redis, name)
    except NotFoundError:
        return None


def _shown(redis: Redis, topic: Topic, now: datetime) -> ShownTopic:
    # Progress first: once it says that the work is done, the report is there to be read.
    progress = load_progress(redis, topic.name)
    overview = find_overview(redis, topic.name)
    return ShownTopic(
        name=topic.name,
        query=topic.query,
        window=topic.window,
        collectors=[
            ShownCollector(collector_key(each), each.kind, collector_name(each))
            for each in topic.collectors
        ],
        method=topic.method.name,
        schedule=topic.schedule,
        timezone=topic.timezone,
        paused=topic.paused,
        status=load_status(redis, topic.name, now),
        progress=replace(progress, error=progress.error and without_secrets(progress.error)),
        totals=overview.report.totals if overview else None,
        leading_view=overview.leading if overview else None,
        sparkline=[overview.volume.get(day, 0) for day, _ in overview.bins] if overview else [],
    )
