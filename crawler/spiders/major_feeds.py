"""The built-in list of major public news feeds."""

from crawler.catalogue import major_feeds
from crawler.collection import Collection
from crawler.listings.feed_lists import collect_feeds
from crawler.spiders.base import CollectorSpider


class MajorFeedsSpider(CollectorSpider):
    name = "major-feeds"

    async def collect(self, run: Collection) -> None:
        await collect_feeds(run, major_feeds(run.settings))
