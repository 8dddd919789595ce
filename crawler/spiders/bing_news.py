"""Bing News RSS: a ranked selection from the last day, week or month."""

from datetime import datetime, timedelta
from urllib.parse import parse_qs, urlsplit
from zoneinfo import ZoneInfo

from msgspec.structs import replace

from crawler.collection import Collection
from crawler.network.errors import require_success
from crawler.pages.dates import as_published
from crawler.pages.feeds import Entry, parse_feed
from crawler.reach import missing, within
from crawler.search.spider import SERVICE_MANNERS, ServiceSpider
from crawler.search.translation import Dialect
from pipeline.urls import article_id
from store.crawl_state import Span
from store.outcomes import Lead

# Bing's codes for how far back to look.
_INTERVALS = {timedelta(days=1): 7, timedelta(days=7): 8, timedelta(days=30): 9}
_PAGE_STEP = 10
# It names no end to its results, and deep ones drift off the subject.
MAX_PAGES = 25


class BingNewsSpider(ServiceSpider):
    name = "bing-news"
    dialect = Dialect(not_=" -")
    manners = replace(SERVICE_MANNERS, gap_seconds=1)

    async def collect(self, run: Collection) -> None:
        needed = run.now - run.window.start
        period = min((each for each in _INTERVALS if each >= needed), default=max(_INTERVALS))
        reachable = within(run.window, [Span(run.now - period, run.window.end)])
        for hole in missing(run.window, reachable):
            run.note_gap("Bing News reaches back only a month", hole)
        for span in reachable:
            # Stays if the search is cut short.
            run.note_gap("not all of its results were read", span)
            unread = run.state.gaps[-1]
            searches = self.translated(run)
            if all([await self._search(run, text, _INTERVALS[period]) for text in searches]):
                run.state.gaps.remove(unread)

    async def _search(self, run: Collection, text: str, interval: int) -> bool:
        """Whether its results came to an end."""
        seen: set[str] = set()
        for page in range(MAX_PAGES):
            parameters = {
                "q": text,
                "format": "RSS",
                "setmkt": "en-US",
                "qft": f'interval="{interval}"',
                "first": 1 + page * _PAGE_STEP,
            }
            reply = await self.ask(run, run.settings.bing_news_url, "/news/search", parameters)
            feed = parse_feed(require_success(reply).body, reply.url)
            run.state.covered = True
            leads = [as_lead(entry) for entry in feed.entries if entry.url]
            if seen >= (keys := {lead.key for lead in leads}):
                return True
            seen |= keys
            run.offer(leads)
        return False


def as_lead(entry: Entry) -> Lead:
    """The link is a click counter with the publisher's address inside."""
    link = entry.url or ""
    url = parse_qs(urlsplit(link).query).get("url", [link])[0]
    published = entry.published
    if published and "T" in published:
        # It says GMT, but gives the time on the US west coast.
        moment = datetime.fromisoformat(published).replace(tzinfo=ZoneInfo("America/Los_Angeles"))
        published = as_published(moment)
    return Lead(key=article_id(url), url=url, published=published, date_origin="bing-news")
