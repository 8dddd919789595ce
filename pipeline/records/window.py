"""The days that a topic covers."""

import re
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from msgspec import Struct

from pipeline.errors import InputError

_UNIT_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 604_800}
_LONGEST_DURATION = timedelta(days=36_500)


def parse_duration(text: str) -> timedelta:
    match = re.fullmatch(r"([0-9]{1,9}) ?([smhdw])", text.strip().lower())
    seconds = int(match[1]) * _UNIT_SECONDS[match[2]] if match else 0
    if not 0 < seconds <= _LONGEST_DURATION.total_seconds():
        raise InputError(f"{text!r} is not a duration such as 30m, 12h, 7d or 2w")
    return timedelta(seconds=seconds)


def parse_day(text: str) -> date:
    try:
        return date.fromisoformat(text.strip())
    except ValueError as error:
        raise InputError(f"{text!r} is not a real day in the form YYYY-MM-DD") from error


class Days(Struct, frozen=True):
    """Inclusive days in a time zone. Either end may be open."""

    since: date | None
    until: date | None
    timezone: str = "UTC"

    @property
    def start(self) -> datetime | None:
        """The first instant, in UTC."""
        return self._in_utc(self.since, time.min) if self.since else None

    @property
    def end(self) -> datetime | None:
        """The last instant, in UTC."""
        return self._in_utc(self.until, time.max) if self.until else None

    def holds(self, published: str) -> bool:
        """A bare day is taken as written; a timestamp is moved into the time zone."""
        moment = datetime.fromisoformat(published)
        day = (moment.astimezone(ZoneInfo(self.timezone)) if moment.tzinfo else moment).date()
        return (self.since or date.min) <= day <= (self.until or date.max)

    def _in_utc(self, day: date, clock: time) -> datetime:
        return datetime.combine(day, clock, ZoneInfo(self.timezone)).astimezone(UTC)


class Window(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Fixed days, a rolling duration such as "7d", or nothing."""

    since: date | None = None
    until: date | None = None
    last: str | None = None
    include_undated: bool = False

    def __post_init__(self) -> None:
        if self.last is not None:
            parse_duration(self.last)
            if self.since or self.until:
                raise InputError("a window is either --last or --since and --until, not both")
        if self.since and self.until and self.since > self.until:
            raise InputError(f"the window is reversed: {self.since} is after {self.until}")

    def days(self, now: datetime, timezone: str) -> Days | None:
        if self.last:
            zone = ZoneInfo(timezone)
            first = (now - parse_duration(self.last)).astimezone(zone)
            return Days(first.date(), now.astimezone(zone).date(), timezone)
        return Days(self.since, self.until, timezone) if self.since or self.until else None
