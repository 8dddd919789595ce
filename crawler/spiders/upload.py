"""Rows that were uploaded through the web form."""

from crawler.collection import Collection
from crawler.listings.rows import collect_rows
from crawler.spiders.base import CollectorSpider
from pipeline.errors import InputError
from store.crawl_state import collector_key
from store.uploads import forget_rows, load_rows


class UploadSpider(CollectorSpider):
    name = "upload"

    async def collect(self, run: Collection) -> None:
        key, findings = collector_key(run.collector), run.ledger.findings
        rows = load_rows(run.redis, run.topic.name, key)
        if not rows and not findings:
            raise InputError("nothing has been uploaded under this name")
        collect_rows(run, list(rows.values()))
        # The others stay, in case the topic is edited to want them.
        kept = [row for row in rows if findings[row].outcome == "kept"]
        forget_rows(run.redis, run.topic.name, key, kept)
