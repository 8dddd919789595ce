"""An RSS, Atom or JSON feed."""

from crawler.collection import Collection
from crawler.listings.feeds import collect_feed, listed_moments
from crawler.reach import missing
from crawler.spiders.base import CollectorSpider


class FeedSpider(CollectorSpider):
    name = "feed"

    async def collect(self, run: Collection) -> None:
        seen = await collect_feed(run, run.collector.target)
        reason = "the feed's entries do not reach these days"
        if run.listed and not listed_moments(run, run.listed):
            reason = "the feed's entries have no dates, so its reach is unknown"
        for hole in missing(run.window, seen):
            run.note_gap(reason, hole)
