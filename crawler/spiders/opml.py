"""The feeds in a feed reader's OPML export."""

from crawler.collection import Collection
from crawler.listings.feed_lists import collect_feeds
from crawler.listings.list_files import read_list_file
from crawler.pages.opml import parse_opml
from crawler.spiders.base import CollectorSpider


class OpmlSpider(CollectorSpider):
    name = "opml"

    async def collect(self, run: Collection) -> None:
        await collect_feeds(run, parse_opml(read_list_file(run.collector.target)))
