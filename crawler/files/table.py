"""From the rows of a spreadsheet, with whatever stands above its header, to named cells."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from crawler.files.columns import has_text, recognise
from crawler.files.contents import Reading, Row
from crawler.files.limits import MAX_COLUMNS
from pipeline.errors import InputError

# Titles, notes and empty rows above a header take fewer rows than this.
HEADER_SEARCH_ROWS = 50
# A longer cell is data, not a column's name.
_MAX_NAME_LENGTH = 300


class Header(NamedTuple):
    """The greatest is the likeliest."""

    has_text: bool
    recognised: int
    width: int
    position: int
    names: list[str]


def find_header(rows: Sequence[Sequence[object]], named: Mapping[str, str]) -> Header:
    best = Header(False, 0, 0, 0, [])
    for position, row in enumerate(rows[:HEADER_SEARCH_ROWS]):
        names = [str(cell).strip()[:_MAX_NAME_LENGTH] for cell in row[: MAX_COLUMNS + 1]]
        fields = recognise(names, named)
        header = Header(has_text(fields), len(fields), sum(map(bool, names)), position, names)
        if header[:3] > best[:3]:
            best = header
    return best


def name_cells(
    header: Header, rows: Iterable[tuple[int, Sequence[object]]], reading: Reading
) -> Iterator[Row]:
    """`rows` are those under the header, each with its line."""
    if len(header.names) > MAX_COLUMNS:
        raise InputError(f"it is over the limit of {MAX_COLUMNS:,} columns")
    names = _distinct(header.names)
    unnamed = [name for name, written in zip(names, header.names, strict=True) if not written]
    for line, row in rows:
        # Files that were joined end to end repeat their header.
        if _is_empty(row) or row == header.names:
            continue
        if not _is_empty(row[len(names) :]):
            reading.skip(line, f"{len(row)} cells under {len(names)} columns: a quote is missing")
            continue
        cells = dict.fromkeys(names, "") | dict(zip(names, row, strict=False))
        for name in unnamed:
            if cells[name] == "":
                del cells[name]
        yield Row(line, cells)


def _is_empty(cells: Sequence[object]) -> bool:
    return not any(str(cell).strip() for cell in cells)


def _distinct(names: list[str]) -> list[str]:
    seen: Counter[str] = Counter()
    distinct = []
    for number, written in enumerate(names, 1):
        name = written or f"column {number}"
        seen[name] += 1
        distinct.append(name if seen[name] == 1 else f"{name} {seen[name]}")
    return distinct
