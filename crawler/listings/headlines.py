"""Finding an article at its publisher when only its headline is known."""

from contextlib import suppress

from crawler.collection import Collection
from crawler.listings.discovery import site_feeds
from crawler.listings.feeds import read_feed
from crawler.listings.sitemaps import read_sitemaps
from crawler.network.errors import UNREADABLE
from pipeline.query.match import WORD, fold

# Only news sitemaps have headlines, and they are read first.
_MAX_SITEMAPS = 4


def headline_key(headline: str) -> str:
    """Blind to case, accents and punctuation, which aggregators change."""
    return " ".join(WORD.findall(fold(headline)))


async def publisher_headlines(run: Collection, home: str) -> dict[str, str]:
    """From each headline's key to its article's URL. Empty if the site cannot be read."""
    sitemaps = await read_sitemaps(run, home, _MAX_SITEMAPS)
    titled: list[tuple[str, str | None]] = [(each.title, each.url) for each in sitemaps.entries]
    with suppress(*UNREADABLE):
        for url in await site_feeds(run, await run.web.poll(home)):
            with suppress(*UNREADABLE):
                titled += ((each.title, each.url) for each in (await read_feed(run, url)).entries)
    return {headline_key(title): url for title, url in titled if title and url}
