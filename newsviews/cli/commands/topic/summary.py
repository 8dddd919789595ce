"""A topic's settings and state, as the `topic` commands show them."""

from datetime import UTC, datetime

import msgspec
from redis import Redis

from newsviews.cli.terminal import show, show_json, show_table
from newsviews.wording import days_name, one_line
from pipeline.records.topic import Collector, Topic, is_web_url
from pipeline.urls import public_url
from store.articles import count_articles
from store.topic_status import TopicStatus, load_status
from store.topics import load_topic


class TopicSummary(TopicStatus, frozen=True, kw_only=True):
    name: str
    query: str
    window: str
    timezone: str
    collectors: list[str]
    method: str
    schedule: str | None
    retention: str | None
    paused: bool
    stored: int


def summarize(redis: Redis, topic: Topic) -> TopicSummary:
    window = topic.window
    return TopicSummary(
        name=topic.name,
        query=topic.query,
        window=f"last {window.last}" if window.last else days_name(window.since, window.until),
        timezone=topic.timezone,
        collectors=list(map(_collector_name, topic.collectors)),
        method=topic.method.name,
        schedule=topic.schedule,
        retention=topic.retention,
        paused=topic.paused,
        stored=count_articles(redis, topic.name),
        **msgspec.structs.asdict(load_status(redis, topic.name, datetime.now(UTC))),
    )


def show_summaries(summaries: list[TopicSummary]) -> None:
    show_table(
        ("topic", "state", "articles", "schedule", "last success", "next run", "query"),
        (
            (
                one.name,
                _state(one),
                one.stored,
                one.schedule,
                one.last_success,
                one.next_run,
                one.query,
            )
            for one in summaries
        ),
    )


def show_summary(summary: TopicSummary) -> None:
    facts = {
        "Topic": summary.name,
        "Query": summary.query,
        "Window": summary.window and f"{summary.window} ({summary.timezone})",
        "Collectors": ", ".join(summary.collectors) or "GDELT and the major feeds",
        "Method": summary.method,
        "Schedule": summary.schedule or "none",
        "Retention": summary.retention,
        "State": _state(summary),
        "Error": summary.error,
        "Last success": summary.last_success,
        "Next run": summary.next_run,
    }
    for name, value in facts.items():
        if value:
            show(f"{name + ':':14}{one_line(value)}")


def confirm(redis: Redis, name: str, done: str, as_json: bool) -> None:
    if as_json:
        show_json(summarize(redis, load_topic(redis, name)))
    else:
        show(f"{done} {name}.")


def _state(summary: TopicSummary) -> str:
    return "stale" if summary.stale and summary.state in ("ok", "quiet") else summary.state


def _collector_name(collector: Collector) -> str:
    target = collector.target
    return f"{collector.kind} {public_url(target) if is_web_url(target) else target}"
