"""One request through Scrapy's downloader, with each way to fail put into plain words."""

import asyncio
import re
from collections.abc import Mapping

from scrapy import Request, exceptions
from scrapy.crawler import Crawler
from w3lib.encoding import http_content_type_encoding

from crawler.network.addresses import host_of, is_public
from crawler.network.errors import BlockedError, FetchError, LastingError, SilenceError
from crawler.network.limits import CONCURRENT_DOWNLOADS, MEGABYTE
from crawler.network.resolver import GuardedResolver
from store.page_cache import Reply

_KEPT_HEADERS = (
    *("content-type", "etag", "last-modified", "link", "location", "retry-after"),
    *("x-ratelimit-remaining", "x-ratelimit-reset", "x-wp-total"),
)


class Downloader:
    def __init__(self, crawler: Crawler, resolver: GuardedResolver, user_agent: str) -> None:
        self.user_agent = user_agent
        self._crawler = crawler
        self._resolver = resolver
        # Scrapy's own limit holds only for requests that pass through its scheduler.
        self._room = asyncio.Semaphore(CONCURRENT_DOWNLOADS)

    async def download(
        self, url: str, headers: Mapping[str, str], max_bytes: int, seconds: float
    ) -> Reply:
        host = host_of(url)
        try:
            request = Request(
                url,
                headers={"User-Agent": self.user_agent, **headers},
                meta={"download_maxsize": max_bytes, "download_timeout": seconds},
            )
            async with self._room:
                response = await self._crawler.engine.download_async(request)
        except Exception as error:  # Twisted and OpenSSL raise dozens of unrelated types.
            if host in self._resolver.refused_hosts:
                raise BlockedError(
                    f"{host} is a private address; NEWSVIEWS_ALLOWED_HOSTS can allow it"
                ) from error
            raise _explained(error, host, max_bytes, seconds) from error
        public = response.ip_address is not None and is_public(str(response.ip_address))
        kept = {
            name: b", ".join(values).decode("latin-1")
            for name in _KEPT_HEADERS
            if (values := response.headers.getlist(name))
        }
        return Reply(
            url=response.url,
            status=response.status,
            headers=kept,
            body=response.body,
            encoding=http_content_type_encoding(kept.get("content-type")),
            private_hosts=frozenset() if public else frozenset({host}),
        )


def _explained(error: Exception, host: str, max_bytes: int, seconds: float) -> FetchError:
    match error:
        case exceptions.DownloadCancelledError() | exceptions.IgnoreRequest():
            return LastingError(f"the reply is larger than {max_bytes // MEGABYTE} MB")
        case exceptions.DecompressionError():
            return LastingError("the reply could not be decompressed")
        case exceptions.DownloadTimeoutError():
            return SilenceError(f"{host} gave no whole answer in {seconds:g} s")
        case exceptions.CannotResolveHostError():
            return FetchError(f"cannot reach {host}: no host of that name was found")
        case exceptions.DownloadConnectionRefusedError():
            return FetchError(f"cannot reach {host}: the connection was refused")
    # Scrapy passes on a TLS failure as text only.
    if re.search("certificate|VerificationError", repr(error)):
        return FetchError(f"the certificate of {host} could not be verified")
    return SilenceError(f"the connection to {host} failed")
