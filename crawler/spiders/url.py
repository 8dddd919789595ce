"""One named page: an article, or a page of reviews."""

from crawler.collection import Collection
from crawler.listings.named_pages import collect_named_pages
from crawler.spiders.base import CollectorSpider


class UrlSpider(CollectorSpider):
    name = "url"

    async def collect(self, run: Collection) -> None:
        await collect_named_pages(run, [run.collector.target])
