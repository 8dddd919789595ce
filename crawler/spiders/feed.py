"""An RSS, Atom or JSON feed."""

from crawler.collection import Collection
from crawler.listings.feeds import collect_feed
from crawler.reach import missing
from crawler.spiders.base import CollectorSpider


class FeedSpider(CollectorSpider):
    name = "feed"

    async def collect(self, run: Collection) -> None:
        for hole in missing(run.window, await collect_feed(run, run.collector.target)):
            run.note_gap("the feed's entries do not reach these days", hole)
