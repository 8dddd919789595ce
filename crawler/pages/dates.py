"""Dates as pages, feeds and spreadsheets write them, turned into an ISO day or a UTC timestamp."""

import re
from datetime import UTC, date, datetime, time
from functools import lru_cache

# Longer than any date with its weekday, time and zone spelled out and a byline beside it.
_MAX_DATE_LENGTH = 150
# Year 1 and the first day of Unix time are what software writes when it has no date.
_FIRST_YEAR = 1000
_NO_DATE = "1970-01-01"
# Seconds or milliseconds, from 1973 to 2065.
_UNIX_TIME = re.compile(r"(\d{9}|[12]\d{9})(?:\d{3}|\.\d+)?")


# The rows of a table share few days, and the general parser is slow.
@lru_cache(maxsize=8192)
def parse_published(text: str, *, day_first: bool | None = None) -> str | None:
    """None unless the text settles year, month and day. A time with no zone is taken as UTC.

    `day_first` says how to read 01/02/2024, which is otherwise None.
    """
    text = text.strip()
    if not text or len(text) > _MAX_DATE_LENGTH:
        return None
    if unix_time := _UNIX_TIME.fullmatch(text):
        return as_published(datetime.fromtimestamp(int(unix_time[1]), UTC))
    try:
        return as_published(datetime.fromisoformat(text))
    except ValueError:
        # Nearly all dates are ISO, and the general parser is slow to import.
        from crawler.pages.written_dates import read_written_date

        moment = read_written_date(text, day_first)
        return as_published(moment) if moment else None


def as_published(moment: date) -> str | None:
    """Midnight with no zone is a day whose time is unknown."""
    if moment.year < _FIRST_YEAR or moment.year == date.max.year:
        return None
    if not isinstance(moment, datetime) or (moment.tzinfo is None and moment.time() == time()):
        published = moment.isoformat()[:10]
    else:
        in_utc = moment.astimezone(UTC) if moment.tzinfo else moment
        published = f"{in_utc.isoformat()[:19]}Z"
    return None if published.startswith(_NO_DATE) else published
