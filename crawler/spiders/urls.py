"""A text file of pages: one URL a line, with # for comments."""

from crawler.collection import Collection
from crawler.files.contents import Reading
from crawler.files.unpack import text_lines
from crawler.listings.list_files import read_list_file
from crawler.listings.named_pages import collect_named_pages
from crawler.spiders.base import CollectorSpider
from pipeline.errors import InputError
from pipeline.records.topic import is_web_url

_LINES_SHOWN = 10


class UrlsSpider(CollectorSpider):
    name = "urls"

    async def collect(self, run: Collection) -> None:
        urls, bad_lines = [], []
        lines = text_lines(read_list_file(run.collector.target), None, Reading(self.name))
        for number, line in enumerate(lines, 1):
            # A spreadsheet puts quotation marks around an address with a comma.
            text = line.strip().strip('"')
            if is_web_url(text):
                urls.append(text)
            elif text and not text.startswith("#"):
                bad_lines.append(str(number))
        if not urls:
            raise InputError("it lists no http or https URL")
        if bad_lines:
            shown = ", ".join(bad_lines[:_LINES_SHOWN]) + ", ..." * (len(bad_lines) > _LINES_SHOWN)
            run.state.notes.append(f"not an http or https URL: line {shown}")
        await collect_named_pages(run, urls)
