"""What reading files gives, and what the readers pass to one another."""

from typing import NamedTuple

from msgspec import Struct

from crawler.files.limits import MAX_FILE_BYTES
from pipeline.records.article import Article


class Remark(Struct, frozen=True):
    """About one place in a file.

    `line` counts from 1. It counts rows in a sheet, and records in an archive or a JSON object.
    """

    file: str
    line: int | None
    reason: str

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}, line {self.line}"
        return f"{place}: {self.reason}"


class FileContents(Struct):
    articles: list[Article] = []
    # Rows that gave no article.
    skipped: list[Remark] = []
    # What else the user should know, such as a row that was kept without its unreadable date.
    notes: list[Remark] = []


class Row(NamedTuple):
    line: int
    cells: dict[str, object]


class Found(NamedTuple):
    """An article whose id is still empty, or may still repeat another's."""

    article: Article
    file: str
    line: int | None


class Reading:
    """Collects what the readers find in one file."""

    def __init__(self, file: str, max_bytes: int = MAX_FILE_BYTES) -> None:
        self.file = file
        # How large the file may be once it is unpacked.
        self.max_bytes = max_bytes
        self.found: list[Found] = []
        self.skipped: list[Remark] = []
        self.notes: list[Remark] = []

    def keep(self, line: int | None, article: Article) -> None:
        self.found.append(Found(article, self.file, line))

    def skip(self, line: int | None, reason: str) -> None:
        self.skipped.append(Remark(self.file, line, reason))

    def note(self, line: int | None, reason: str) -> None:
        self.notes.append(Remark(self.file, line, reason))
