"""The crawl stage: every collector of a topic, into its inbox."""

from datetime import UTC, datetime

from redis import Redis

from crawler.collect import collect
from pipeline.records.topic import Topic
from store.agenda import Agenda, finish_crawl
from store.settings import Settings
from workers.publishing import alert_failing_collectors


def crawl(redis: Redis, settings: Settings, topic: Topic, agenda: Agenda) -> None:
    collect(settings, topic, wait_seconds=agenda.wait_seconds)
    alert_failing_collectors(redis, topic.name, datetime.now(UTC))
    finish_crawl(redis, topic.name, agenda)
