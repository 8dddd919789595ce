"""CSV and TSV, with whichever separator gives a header."""

import csv
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from crawler.files.contents import Reading, Row
from crawler.files.limits import MAX_FILE_BYTES, MAX_ROWS
from crawler.files.table import HEADER_SEARCH_ROWS, Header, find_header, name_cells
from crawler.files.unpack import limited_rows
from pipeline.errors import InputError

# The last occurs in no text, for a file of one column whose commas are not quoted.
_SEPARATORS = (",", "\t", ";", "|", "\x1f")
_MAX_HEADER_LENGTH = 100_000
# Each unclosed quote has the lines after it read again.
_MAX_READS_OF_A_LINE = 20
# So many lines with a row's number of cells are rows, even if no id or date bears that out.
_CONVINCING_LINES = 3
_NUMBER = re.compile(r"\d+")
# In prose, a comma stands before a space or before the thousands of a number.
_NOT_AS_IN_PROSE = r"(?! |(?<=\d,)\d{3}\b)"
_QUOTED = re.compile(r'"[^"]*"')

_LEFT_OPEN = "a quotation mark seems left open, so the lines below it were read as rows"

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
    if len(lines) > MAX_ROWS:
        records = _records(lines, layout, Reading(reading.file))
        limited_rows(line for line, cells in records if any(cells))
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
                end = start + reader.line_num
                if end > done + 1 and _are_rows(lines[done:end], layout):
                    reading.note(done + 1, _LEFT_OPEN)
                    raise csv.Error(_LEFT_OPEN)
                yield done + 1, cells
                done = end
        except csv.Error:
            # Many programs write quotation marks as they come, above all between tabs.
            written = lines[done].rstrip("\r\n").split(layout.separator)
            cells = [cell[1:-1] if _QUOTED.fullmatch(cell) else cell for cell in written]
            done += 1
            if len(cells) == len(layout.header.names):
                yield done, cells
            else:
                reading.skip(done, "a quotation mark is not closed, or not doubled inside a cell")
        reads_left -= reader.line_num
        if reads_left < 0:
            raise InputError(f"line {done}: too many quotation marks are never closed")


def _are_rows(lines: list[str], layout: Layout) -> bool:
    """Whether a record's lines are rows, which an open quote and a later 12" have joined."""
    separator = re.escape(layout.separator) + ("" if layout.padded else _NOT_AS_IN_PROSE)
    rows = []
    for line in filter(str.strip, lines):
        rows.append(re.split(separator, line.rstrip("\r\n")))
        if not 1 < len(rows[-1]) == len(layout.header.names):
            return False
    # Where the first or last line has an id, date or rating, all must have one of that shape.
    shapes = [
        {_NUMBER.sub("0", cell) for cell in column}
        for column in zip(*rows, strict=True)
        if _NUMBER.search(column[0] + column[-1]) and not column[0].lstrip().startswith('"')
    ]
    if shapes:
        return any(len(column) == 1 for column in shapes)
    return len(rows) >= _CONVINCING_LINES or layout.separator == "\t"
