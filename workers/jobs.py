"""The one RQ job. It does whatever the agenda says is owed, so running it twice changes nothing."""

import logging
import os
import time
from datetime import UTC, datetime

from redis import Redis
from redis.exceptions import RedisError

from pipeline.errors import NewsviewsError, ServiceError
from pipeline.records.topic import Topic
from store.agenda import (
    MAX_CRASHES,
    Agenda,
    Stage,
    abandon_runs,
    announce,
    load_agenda,
    note_crash,
)
from store.connection import connect, describe_failure
from store.leases import lease
from store.queues import drop_job
from store.settings import Settings, read_settings
from store.topic_status import record_failure
from store.topics import find_topic
from workers.dispatch import dispatch

# The exit status of a job that stopped through no fault of its own.
INTERRUPTED = os.EX_TEMPFAIL
# A nearly full server takes small writes and refuses large ones: do not retry those in a spin.
_REFUSED_SECONDS = 2

logger = logging.getLogger(__name__)


def run_stage(stage: Stage, name: str) -> None:
    """Needs a process of its own, which ends if the lease is lost."""
    settings = read_settings()
    url = settings.redis_url or ""
    redis = connect(url)
    with lease(redis, name, stage, settings.lease_seconds, lambda: os._exit(INTERRUPTED)) as taken:
        if not taken:
            return
        # The agenda first: an edit is saved together with the work that it asks for.
        agenda, topic = load_agenda(redis, name), find_topic(redis, name)
        try:
            if topic and stage in agenda.due:
                started = time.monotonic()
                _perform(stage, redis, settings, topic, agenda)
                if stage != "ingest":
                    logger.info("%s of %s took %.1f s", stage, name, time.monotonic() - started)
        except RedisError as error:
            logger.warning("%s of %s paused: %s", stage, name, describe_failure(error, url))
            time.sleep(_REFUSED_SECONDS)
        except NewsviewsError as error:
            _give_up(redis, name, stage, error)
        except Exception as error:
            count_crash(redis, name, stage, f"raised {error!r}")
            raise
        # One may have been queued in the moment before this job took the lease.
        drop_job(redis, name, stage)
    dispatch(redis, name)
    announce(redis, name)


def count_crash(redis: Redis, name: str, stage: Stage, cause: str) -> None:
    if note_crash(redis, name) < MAX_CRASHES:
        logger.warning("%s of %s %s, and will be tried again", stage, name, cause)
    else:
        failure = ServiceError(f"{stage} failed {MAX_CRASHES} times in a row, and last {cause}")
        _give_up(redis, name, stage, failure)


def _give_up(redis: Redis, name: str, stage: Stage, error: NewsviewsError) -> None:
    logger.warning("%s failed: %s", name, error)
    record_failure(redis, name, str(error))
    abandon_runs(redis, name, error, analysis_too=stage == "analyze")


def _perform(stage: Stage, redis: Redis, settings: Settings, topic: Topic, agenda: Agenda) -> None:
    """Each worker imports only its own stage: Scrapy and the models are slow to load."""
    if stage == "crawl":
        from workers.crawling import crawl

        crawl(redis, settings, topic, agenda)
    elif stage == "ingest":
        from workers.ingesting import ingest

        ingest(redis, topic.name, datetime.now(UTC))
    else:
        from workers.analysing import analyse_topic

        analyse_topic(redis, settings, topic, agenda, datetime.now(UTC))
