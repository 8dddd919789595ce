"""What a supervisor and Prometheus read."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import get_args

from fastapi import APIRouter
from starlette.responses import PlainTextResponse

from newsviews.web.operations.topics import ShownTopic, page_topics
from newsviews.web.parameters import Client, Now
from store.status import SystemStatus, system_status
from store.topic_status import State

router = APIRouter(tags=["Health"])

_EXPOSITION_FORMAT = "text/plain; version=0.0.4"


@router.get("/healthz", operation_id="healthz")
def healthz(redis: Client) -> dict[str, str]:
    """200 while Redis answers, else 503. It needs no token."""
    redis.ping()
    return {"status": "ok"}


@router.get("/metrics", operation_id="metrics", response_class=PlainTextResponse)
def metrics(redis: Client, now: Now) -> PlainTextResponse:
    status = system_status(redis)
    topics = page_topics(redis, now, 0, status.topics).items
    lines = [*_system_gauges(status), *_topic_gauges(topics)]
    return PlainTextResponse("".join(lines), media_type=_EXPOSITION_FORMAT)


def _system_gauges(status: SystemStatus) -> Iterator[str]:
    yield _gauge("scheduler_up", "Whether a scheduler is alive.", {"": status.scheduler_alive})
    yield _gauge("inbox_articles", "Articles collected and not yet stored.", {"": status.inbox})
    yield _gauge("quarantined_articles", "Articles in quarantine.", {"": len(status.quarantine)})
    yield _gauge("redis_used_bytes", "Memory that Redis uses.", {"": status.memory.used_bytes})
    queues = {_labels(queue=queue.name): queue for queue in status.queues}
    yield _gauge("workers", "Live workers.", {key: one.workers for key, one in queues.items()})
    yield _gauge("jobs_queued", "Waiting jobs.", {key: one.queued for key, one in queues.items()})
    yield _gauge("jobs_running", "Jobs begun.", {key: one.running for key, one in queues.items()})
    yield _gauge(
        "jobs_failed", "Failed in the last hour.", {key: one.failed for key, one in queues.items()}
    )
    # Two collectors can share a public name. Sorted, the one that fails most is kept.
    failures = {
        _labels(topic=source.topic, collector=source.collector): source.failures
        for source in sorted(status.sources, key=lambda source: source.failures)
    }
    yield _gauge("collector_failures", "Runs in a row that ended in an error.", failures)


def _topic_gauges(topics: list[ShownTopic]) -> Iterator[str]:
    states = {
        _labels(topic=topic.name, state=state): topic.status.state == state
        for topic in topics
        for state in get_args(State)
    }
    yield _gauge("topic_state", "1 for the state that the topic is in.", states)
    named = {_labels(topic=topic.name): topic for topic in topics}
    stale = {key: topic.status.stale for key, topic in named.items()}
    yield _gauge("topic_stale", "Whether the topic's refresh is overdue.", stale)
    totals = {key: topic.totals for key, topic in named.items() if topic.totals}
    articles = {key: total.articles for key, total in totals.items()}
    yield _gauge("topic_articles", "Articles in the report.", articles)
    yield _gauge("topic_views", "Views in the report.", {key: n.views for key, n in totals.items()})
    successes = {
        key: int(datetime.fromisoformat(topic.status.last_success).timestamp())
        for key, topic in named.items()
        if topic.status.last_success
    }
    yield _gauge("topic_last_success_timestamp_seconds", "The last good run.", successes)


def _gauge(name: str, meaning: str, samples: Mapping[str, int]) -> str:
    lines = [f"# HELP newsviews_{name} {meaning}", f"# TYPE newsviews_{name} gauge"]
    lines += [f"newsviews_{name}{labels} {value:d}" for labels, value in samples.items()]
    return "\n".join(lines) + "\n"


def _labels(**labels: str) -> str:
    escapes = str.maketrans({"\\": r"\\", '"': r"\"", "\n": r"\n"})
    pairs = (f'{name}="{value.translate(escapes)}"' for name, value in labels.items())
    return "{" + ",".join(pairs) + "}"
