"""CSV and TSV, with whichever separator gives a header."""

import csv
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from crawler.files.contents import Reading, Row
from crawler.files.limits import MAX_FILE_BYTES
from crawler.files.table import HEADER_SEARCH_ROWS, Header, find_header, name_cells
from pipeline.errors import InputError

# The last occurs in no text, for a file of one column whose commas are not quoted.
_SEPARATORS = (",", "\t", ";", "|", "\x1f")
_MAX_HEADER_LENGTH = 100_000
# Each unclosed quote has the lines after it read again.
_MAX_READS_OF_A_LINE = 20

csv.field_size_limit(MAX_FILE_BYTES - 1)


class Layout(NamedTuple):
    header: Header
    separator: str
    # Typed by hand, with a space after each separator.
    padded: bool


def find_layout(lines: list[str], named: Mapping[str, str]) -> Layout:
    top = [line[:_MAX_HEADER_LENGTH] for line in lines[:HEADER_SEARCH_ROWS]]
    layouts = []
    for separator in _SEPARATORS:
        rows = [
            next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in top
        ]
        header = find_header(rows, named)
        padded = bool(top) and f"{separator} " in top[header.position]
        layouts.append(Layout(header, separator, padded))
    best = max(layouts, key=lambda layout: (layout.header[:3], len(layout.header.names)))
    return layouts[-1] if len(best.header.names) == 1 else best


def looks_like_table(lines: list[str], layout: Layout) -> bool:
    """Spreadsheets save tables as .txt too, but prose can have "Comments | Link" on a line."""
    header = layout.header
    below = filter(str.strip, lines[header.position + 1 :][:HEADER_SEARCH_ROWS])
    first = next(csv.reader(below, delimiter=layout.separator, skipinitialspace=True), header.names)
    is_clear = header.recognised > 1 or (header.position == 0 and header.width > 1)
    return header.has_text and is_clear and len(first) == len(header.names)


def delimited_rows(lines: list[str], layout: Layout, reading: Reading) -> Iterator[Row]:
    return name_cells(layout.header, _records(lines, layout, reading), reading)


def _records(lines: list[str], layout: Layout, reading: Reading) -> Iterator[tuple[int, list[str]]]:
    """A record with a broken quote costs its own first line, and not the rows that follow it."""
    done = layout.header.position + 1
    reads_left = _MAX_READS_OF_A_LINE * len(lines)
    while done < len(lines):
        start = done
        reader = csv.reader(
            map(lines.__getitem__, range(start, len(lines))),
            delimiter=layout.separator,
            skipinitialspace=layout.padded,
            strict=True,
        )
        try:
            for cells in reader:
                yield done + 1, cells
                done = start + reader.line_num
        except csv.Error:
            # Many programs write quotation marks as they come, above all between tabs.
            cells = lines[done].rstrip("\r\n").split(layout.separator)
            done += 1
            if len(cells) == len(layout.header.names):
                yield done, cells
            else:
                reading.skip(done, "a quotation mark is not closed, or not doubled inside a cell")
        reads_left -= reader.line_num
        if reads_left < 0:
            raise InputError(f"line {done}: too many quotation marks are never closed")
