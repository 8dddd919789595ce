"""Moments in the past, as people name them: friday, yesterday, 12h, 2024-03-01."""

import re
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from pipeline.errors import InputError
from pipeline.records.window import parse_duration

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_DAYS_BACK = {"today": 0, "yesterday": 1}
_DURATION = re.compile(
    r"(?:(?:last )?(?P<count>[0-9]+) ?|an? |last )"
    r"(?P<unit>[smhdw]|(?:sec|second|min|minute|hr|hour|day|week)s?)(?: ago)?"
)


def parse_since(text: str, now: datetime, timezone: str = "UTC") -> datetime:
    """A day means its start in the time zone. On a Friday, `friday` is a week ago."""
    zone = ZoneInfo(timezone)
    words = " ".join(text.lower().split())
    today = now.astimezone(zone).date()
    if day := _named_day(words, today):
        return datetime.combine(day, time.min, zone).astimezone(UTC)
    if duration := _DURATION.fullmatch(words):
        return now - parse_duration((duration["count"] or "1") + duration["unit"][0])
    try:
        moment = datetime.fromisoformat(words.upper())
        return moment.replace(tzinfo=moment.tzinfo or zone).astimezone(UTC)
    except (ValueError, OverflowError) as error:
        raise InputError(
            f"{text!r} is not a time such as friday, yesterday, 12h, 2024-03-01 or 2024-03-01T09:00"
        ) from error


def _named_day(words: str, today: date) -> date | None:
    if words in _DAYS_BACK:
        return today - timedelta(days=_DAYS_BACK[words])
    name = words.removeprefix("last ")
    for number, weekday in enumerate(_WEEKDAYS):
        if len(name) >= 3 and weekday.startswith(name):
            return today - timedelta(days=(today.weekday() - number) % 7 or 7)
    return None
