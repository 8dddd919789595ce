"""What collectors ask for: a page's article, or the latest state of a feed or other listing."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from typing import TypeVar

from crawler.network.addresses import host_of
from crawler.network.errors import BlockedError, require_success
from crawler.network.fetcher import Fetcher, Manners
from crawler.network.limits import DOWNLOADS_PER_HOST, PAGE_BYTES
from crawler.network.pauses import parse_http_date
from crawler.network.sharing import SharedCache
from crawler.reading import Extra, read_page, survivable
from pipeline.records.topic import is_web_url
from store import page_cache
from store.page_cache import Cached, Page, Reply

T = TypeVar("T")

# Topics that are refreshed together share one poll. A topic that comes back always polls anew.
SHARED_POLL_SECONDS = 120
# Some servers answer 304 for ever, so a copy this old is fetched without conditions.
UNCONDITIONAL_AFTER_SECONDS = 6 * 3600
# Consent walls and paywalls come and go, so that verdict is shared only for so long.
_REJECTION_SECONDS = 86_400
_PAGE_MANNERS = Manners(max_bytes=PAGE_BYTES)


class Web:
    def __init__(
        self, fetcher: Fetcher, cache: SharedCache, topic_name: str, step_seconds: float
    ) -> None:
        self.fetcher = fetcher
        self._cache = cache
        self._topic_name = topic_name
        self._step_seconds = step_seconds
        self._room: defaultdict[str, asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(DOWNLOADS_PER_HOST)
        )

    async def page(self, url: str, *, newer_than: float = 0, extra: Extra | None = None) -> Page:
        if not is_web_url(url):
            raise BlockedError("only http and https links are followed")
        async with self._room[host_of(url)], self._cache.claim(Page, url):
            page = self._cache.load(Page, url)
            if page and page.fetched > newer_than and self._serves(url, page, extra):
                return page
            reply = require_success(await self.fetcher.fetch(url, _PAGE_MANNERS))
            with survivable(self._cache.redis, url, self._step_seconds):
                page = read_page(reply, extra)
            self._cache.save(url, page)
            if extra:
                self._offer_poll(Page, url)
            return page

    async def listing(self, url: str, parse: Callable[[Reply], T]) -> T:
        """A poll, parsed under the same limits as a page."""
        reply = await self.poll(url)
        with survivable(self._cache.redis, url, self._step_seconds):
            return parse(reply)

    async def poll(self, url: str) -> Reply:
        """Always with a body: that of the cached copy where the server says nothing changed."""
        async with self._room[host_of(url)], self._cache.claim(Reply, url):
            reply = self._cache.load(Reply, url)
            if reply and self._take_poll(Reply, url):
                return reply
            conditions = _conditions(reply) if reply else {}
            answer = await self.fetcher.fetch(url, Manners(), conditions)
            if reply is None or not conditions or answer.status != 304:
                reply = require_success(answer)
                self._cache.save(url, reply)
            self._offer_poll(Reply, url)
            return reply

    def _serves(self, url: str, page: Page, extra: Extra | None) -> bool:
        if extra is None:
            return page.article is not None or page.age < _REJECTION_SECONDS
        if (page.links if extra == "links" else page.reviews) is None:
            return False
        # An article stays as it is. A section page or a page of reviews changes like a feed.
        return (page.article is not None and not page.reviews) or self._take_poll(Page, url)

    def _offer_poll(self, kind: type[Cached], url: str) -> None:
        page_cache.offer_poll(self._cache.redis, kind, url, self._topic_name, SHARED_POLL_SECONDS)

    def _take_poll(self, kind: type[Cached], url: str) -> bool:
        return page_cache.take_poll(self._cache.redis, kind, url, self._topic_name)


def _conditions(cached: Reply) -> dict[str, str]:
    if cached.age > UNCONDITIONAL_AFTER_SECONDS:
        return {}
    conditions = {}
    if etag := cached.headers.get("etag"):
        conditions["If-None-Match"] = etag
    # Asked about a day that has not come, a server would answer "unchanged" until then.
    modified = parse_http_date(cached.headers.get("last-modified", ""))
    if modified and modified.timestamp() <= cached.fetched:
        conditions["If-Modified-Since"] = cached.headers["last-modified"]
    return conditions
