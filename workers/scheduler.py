"""Asks for runs as they fall due, and takes up work that was lost. Several may run at once."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime

from redis import Redis
from redis.exceptions import RedisError

from pipeline.errors import ServiceError
from store.agenda import busy_topics, note_change
from store.connection import connect
from store.heartbeats import SCHEDULER, beat, sign_off
from store.reader_account import grant_reader
from store.schedule import claim_run, due_topics, set_due
from store.settings import Settings
from store.topic_status import set_next_run
from store.topics import find_topic, list_topics
from workers.curation import apply_retention
from workers.dispatch import dispatch
from workers.outage import wait_for_redis
from workers.processes import catch_stop_signals, rest, stop_requested
from workers.schedules import following_run
from workers.webhooks import check_webhooks, deliver_pending

_TICK_SECONDS = 1
_WEBHOOK_SECONDS = 2
# A restarted server has forgotten the read-only account, and dashboards wait for it.
_READER_SECONDS = 10
# Each analysis applies its topic's rule too. This is for topics that no longer run.
_RETENTION_SECONDS = 3600

logger = logging.getLogger(__name__)


def run_scheduler(settings: Settings) -> None:
    """Runs until a signal, through any outage of Redis."""
    check_webhooks(settings)
    catch_stop_signals()
    url = settings.redis_url or ""
    redis = connect(url)
    _repeat(_WEBHOOK_SECONDS, lambda: deliver_pending(redis, settings))
    _repeat(_RETENTION_SECONDS, lambda: sweep_retention(redis, datetime.now(UTC)))
    if password := settings.reader_password:
        _repeat(_READER_SECONDS, lambda: grant_reader(redis, password))
    logger.info("watching the schedule")
    while not stop_requested():
        try:
            beat(redis, SCHEDULER)
            tick(redis, datetime.now(UTC))
        except RedisError:
            wait_for_redis(redis, url)
        # Runs fall due on whole seconds.
        rest(_TICK_SECONDS - time.time() % _TICK_SECONDS)
    with suppress(RedisError):
        sign_off(redis, SCHEDULER)


def tick(redis: Redis, now: datetime) -> None:
    for name, due in due_topics(redis, now).items():
        topic = find_topic(redis, name)
        if topic is None or topic.schedule is None or topic.paused:
            set_due(redis, name, None)
            continue
        following = following_run(topic.schedule, topic.timezone, due, now)
        if claim_run(redis, name, due, following):
            set_next_run(redis, name, following)
            logger.info("%s is due; next at %s", name, f"{following:%Y-%m-%d %H:%M:%S} UTC")
    for name in busy_topics(redis):
        dispatch(redis, name)


def sweep_retention(redis: Redis, now: datetime) -> None:
    for topic in list_topics(redis):
        if apply_retention(redis, topic, now):
            note_change(redis, topic.name)


def _repeat(seconds: float, chore: Callable[[], object]) -> None:
    """In a thread of its own, so that a slow webhook never delays a run."""

    def loop() -> None:
        while True:
            try:
                chore()
            except RedisError:
                time.sleep(_TICK_SECONDS)  # The main loop reports the outage.
                continue
            except ServiceError as error:
                logger.warning("%s", error)
            except Exception:
                logger.exception("a scheduler chore failed, and will be tried again")
            time.sleep(seconds)

    threading.Thread(target=loop, daemon=True).start()
