"""Many feeds under one receipt."""

import asyncio
from collections.abc import Sequence

from redis import RedisError

from crawler.collection import Collection
from crawler.conclusion import describe
from crawler.listings.feeds import collect_feed
from crawler.network.errors import FetchError
from crawler.reach import missing
from pipeline.urls import public_url
from store.crawl_state import Span

# More would bury the report. The rest are counted.
_FAILURES_NAMED = 5


async def collect_feeds(run: Collection, urls: Sequence[str]) -> None:
    """Fails only if every feed does."""
    failures: dict[str, str] = {}

    async def unreached(url: str) -> list[Span]:
        try:
            return missing(run.window, await collect_feed(run, url))
        except RedisError:
            raise
        except Exception as error:  # One bad feed never stops the others.
            failures[url] = f"{public_url(url)}: {describe(error)}"
            return []

    holes = [each for each in await asyncio.gather(*map(unreached, urls)) if each]
    failed = [failures[url] for url in urls if url in failures]
    if not urls:
        raise FetchError("it lists no feed")
    if len(failed) == len(urls):
        raise FetchError(f"none of its {len(urls)} feeds could be read; {failed[0]}")
    for failure in failed[:_FAILURES_NAMED]:
        run.note_gap(failure)
    if len(failed) > _FAILURES_NAMED:
        run.note_gap(f"{len(failed) - _FAILURES_NAMED} more feeds could not be read")
    if holes:
        span = Span(min(each[0].start for each in holes), max(each[-1].end for each in holes))
        run.note_gap(f"{len(holes)} of {len(urls)} feeds do not reach all of these days", span)
