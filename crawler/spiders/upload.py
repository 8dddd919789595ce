"""Rows that were uploaded through the web form."""

from crawler.collection import Collection
from crawler.listings.rows import collect_rows
from crawler.spiders.base import CollectorSpider
from pipeline.errors import InputError
from store.crawl_state import collector_key, load_upload


class UploadSpider(CollectorSpider):
    name = "upload"

    async def collect(self, run: Collection) -> None:
        articles = load_upload(run.redis, run.topic.name, collector_key(run.collector))
        if articles is None:
            raise InputError("nothing has been uploaded under this name")
        collect_rows(run, articles)
