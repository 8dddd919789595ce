"""What collection found, kept and lost, and why."""

from typing import Literal

from msgspec import Struct

# What became of something that a collector found. A report splits "kept" into folded and analysed.
Outcome = Literal[
    "pending", "blocked", "failed", "not_article", "undated", "out_of_window", "off_topic", "kept"
]
ReportedOutcome = Outcome | Literal["folded", "analysed"]


class Gap(Struct, frozen=True, kw_only=True):
    """Days, inclusive, that a collector could not cover in full."""

    since: str | None
    until: str | None
    reason: str


class Receipt(Struct, frozen=True, kw_only=True):
    """One collector's counts. `found` is the sum of the others."""

    name: str
    found: int = 0
    blocked: int = 0
    failed: int = 0
    not_article: int = 0
    undated: int = 0
    out_of_window: int = 0
    off_topic: int = 0
    pending: int = 0
    folded: int = 0
    analysed: int = 0
    # Whether it answered and reaches the window. Without that, no articles is not "no news".
    covered: bool = True
    error: str | None = None
    gaps: list[Gap] = []
    # Remarks that leave the coverage complete, such as the lines of a file's empty rows.
    notes: list[str] = []


class Coverage(Struct, frozen=True, kw_only=True):
    complete: bool = True
    collectors: list[Receipt] = []


class Fate(Struct, frozen=True, kw_only=True):
    """What became of one article in one topic, and why."""

    topic: str
    collector: str
    url: str | None
    outcome: ReportedOutcome
    reason: str
    article: str | None
    published: str | None
    date_origin: str | None
    # When the outcome was recorded, in UTC.
    time: str


class CrawlProgress(Struct, frozen=True, kw_only=True):
    """How far the topic's latest collection has come."""

    found: int = 0
    pending: int = 0
    kept: int = 0
    # What it is waiting for, such as a host that asked for a pause.
    waiting: str | None = None


class SourceHealth(Struct, frozen=True, kw_only=True):
    topic: str
    collector: str
    last_success: str | None
    # Runs in a row that ended in an error.
    failures: int
    error: str | None
