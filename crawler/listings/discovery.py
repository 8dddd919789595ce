"""Finding a site's feeds."""

from contextlib import suppress
from urllib.parse import urljoin

from crawler.collection import Collection
from crawler.links import announced_feeds
from crawler.listings.feeds import read_feed
from crawler.network.errors import UNREADABLE
from crawler.pages.feeds import parse_feed
from pipeline.errors import InputError
from store.page_cache import Reply

# Some sites announce a feed for each of hundreds of sections. The main ones come first.
MAX_SITE_FEEDS = 20
_USUAL_PATHS = ("feed/", "rss/", "feed.xml", "rss.xml", "atom.xml", "index.xml")


async def site_feeds(run: Collection, front_page: Reply) -> list[str]:
    """Those that the page announces, else the page itself or the first usual path that is one."""
    if announced := announced_feeds(front_page):
        return announced[:MAX_SITE_FEEDS]
    with suppress(InputError):
        if parse_feed(front_page.body, front_page.url).entries:
            return [front_page.url]
    for path in _USUAL_PATHS:
        with suppress(*UNREADABLE):
            if (await read_feed(run, url := urljoin(front_page.url, path))).entries:
                return [url]
    return []
