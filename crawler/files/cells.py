"""The values of cells as text and as dates."""

import json
import re
from datetime import date, datetime, timedelta

from crawler.files.contents import Row
from crawler.pages.dates import as_published, parse_published
from pipeline.errors import InputError

# What databases, R, pandas and Excel write for a missing value.
_NOTHING = frozenset(("", "-", "na", "n/a", "#n/a", "nan", "nat", "null", "none", "\\n"))
# A date that lost its format in a spreadsheet: days since this one, for 1954 to 2064.
_SERIAL_DAY = re.compile(r"[2-5]\d{4}(?:[.,]\d+)?")
_SERIAL_EPOCH = datetime.fromisoformat("1899-12-30")
_DAY_AND_MONTH = re.compile(r"(?<![\d/.-])(\d\d?)[-/.] ?(\d\d?)[-/.] ?\d\d")
_MONTHS_IN_YEAR = 12


def cell_text(value: object, separator: str | None = None) -> str:
    """A list of strings is joined by `separator`, if there is one."""
    if isinstance(value, str):
        # JSON can spell half of a character, which no encoder would take.
        return value if value.isascii() else value.encode(errors="replace").decode()
    if value is None or value != value:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, date):
        return value.isoformat()
    if separator and isinstance(value, list) and all(isinstance(part, str) for part in value):
        return cell_text(separator.join(value))
    if isinstance(value, list | dict | bool):
        return cell_text(json.dumps(value, ensure_ascii=False))
    return str(value)


def short_value(value: object) -> str:
    """For a date, name or link: trimmed, and empty where the cell only says that it is empty."""
    text = cell_text(value, ", ").strip()
    return "" if text.lower() in _NOTHING else text


def cell_date(text: str, day_first: bool | None) -> str | None:
    if _SERIAL_DAY.fullmatch(text):
        seconds = round(float(text.replace(",", ".")) * timedelta(days=1).total_seconds())
        return as_published(_SERIAL_EPOCH + timedelta(seconds=seconds))
    return parse_published(text, day_first=day_first)


def is_day_first(rows: list[Row], column: str) -> bool | None:
    """How the column writes 01/02/2024, going by its other dates. Raises where they cannot say."""
    orders = set()
    doubtful = None
    for line, cells in rows:
        text = short_value(cells.get(column))
        if found := _DAY_AND_MONTH.search(text):
            first, second = int(found[1]), int(found[2])
            if min(first, second) <= _MONTHS_IN_YEAR < max(first, second):
                orders.add(first > second)
            elif not doubtful and not parse_published(text) and cell_date(text, day_first=True):
                doubtful = f"line {line}: {text!r} could be day or month first"
    if len(orders) == 1:
        return orders.pop()
    if doubtful:
        raise InputError(f"{doubtful}: write dates as 2024-02-01, or pass --date-order dmy or mdy")
    return None
