"""The `worker` command: loads what a stage needs, then serves its queue."""

import gc
import importlib
import logging
import os
from contextlib import suppress

from redis.exceptions import RedisError

from pipeline.errors import InputError
from store.agenda import STAGES, Stage
from store.connection import connect
from store.settings import Settings
from workers.outage import wait_for_redis
from workers.processes import (
    catch_stop_signals,
    rest,
    stop_requested,
)
from workers.stage_worker import StageWorker, TopicWorker

_RESTART_SECONDS = 1

logger = logging.getLogger(__name__)


def work(settings: Settings, queue: str, *, only_topic: str | None = None) -> None:
    """Serves the queue until a signal, through any outage of Redis."""
    if queue not in STAGES:
        raise InputError(f"{queue!r} is not a queue: use one of {', '.join(STAGES)}")
    catch_stop_signals()
    # Jobs carry only names, and read the settings from here.
    os.environ.update(settings.as_environment())
    _warm_up(queue)
    # Or the collector would touch, and so copy, all of this memory in each job.
    gc.freeze()
    url = settings.redis_url or ""
    redis = connect(url)
    logging.getLogger("rq.worker").addFilter(_is_not_outage)
    logger.info("serving the %s queue", queue)
    while not stop_requested():
        wait_for_redis(redis, url)
        with suppress(RedisError):
            worker = (
                TopicWorker(redis, queue, only_topic) if only_topic else StageWorker(redis, queue)
            )
            worker.work(logging_level="CRITICAL" if only_topic else "ERROR")
        rest(_RESTART_SECONDS)


def _warm_up(stage: Stage) -> None:
    if stage == "analyze":
        from workers.analysing import load_models

        load_models()
    else:
        importlib.import_module("workers.crawling" if stage == "crawl" else "workers.ingesting")


def _is_not_outage(record: logging.LogRecord) -> bool:
    """`wait_for_redis` says it in one line."""
    return not (record.exc_info and isinstance(record.exc_info[1], RedisError))
