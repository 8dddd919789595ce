"""A polite fetch: robots.txt, the host's pause, retries and redirects, checked at each hop."""

import asyncio
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import UTC, datetime

from msgspec import Struct, structs

from crawler.network.addresses import host_of
from crawler.network.download import Downloader
from crawler.network.errors import (
    BlockedError,
    FetchError,
    LastingError,
    SilenceError,
    ThrottledError,
)
from crawler.network.limits import LISTING_BYTES, MAX_REDIRECTS
from crawler.network.pauses import Pauses, parse_retry_after
from crawler.network.robots import Robots
from pipeline.records.topic import is_web_url
from pipeline.urls import resolve_link
from store.page_cache import Reply

# After so many requests in a row without an answer, a host is left alone until the next run.
_SILENCES_OF_A_DEAD_HOST = 12
_RETRY_SECONDS = 0.2
_REDIRECTS = (301, 302, 303, 307, 308)


def is_refusal(reply: Reply) -> bool:
    """Whether the host says "not now". A bare 503 is as likely to be one broken page."""
    return reply.status == 429 or (reply.status == 503 and "retry-after" in reply.headers)


class Manners(Struct, frozen=True, kw_only=True):
    """How a host is to be asked. The defaults suit publishers; services set their own."""

    obey_robots: bool = True
    gap_seconds: float = 0.0
    max_bytes: int = LISTING_BYTES
    # Times the setting `fetch_seconds`.
    slowness: float = 1.0
    refuses: Callable[[Reply], bool] = is_refusal
    first_backoff_seconds: float = 1.0
    # Low, so that one page that is always refused cannot hold up the rest of its site.
    max_refusals: int = 3


class Fetcher:
    def __init__(
        self, downloader: Downloader, pauses: Pauses, robots: Robots, fetch_seconds: float
    ) -> None:
        self._downloader = downloader
        self._pauses = pauses
        self._robots = robots
        self._fetch_seconds = fetch_seconds
        self._silences: Counter[str] = Counter()
        self._served: Counter[str] = Counter()

    async def fetch(
        self, url: str, manners: Manners, headers: Mapping[str, str] | None = None
    ) -> Reply:
        """The last reply, whatever its status. Raises FetchError where there is none."""
        private_hosts: frozenset[str] = frozenset()
        if not is_web_url(url):
            raise BlockedError("only http and https links are followed")
        for _ in range(MAX_REDIRECTS + 1):
            reply = await self._fetch_hop(url, manners, headers or {})
            private_hosts |= reply.private_hosts
            if reply.status not in _REDIRECTS or "location" not in reply.headers:
                return structs.replace(reply, private_hosts=private_hosts)
            # Headers arrive as Latin-1, but servers write UTF-8 into this one.
            location = reply.headers["location"].encode("latin-1").decode(errors="replace")
            if not (target := resolve_link(url, location)):
                raise BlockedError("it redirects to something other than http or https")
            url = target
        raise LastingError(f"it redirects more than {MAX_REDIRECTS} times")

    async def sitemaps_in_robots(self, url: str) -> list[str]:
        return list((await self._robots.rules(url, self._fetch_robots)).sitemaps)

    async def _fetch_robots(self, url: str) -> Reply:
        return await self.fetch(url, Manners(obey_robots=False))

    async def _fetch_hop(self, url: str, manners: Manners, headers: Mapping[str, str]) -> Reply:
        gap = manners.gap_seconds
        if manners.obey_robots:
            rules = await self._robots.rules(url, self._fetch_robots)
            if not rules.can_fetch(url, self._downloader.user_agent):
                raise BlockedError(f"the robots.txt of {host_of(url)} forbids it")
            gap = max(gap, rules.crawl_delay(self._downloader.user_agent) or 0)
        host, refusals, served = host_of(url), 0, 0
        while refusals < manners.max_refusals:
            reply = await self._try_twice(url, manners, headers, gap)
            if not manners.refuses(reply):
                self._served[host] += 1
                if refusals:
                    self._pauses.end_back_off(url)
                return reply
            pause = _ordered_pause(reply)
            self._pauses.back_off(url, pause, manners.first_backoff_seconds)
            # Under a rate limit, a request is refused whenever another one takes the turn.
            refusals = 1 if pause is not None and self._served[host] > served else refusals + 1
            served = self._served[host]
        raise ThrottledError(f"throttled: {host} keeps refusing")

    async def _try_twice(
        self, url: str, manners: Manners, headers: Mapping[str, str], gap: float
    ) -> Reply:
        with suppress(SilenceError):
            reply = await self._try(url, manners, headers, gap)
            if reply.status < 500 or manners.refuses(reply):
                return reply
        await asyncio.sleep(_RETRY_SECONDS)
        return await self._try(url, manners, headers, gap)

    async def _try(
        self, url: str, manners: Manners, headers: Mapping[str, str], gap: float
    ) -> Reply:
        host = host_of(url)
        if self._silences[host] >= _SILENCES_OF_A_DEAD_HOST:
            raise FetchError(f"{host} has stopped answering")
        await self._pauses.take_turn(url, gap)
        seconds = self._fetch_seconds * manners.slowness
        try:
            reply = await self._downloader.download(url, headers, manners.max_bytes, seconds)
        except SilenceError:
            self._silences[host] += 1
            raise
        del self._silences[host]
        return reply


def _ordered_pause(reply: Reply) -> float | None:
    header = reply.headers.get("retry-after")
    if header is None and reply.headers.get("x-ratelimit-remaining") == "0":
        header = reply.headers.get("x-ratelimit-reset")
    return parse_retry_after(header, datetime.now(UTC))
