"""JSON and JSON Lines, whichever the file's name says."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

import msgspec

from crawler.files.contents import Reading, Row
from crawler.files.json_shapes import flatten, unwrap
from crawler.files.limits import MAX_ROWS
from crawler.files.unpack import limited_rows
from pipeline.errors import InputError

# Exports often leave raw tabs and line breaks in strings.
_DECODER = json.JSONDecoder(strict=False)
_BETWEEN_VALUES = re.compile(r"[\s,\ufeff]*")
_LINES_SAMPLED = 20


def json_rows(lines: list[str], named: Mapping[str, str], reading: Reading) -> Iterator[Row]:
    for line, value in _values(lines, reading):
        records = unwrap(value, named) if isinstance(value, dict) else None
        # Records inside one value share its line, so they go by their number instead.
        placed = [(line, value)] if records is None else enumerate(limited_rows(records), 1)
        for place, record in placed:
            if isinstance(record, dict):
                yield Row(place, flatten(record))
            elif isinstance(record, str):
                yield Row(place, {"text": record})
            else:
                reading.skip(place, "not a JSON object")


def _values(lines: list[str], reading: Reading) -> Iterator[tuple[int, Any]]:
    if _is_json_lines(lines):
        limited_rows(filter(str.strip, lines))
        return _by_line(lines, reading)
    text = "".join(lines)
    if text.count("{") > MAX_ROWS:
        with suppress(msgspec.DecodeError, RecursionError):
            limited_rows(msgspec.json.decode(text, type=list[msgspec.Raw]))
    return _in_document(text)


def _is_json_lines(lines: list[str]) -> bool:
    """Even if some lines are broken."""
    top = [line.strip() for line in lines[:_LINES_SAMPLED] if line.strip()]
    opens_document = not top or top[0].startswith("[") or top[0].endswith(("{", "["))
    return not opens_document and any(line[0] + line[-1] == "{}" for line in top)


def _by_line(lines: list[str], reading: Reading) -> Iterator[tuple[int, Any]]:
    # Each line is let go once it is read, so that a large file is not held twice.
    lines.reverse()
    for number in range(1, len(lines) + 1):
        line = lines.pop().strip("\ufeff \t\r\n,")
        try:
            if line:
                yield number, _DECODER.decode(line)
        except ValueError as error:
            reading.skip(number, f"not valid JSON: {getattr(error, 'msg', error)}")
        except RecursionError:
            reading.skip(number, "nested too deeply")


def _in_document(text: str) -> Iterator[tuple[int, Any]]:
    """The members of a list, or values one after another, each with the line where it starts."""
    position = _skip_gap(text, 0)
    line, counted, in_list = 1, 0, False
    while position < len(text):
        line += text.count("\n", counted, position)
        counted = position
        if text[position] == ("]" if in_list else "["):
            in_list, end = not in_list, position + 1
        else:
            try:
                value, end = _DECODER.raw_decode(text, position)
            except ValueError as error:
                raise InputError(f"it is not valid JSON: {error}") from error
            except RecursionError as error:
                raise InputError(f"line {line}: the JSON is nested too deeply") from error
            yield line, value
        position = _skip_gap(text, end)
    if in_list:
        raise InputError("it is not valid JSON: the list is never closed")


def _skip_gap(text: str, position: int) -> int:
    gap = _BETWEEN_VALUES.match(text, position)
    return gap.end() if gap else position
