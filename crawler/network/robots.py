"""Each site's robots.txt, read once for all workers and obeyed as RFC 9309 says."""

import asyncio
from collections.abc import Awaitable, Callable
from urllib.parse import urljoin

from protego import Protego

from crawler.network.errors import FetchError, LastingError
from crawler.network.limits import ROBOTS_BYTES
from crawler.network.sharing import SharedCache
from pipeline.urls import public_url
from store.page_cache import Reply

# The RFC allows a day. An hour lets a site's change of mind take effect soon.
_TRUSTED_SECONDS = 3600

Fetch = Callable[[str], Awaitable[Reply]]


class Robots:
    def __init__(self, cache: SharedCache) -> None:
        self._cache = cache
        self._rules: dict[str, asyncio.Task[Protego]] = {}

    async def rules(self, url: str, fetch: Fetch) -> Protego:
        """Raises FetchError while a site's rules cannot be known: nothing is allowed then."""
        address = urljoin(public_url(url), "/robots.txt")
        if address not in self._rules:
            self._rules[address] = asyncio.create_task(self._read(address, fetch))
        return await asyncio.shield(self._rules[address])

    async def _read(self, address: str, fetch: Fetch) -> Protego:
        # Not the plain address, which a collector that polls it may be holding a claim on.
        entry = f"{address}#rules"
        async with self._cache.claim(Reply, entry):
            reply = self._cache.load(Reply, entry)
            if reply is None or reply.age > _TRUSTED_SECONDS:
                try:
                    reply = await fetch(address)
                except LastingError:
                    return Protego.parse("")
                if reply.status >= 500:
                    raise FetchError(f"the site's robots.txt answered HTTP {reply.status}")
                self._cache.save(entry, reply)
        body = reply.body[:ROBOTS_BYTES] if reply.status < 300 else b""
        return Protego.parse(body.decode("utf-8-sig", errors="replace"))
