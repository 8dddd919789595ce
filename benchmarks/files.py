"""Reading each file format, at the usual size and ten times that, beside a bare parse."""

import csv
import gzip
import io
import json
import random
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from python_calamine import CalamineWorkbook

from benchmarks.measure import cpu_seconds, print_table
from crawler.files import read_articles
from tests.crawler.files.sample_files import warc_record, workbook
from tests.crawler.pages.sample_pages import STORY, page, paragraphs, story

Table = list[list[str]]

_HEADER = ["id", "text", "published", "rating", "url", "shop"]
_USUAL_ROWS = 5000
_USUAL_PAGES = 200


def _reviews(count: int) -> Table:
    rng, words = random.Random(0), " ".join(STORY).split()
    return [
        [
            f"r{number}",
            " ".join(rng.choices(words, k=40)),
            f"{rng.randint(1, 28)} March {rng.randint(2010, 2024)}",
            str(rng.randint(1, 5)),
            f"https://shop.example/reviews/{number}",
            rng.choice("ABC"),
        ]
        for number in range(count)
    ]


def _csv(rows: Table) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([_HEADER, *rows])
    return text.getvalue().encode()


def _json(rows: Table) -> bytes:
    return json.dumps([dict(zip(_HEADER, row, strict=True)) for row in rows], indent=1).encode()


def _json_lines(rows: Table) -> bytes:
    return "\n".join(json.dumps(dict(zip(_HEADER, row, strict=True))) for row in rows).encode()


def _warc(rows: Table) -> bytes:
    pages = (page(story(paragraphs([*STORY, row[1]]))).encode() for row in rows)
    records = map(warc_record, (row[4] for row in rows), pages)
    return b"".join(map(gzip.compress, records))


def _bare_parse(path: Path) -> object:
    """The least that a library does with the file: no columns, dates, ids or page extraction."""
    match path.suffix:
        case ".csv":
            return list(csv.DictReader(io.StringIO(path.read_text())))
        case ".json":
            return json.loads(path.read_bytes())
        case ".jsonl":
            return list(map(json.loads, path.read_bytes().splitlines()))
        case _:
            workbook = CalamineWorkbook.from_path(path)
            return workbook.get_sheet_by_index(0, load_merged_cells=False).to_python()


def main() -> None:
    writers: dict[str, Callable[[Table], bytes]] = {
        "csv": _csv,
        "json": _json,
        "jsonl": _json_lines,
        "xlsx": lambda rows: workbook(Reviews=[_HEADER, *rows]),
        "warc.gz": _warc,
    }
    results = []
    with tempfile.TemporaryDirectory() as folder:
        for suffix, write in writers.items():
            usual = _USUAL_PAGES if write is _warc else _USUAL_ROWS
            path, costs = Path(folder, f"articles.{suffix}"), []
            for count in (usual, 10 * usual):
                path.write_bytes(write(_reviews(count)))
                if len(read_articles(path).articles) != count:
                    raise AssertionError(f"articles are missing from {path.name}")
                costs.append(cpu_seconds(partial(read_articles, path)))
            bare = None if write is _warc else cpu_seconds(partial(_bare_parse, path))
            ratio = f"{costs[1] / bare:.1f}" if bare else ""
            results.append([suffix, count, costs[1], f"{costs[1] / costs[0]:.1f}", ratio])
    header = ["Format", "Articles", "CPU seconds", "Times a tenth of them", "Times a bare parse"]
    print_table("Reading files", header, results)


if __name__ == "__main__":
    main()
