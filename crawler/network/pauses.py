"""The pauses between requests to a host. Redis holds them, so that all workers keep them."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from math import ceil

from redis import Redis

from crawler.network.addresses import host_of, is_loopback
from crawler.network.errors import ThrottledError
from store import hosts

# Between requests to another machine that names no delay of its own.
COURTESY_SECONDS = 0.5
# The longest back-off that is guessed. GDELT's refusals can last many minutes.
LONGEST_BACKOFF_SECONDS = 900.0
# The longest pause that a host can order. OpenAlex's runs until midnight.
LONGEST_PAUSE_SECONDS = 86_400.0


class Pauses:
    """Waits for turns. Pauses that hosts ask for may last `wait_seconds` from the first one."""

    def __init__(
        self,
        redis: Redis,
        wait_seconds: float,
        scale: float,
        announce: Callable[[str, float], None],
    ) -> None:
        self._redis = redis
        self._wait_seconds = wait_seconds
        self._scale = scale
        self._announce = announce
        self._deadline: float | None = None
        self._queues: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def take_turn(self, url: str, asked_seconds: float) -> None:
        """Returns when the host may be asked, and holds others off for `asked_seconds`."""
        host = host_of(url)
        gap = max(self._scaled(url, asked_seconds), 0 if is_loopback(url) else COURTESY_SECONDS)
        async with self._queues[host]:
            while wait := hosts.take_turn(self._redis, host, min(gap, LONGEST_PAUSE_SECONDS)):
                if asked_seconds or wait > COURTESY_SECONDS:
                    self._spend_patience(host, wait)
                await asyncio.sleep(wait)

    def back_off(self, url: str, ordered_seconds: float | None, first_seconds: float) -> None:
        """After a refusal: the pause that the host ordered, else one that doubles each time."""
        host = host_of(url)
        refusals = hosts.count_refusal(self._redis, host)
        guess = min(first_seconds * 2 ** min(refusals - 1, 20), LONGEST_BACKOFF_SECONDS)
        seconds = self._scaled(url, guess if ordered_seconds is None else max(ordered_seconds, 1))
        hosts.pause_host(self._redis, host, min(seconds, LONGEST_PAUSE_SECONDS))
        self._spend_patience(host, seconds)

    def end_back_off(self, url: str) -> None:
        hosts.forget_refusals(self._redis, host_of(url))

    def _scaled(self, url: str, seconds: float) -> float:
        return seconds * (self._scale if is_loopback(url) else max(self._scale, 1))

    def _spend_patience(self, host: str, seconds: float) -> None:
        now = time.monotonic()
        if self._deadline is None and seconds <= self._wait_seconds:
            self._deadline = now + self._wait_seconds
        if self._deadline is None or now + seconds > self._deadline:
            raise ThrottledError(
                f"throttled: {host} asks for a pause of {ceil(seconds)} s, "
                f"and this run may wait only {self._wait_seconds:g} s in all"
            )
        self._announce(f"waiting {ceil(seconds)} s for {host}", seconds)


def parse_retry_after(header: str | None, now: datetime) -> float | None:
    """Seconds, from either form of a Retry-After header."""
    text = (header or "").strip()
    if text.isdecimal():
        return float(text)
    moment = parse_http_date(text)
    return max((moment - now).total_seconds(), 0) if moment else None


def parse_http_date(text: str) -> datetime | None:
    try:
        moment = parsedate_to_datetime(text)
    except (ValueError, OverflowError):
        return None
    return moment.replace(tzinfo=moment.tzinfo or UTC)
