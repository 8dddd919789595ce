"""The shared cache as one topic may see it, and the claims that make each fetch happen once."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from msgspec import Struct
from redis import Redis

from store import page_cache
from store.page_cache import Cached, CachedT

# Short, and renewed while held, so that a killed worker's claims hold nobody up for long.
_CLAIM_SECONDS = 3.0
_POLL_SECONDS = 0.05


class SharedCache(Struct, frozen=True):
    redis: Redis
    allowed_hosts: frozenset[str]
    max_bytes: int

    def load(self, kind: type[CachedT], url: str) -> CachedT | None:
        """What came from a private host is hidden from topics that could not fetch it."""
        cached = page_cache.load_cached(self.redis, kind, url)
        return cached if cached and cached.private_hosts <= self.allowed_hosts else None

    def save(self, url: str, cached: Cached) -> None:
        page_cache.save_cached(self.redis, url, cached, self.max_bytes)

    @asynccontextmanager
    async def claim(self, kind: type[Cached], url: str) -> AsyncIterator[None]:
        """Waits until no worker is fetching the URL, and keeps the others waiting in turn."""
        while not page_cache.claim(self.redis, kind, url, _CLAIM_SECONDS):
            await asyncio.sleep(_POLL_SECONDS)
        renewal = asyncio.create_task(self._renew(kind, url))
        try:
            yield
        finally:
            renewal.cancel()
            page_cache.release_claim(self.redis, kind, url)

    async def _renew(self, kind: type[Cached], url: str) -> None:
        while True:
            await asyncio.sleep(_CLAIM_SECONDS / 3)
            page_cache.renew_claim(self.redis, kind, url, _CLAIM_SECONDS)
