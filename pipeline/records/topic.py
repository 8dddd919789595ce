"""A named query with a date window, collectors and a schedule."""

import re
import unicodedata
from datetime import datetime
from typing import Literal
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from msgspec import Struct

from pipeline.errors import InputError
from pipeline.records.article import Article
from pipeline.records.columns import FileOptions
from pipeline.records.method import Method
from pipeline.records.window import Days, Window, parse_duration

CollectorKind = Literal["feed", "site", "url", "urls", "opml", "file", "source", "upload"]
DateFault = Literal["undated", "out_of_window"]

MAX_NAME_LENGTH = 64
_SEARCH_WINDOW = Window(last="7d")


class Collector(Struct, frozen=True, omit_defaults=True):
    """Where articles are looked for. The target is a URL, an absolute path or a source's name."""

    kind: CollectorKind
    target: str
    # Typed by the operator on the command line or in a topic file, so its host may be private.
    trusted: bool = False

    def __post_init__(self) -> None:
        if self.kind in ("feed", "site", "url") and not is_web_url(self.target):
            raise InputError(f"a {self.kind} must be an http or https URL, not {self.target!r}")


class Topic(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str
    query: str = ""
    window: Window = Window()
    # With none, GDELT and the built-in feeds are asked.
    collectors: tuple[Collector, ...] = ()
    method: Method = Method()
    files: FileOptions = FileOptions()
    # An interval such as "1h", a cron line, or nothing.
    schedule: str | None = None
    timezone: str = "UTC"
    paused: bool = False
    # A duration after which articles are deleted. Unset, they are kept.
    retention: str | None = None

    def __post_init__(self) -> None:
        if not re.fullmatch(rf"[a-z0-9-]{{1,{MAX_NAME_LENGTH}}}", self.name):
            raise InputError(
                f"{self.name!r} is not a topic name: use up to {MAX_NAME_LENGTH} of a-z, 0-9 and -"
            )
        try:
            ZoneInfo(self.timezone)
        except (KeyError, ValueError, OSError) as error:
            raise InputError(f"{self.timezone!r} is not a time zone like Europe/Paris") from error
        if self.retention is not None:
            parse_duration(self.retention)

    def days(self, now: datetime, *, supplied: bool = False) -> Days | None:
        """With no window, searches cover the last week and supplied articles are taken whole."""
        days = self.window.days(now, self.timezone)
        return days if days or supplied else _SEARCH_WINDOW.days(now, self.timezone)

    def date_fault(self, article: Article, now: datetime) -> DateFault | None:
        """Why the article's date keeps it out of the topic, if it does."""
        days = self.days(now, supplied=article.supplied)
        if days is None:
            return None
        if article.published is None:
            return None if self.window.include_undated else "undated"
        return None if days.holds(article.published) else "out_of_window"


def is_web_url(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def slug(text: str) -> str:
    """A topic name made from a query or file name. Empty where it has no Latin letter or digit."""
    plain = unicodedata.normalize("NFKD", text.casefold()).encode("ascii", "ignore").decode()
    return re.sub(r"[^a-z0-9]+", "-", plain)[:MAX_NAME_LENGTH].strip("-")
