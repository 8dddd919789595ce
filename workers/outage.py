"""Waiting out a Redis that is down or full."""

import logging
import math
import time

from redis import Redis
from redis.exceptions import RedisError

from store.connection import describe_failure
from store.heartbeats import check_writable
from workers.processes import rest, stop_requested

_RETRY_SECONDS = 0.5

logger = logging.getLogger(__name__)


def wait_for_redis(redis: Redis, url: str, patience_seconds: float = math.inf) -> None:
    """Returns once it takes writes, saying once why it does not."""
    deadline = time.monotonic() + patience_seconds
    paused = False
    while not stop_requested():
        try:
            check_writable(redis)
        except RedisError as error:
            if time.monotonic() > deadline:
                raise
            if not paused:
                logger.warning("paused: %s", describe_failure(error, url))
            paused = True
            rest(_RETRY_SECONDS)
        else:
            if paused:
                logger.warning("resumed: Redis takes writes again")
            return
