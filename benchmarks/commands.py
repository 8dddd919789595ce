"""Every command's time from a cold start, on small, usual and ten-times-usual inputs.

The last column is the largest input's time over the usual one's. Above 10, it grows too fast.
"""

import csv
import gzip
import html
import json
import os
import random
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.corpora import Row, as_articles, read_rows, write_rows
from benchmarks.measure import NEWSVIEWS, command_cost, print_table
from newsviews.demo.site import serve_site
from newsviews.exports import FORMATS
from store.embedded import embedded_server
from tests.crawler.files.sample_files import warc_record, workbook

SIZES = (10, 100, 1000)
FIELDS = ("id", "title", "text", "url", "source", "published")

Timings = Iterator[tuple[str, float]]


def seconds(*arguments: object, repeats: int = 1) -> float:
    command = [*NEWSVIEWS, *map(str, arguments)]
    return min(command_cost(command).wall_seconds for _ in range(repeats))


def file_formats(folder: Path, rows: list[Row]) -> Timings:
    rows = [{field: row.get(field) for field in FIELDS} for row in rows]
    lines = Path(write_rows(folder / "a.jsonl", rows))
    (folder / "a.jsonl.gz").write_bytes(gzip.compress(lines.read_bytes()))
    (folder / "a.json").write_text(json.dumps(rows))
    for name, dialect in (("a.csv", "excel"), ("a.tsv", "excel-tab")):
        with (folder / name).open("w", newline="", encoding="utf-8") as file:
            table = csv.DictWriter(file, FIELDS, dialect=dialect)
            table.writeheader()
            table.writerows(rows)
    cells = [[" ".join((value or "").split()) for value in row.values()] for row in rows]
    (folder / "a.xlsx").write_bytes(workbook(News=[FIELDS, *cells]))
    write_pages(folder, rows)
    names = (
        "a.jsonl",
        "a.jsonl.gz",
        "a.json",
        "a.csv",
        "a.tsv",
        "a.xlsx",
        "a.warc",
        "text",
        "html",
    )
    for name in names:
        yield f"extract {name.removeprefix('a.')}", seconds("extract", folder / name, "--json")


def write_pages(folder: Path, rows: list[Row]) -> None:
    """The same articles as a folder of text, a folder of HTML and a WARC."""
    (folder / "text").mkdir()
    (folder / "html").mkdir()
    with (folder / "a.warc").open("wb") as warc:
        for row in rows:
            paragraphs = "".join(f"<p>{html.escape(line)}</p>" for line in row["text"].split("\n"))
            page = f"<title>{html.escape(row['title'])}</title><article>{paragraphs}</article>"
            (folder / "text" / f"{row['id']}.txt").write_text(row["text"], encoding="utf-8")
            (folder / "html" / f"{row['id']}.html").write_text(page, encoding="utf-8")
            warc.write(warc_record(row["url"], page.encode()))


def analyses(folder: Path, rows: list[Row]) -> Timings:
    path = write_rows(folder / "news.jsonl", rows)
    yield "analyze", seconds("analyze", path, repeats=2)
    yield "analyze --html", seconds("analyze", path, "--html", folder / "page.html")
    yield "analyze --method paper", seconds("analyze", path, "--method", "paper", "--sweep")
    yield "analyze --clusters-from", seconds("analyze", path, "--clusters-from", "source")
    grouped = [row | {"group": number // 5} for number, row in enumerate(rows)]
    path = write_rows(folder / "groups.jsonl", grouped)
    yield "analyze, in groups of 5", seconds("analyze", path, "--group-by", "group", "--json")
    path = write_rows(
        folder / "long.jsonl", [{"text": "\n\n".join(row["text"] for row in rows)[:4_900_000]}]
    )
    yield "analyze, all as one document", seconds("analyze", path)
    path = write_rows(folder / "reviews.jsonl", short_reviews(50 * len(rows)))
    yield "analyze, 50 short reviews for each", seconds("analyze", path)


def short_reviews(count: int) -> list[Row]:
    sentences, chance = [row["text"] for row in read_rows("tone/reviews")], random.Random(0)
    return [
        {"text": " ".join(chance.sample(sentences, 2)), "rating": chance.randint(1, 5)}
        for _ in range(count)
    ]


def stored_topic(folder: Path, rows: list[Row]) -> Timings:
    with embedded_server(folder / "redis") as url, serve_site(as_articles(rows)) as site:
        os.environ["NEWSVIEWS_REDIS_URL"] = url
        window = ("--since", "2000-01-01", "--include-undated")
        yield "run --feed", seconds("run", "--name", "t", *window, "--feed", site.feed_url)
        yield "topic refresh, nothing new", seconds("topic", "refresh", "t")
        yield "topic refresh --rebuild", seconds("topic", "refresh", "t", "--rebuild")
        yield "run --site", seconds("run", "--name", "s", *window, "--site", site.url)
        yield "run --file", seconds("run", "--file", write_rows(folder / "f.jsonl", rows))
        yield "topic add", seconds("topic", "add", "tax", "--feed", site.feed_url)
        for command in ("--help", "topic list", "topic show t", "status", "changes t"):
            yield command, seconds(*command.split(), repeats=3)
        yield "search", seconds("search", "t", "president", repeats=3)
        yield "why", seconds("why", site.url + site.requests[-1], repeats=3)
        for name in FORMATS:
            yield f"export {name}", seconds("export", "t", "--format", name)
        yield "backup", seconds("backup", folder / "backup")
        yield "restore", seconds("restore", folder / "backup", "--replace")


def measure(timings: Callable[[Path, list[Row]], Timings], news: list[Row]) -> list[list[object]]:
    columns = []
    for size in SIZES:
        with TemporaryDirectory() as folder:
            # From the end, where the other benchmarks do not look.
            columns.append(dict(timings(Path(folder), news[-size:])))
    return [
        [name, *(column[name] for column in columns), columns[-1][name] / columns[-2][name]]
        for name in columns[0]
    ]


def main() -> None:
    news = read_rows("scale/news-10k")
    header = ["wall seconds", *(f"{size:,} articles" for size in SIZES), "growth"]
    print_table("Reading files", header, measure(file_formats, news))
    print_table("Analysing files", header, measure(analyses, news))
    print_table("Topics in Redis", header, measure(stored_topic, news))


if __name__ == "__main__":
    main()
