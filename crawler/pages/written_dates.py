"""Dates that are not ISO: month names in several languages, and numbers in either order."""

import re
from datetime import datetime
from typing import ClassVar

from dateutil import parser

# English, German, French, Spanish, Italian, Portuguese, Dutch, Polish and Russian.
_MONTHS = (
    "jan january januar jänner janvier janv enero ene gennaio janeiro januari stycznia января",
    "feb february februar février févr fév febrero febbraio fevereiro fev februari lutego февраля",
    "mar march märz mär mrz mars marzo março maart mrt marca марта",
    "apr april avril avr abril abr aprile kwietnia апреля",
    "may mai mayo maggio maio mei maja мая",
    "jun june juni juin junio giugno junho czerwca июня",
    "jul july juli juillet juil julio luglio julho lipca июля",
    "aug august août agosto augustus sierpnia августа",
    "sep sept september septembre septiembre settembre setembro września сентября",
    "oct october oktober okt octobre octubre ottobre outubro października октября",
    "nov november novembre noviembre novembro listopada ноября",
    "dec december dezember dez décembre déc diciembre dic dicembre dezembro grudnia декабря",
)
_ZONE_HOURS = {
    "UT": 0,
    "UTC": 0,
    "GMT": 0,
    "Z": 0,
    "BST": 1,
    "CET": 1,
    "CEST": 2,
    "MEZ": 1,
    "MESZ": 2,
    "EST": -5,
    "EDT": -4,
    "CST": -6,
    "CDT": -5,
    "MST": -7,
    "MDT": -6,
    "PST": -8,
    "PDT": -7,
    "EET": 2,
    "EEST": 3,
    "MSK": 3,
    "JST": 9,
    "KST": 9,
    "AEST": 10,
    "AEDT": 11,
}
_MONTH = "|".join(sorted(" ".join(_MONTHS).split(), key=len, reverse=True))
_DAY = r"\d\d?(?:st|nd|rd|th|er|º)?"
_DATE = re.compile(
    rf"""(?<![\d/.])(?:
          (?P<year_first>\d{{4}}\s?[-/.年년]\s?\d\d?\s?[-/.月월]\s?\d\d?)
        | (?P<numbers>(?P<first>\d\d?)[-/.]\ ?(?P<second>\d\d?)[-/.]\ ?(?:\d{{4}}|\d\d))
        | (?P<day>{_DAY})[-./\s]*(?:(?:of|de)\s)?(?P<month>{_MONTH})[-.,/\s]*(?:del?\s)?
          (?P<year>\d{{4}}|\d\d(?!:))
        | \b(?P<month_first>(?:{_MONTH})[-.\s]+{_DAY})[-,\s]+(?P<last_year>\d{{4}})
        )(?!\d)""",
    re.VERBOSE | re.IGNORECASE,
)
# The form of `date` and of Twitter, with the year after the time.
_YEAR_LAST = re.compile(r"^\w{3} (\w{3} +\d\d?) (\d\d:\d\d:\d\d(?: \S+)?) (\d{4})$")
_TIME = re.compile(
    r"""(?:T|[\s,|@–-]+(?:at\s|um\s|à\s)?)
        (?P<clock>(?:[01]?\d|2[0-3]):[0-5]\d(?::[0-5]\d?)?)(?:\.\d+)?\s*(?P<half>[ap](?=\.?m\b))?(?:\.?m\.?)?\s*
        (?:(?:GMT|UTC)?\s?(?P<offset>[-+][01]\d(?::?[0-5]\d)?)|(?P<zone>(?-i:[A-Z]{1,4}))\b)?""",
    re.VERBOSE | re.IGNORECASE,
)
_MONTHS_IN_YEAR = _HOURS_ON_DIAL = 12


class _Names(parser.parserinfo):  # type: ignore[misc]
    MONTHS: ClassVar = [tuple(names.split()) for names in _MONTHS]
    JUMP: ClassVar = [*parser.parserinfo.JUMP, "er", "º"]


_PARSER = parser.parser(_Names())


def read_written_date(text: str, day_first: bool | None) -> datetime | None:
    """The first whole date in the text, with the time that follows it."""
    text = _YEAR_LAST.sub(r"\1 \3 \2", text)
    found = _DATE.search(text)
    if not found:
        return None
    if found["numbers"]:
        day_first = _is_day_first(found, day_first)
        if day_first is None:
            return None
    try:
        day: datetime = _PARSER.parse(
            _plain_day(found), dayfirst=bool(found["day"] or (found["numbers"] and day_first))
        )
        clock = _TIME.match(text, found.end())
        return _PARSER.parse(_plain_time(clock), default=day) if clock else day
    except (ValueError, OverflowError):
        return None


def _is_day_first(found: re.Match[str], stated: bool | None) -> bool | None:
    first, second = int(found["first"]), int(found["second"])
    if first == second or max(first, second) > _MONTHS_IN_YEAR:
        return first >= second
    # No country writes the month first with dots.
    return True if stated is None and "." in found["numbers"] else stated


def _plain_day(found: re.Match[str]) -> str:
    if found["day"]:
        return f"{found['day']} {found['month']} {found['year']}"
    if found["month_first"]:
        return f"{found['month_first'].replace('.', ' ')} {found['last_year']}"
    return "/".join(re.findall(r"\d+", found.group()))


def _plain_time(clock: re.Match[str]) -> str:
    is_twelve_hour = clock["half"] and int(clock["clock"].partition(":")[0]) <= _HOURS_ON_DIAL
    half = f"{clock['half']}m" if is_twelve_hour else ""
    hours = _ZONE_HOURS.get(clock["zone"])
    offset = clock["offset"] or ("" if hours is None else f"{hours:+03}00")
    return f"{clock['clock']} {half} {offset}"
