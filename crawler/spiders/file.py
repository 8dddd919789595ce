"""A file or folder of articles."""

import os
from pathlib import Path

from crawler.collection import Collection
from crawler.files import read_articles
from crawler.listings.rows import collect_rows
from crawler.spiders.base import CollectorSpider
from pipeline.errors import InputError

# More would bury the report. The rest are counted.
_REMARKS_SHOWN = 10


class FileSpider(CollectorSpider):
    name = "file"

    async def collect(self, run: Collection) -> None:
        # The receipt is public, so its messages name the file without its folder.
        path = Path(run.collector.target)
        folder = f"{path.parent}{os.sep}"
        try:
            contents = read_articles(path, run.topic.files)
        except InputError as error:
            raise InputError(str(error).removeprefix(folder)) from error
        skipped = [str(remark).removeprefix(folder) for remark in contents.skipped]
        collect_rows(run, contents.articles, skipped)
        remarks = skipped + [str(remark).removeprefix(folder) for remark in contents.notes]
        run.state.notes = remarks[:_REMARKS_SHOWN]
        if len(remarks) > _REMARKS_SHOWN:
            run.state.notes.append(f"and {len(remarks) - _REMARKS_SHOWN} more such rows")
