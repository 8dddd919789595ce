"""The public data that benchmarks and some tests read. None of it ships with the project."""

import gzip
import json
import os
from collections import defaultdict
from pathlib import Path
from typing import Any

from pipeline.records.article import Article

Row = dict[str, Any]

SHARED = Path(os.environ.get("NEWSVIEWS_SHARED", Path(__file__).parents[2] / "shared")).absolute()


def corpus_path(name: str) -> Path:
    return SHARED / "corpora" / f"{name}.jsonl.gz"


def read_rows(name: str) -> list[Row]:
    with gzip.open(corpus_path(name), "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def read_tasks(name: str) -> dict[str, list[Row]]:
    """Rows that share a task form one collection, analysed on its own."""
    tasks = defaultdict(list)
    for row in read_rows(name):
        tasks[row.get("task", name)].append(row)
    return dict(tasks)


def write_rows(path: Path, rows: list[Row]) -> str:
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return str(path)


def as_articles(rows: list[Row]) -> list[Article]:
    """What the product may see: everything but the answers."""
    fields = ("id", "text", "title", "url", "source", "published")
    return [Article(**{name: row[name] for name in fields if row.get(name)}) for row in rows]
