"""JSON and JSON Lines, whichever the file's name says."""

import json
import re
from collections.abc import Iterator
from typing import Any

from crawler.files.columns import has_text, recognise
from crawler.files.contents import Reading, Row
from pipeline.errors import InputError

_DECODER = json.JSONDecoder(strict=False)
_BETWEEN_VALUES = re.compile(r"[\s,\ufeff]*")
# Replies of web services wrap their list of articles in an object or two.
_MAX_WRAPPERS = 3


def json_rows(lines: list[str], named: dict[str, str], reading: Reading) -> Iterator[Row]:
    values = _by_line(lines, reading) if _is_json_lines(lines) else _in_document("".join(lines))
    for line, value in values:
        for record in _records(value, named):
            if isinstance(record, dict):
                yield Row(line, _flat(record))
            elif isinstance(record, str):
                yield Row(line, {"text": record})
            else:
                reading.skip(line, "not a JSON object")


def _is_json_lines(lines: list[str]) -> bool:
    """Even if some lines are broken. An indented document has no whole object at the margin."""
    top = [line.rstrip() for line in lines[:20] if not line.isspace()]
    if not top or top[0] in ("[", "{") or top[0].startswith("[{") or top[0].endswith("["):
        return False
    return any(line.lstrip().startswith("{") and line.endswith("}") for line in top)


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


def _records(value: Any, named: dict[str, str]) -> list[Any]:
    """The value itself, unless it only wraps a list of records."""
    if not isinstance(value, dict) or "text" in value:
        return [value]
    own = recognise(_flat(value), named)
    if has_text(own) and own.get("text") != "description" and not _holds_records(value, own):
        return [value]
    wrappers = [value]
    for _ in range(_MAX_WRAPPERS):
        inside = [inner for wrapper in wrappers for inner in wrapper.values()]
        for inner in inside:
            first = inner[0] if isinstance(inner, list) and inner else None
            if isinstance(first, dict) and has_text(recognise(_flat(first), named)):
                return list(inner)
        wrappers = [inner for inner in inside if isinstance(inner, dict)]
    return [value]


def _holds_records(value: dict[str, Any], fields: dict[str, str]) -> bool:
    """As in {"reviews": [{...}]}, whose key could also name a column of text."""
    held = value.get(fields.get("text", ""))
    return isinstance(held, list) and any(isinstance(member, dict) for member in held)


def _flat(record: dict[str, Any]) -> dict[str, object]:
    """{"source": {"name": "x"}} has the column source.name."""
    cells: dict[str, object] = {}
    for key, value in record.items():
        if isinstance(value, dict):
            # Our own exports keep the user's columns under this key.
            prefix = "" if key == "columns" else f"{key}."
            for inner, member in value.items():
                cells.setdefault(prefix + inner, member)
        else:
            cells[key] = value
    return cells
