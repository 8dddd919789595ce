"""The shapes in which programs write a table as JSON."""

from collections.abc import Mapping
from typing import Any

from crawler.files.columns import has_text, recognise

# Replies of web services wrap their list of articles in an object or two.
_MAX_WRAPPERS = 3
# What `extract` writes about an article, as opposed to what the article holds.
_OUR_NOTES = ("date_origin", "kind", "supplied")


def flatten(record: dict[str, Any]) -> dict[str, object]:
    """{"source": {"name": "x"}} has the column source.name."""
    cells: dict[str, object] = {}
    for key, value in record.items():
        if key in _OUR_NOTES and "supplied" in record:
            continue
        if isinstance(value, dict):
            # Our own exports keep the user's columns under this key.
            prefix = "" if key == "columns" else f"{key}."
            for inner, member in value.items():
                cells.setdefault(prefix + inner, member)
        else:
            cells[key] = value
    return cells


def unwrap(value: dict[str, Any], named: Mapping[str, str]) -> list[Any] | None:
    """The records inside an object. None if it is a record itself."""
    if isinstance(value.get("text"), str) or _is_record(value, named):
        return None
    if value and all(isinstance(inner, dict) for inner in value.values()):
        if has_text(recognise(list(value), named)):
            # One object for each column, as pandas writes by default.
            labels = {label: None for column in value.values() for label in column}
            return [{name: column.get(row) for name, column in value.items()} for row in labels]
        if _is_record(next(iter(value.values())), named):
            return [{"id": key} | record for key, record in value.items()]
    wrappers = [value]
    for _ in range(_MAX_WRAPPERS):
        inside = [inner for wrapper in wrappers for inner in wrapper.values()]
        for inner in inside:
            if isinstance(inner, list) and inner and _is_record(inner[0], named):
                return inner
        wrappers = [inner for inner in inside if isinstance(inner, dict)]
    return None


def _is_record(value: object, named: Mapping[str, str]) -> bool:
    """Not {"reviews": [{...}]}, nor a feed with a description of itself and a list of items."""
    if not isinstance(value, dict):
        return False
    cells = flatten(value)
    fields = recognise(list(cells), named)
    lists = [name for name, cell in cells.items() if _lists_objects(cell)]
    if "items" in lists or "articles" in lists:
        return False
    return has_text(fields) and fields.get("text") not in lists


def _lists_objects(cell: object) -> bool:
    return isinstance(cell, list) and bool(cell) and isinstance(cell[0], dict)
