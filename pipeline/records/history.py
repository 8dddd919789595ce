"""What is known of a view or story across reports."""

from datetime import UTC, datetime
from typing import Literal

from msgspec import Struct

Trend = Literal["new", "growing", "steady", "fading"]
ChangeKind = Literal["new", "growing", "fading", "merged", "split"]


class Milestone(Struct, frozen=True, kw_only=True):
    time: str
    kind: ChangeKind
    # The ids that it merged with or split from.
    others: list[str] = []


class History(Struct, frozen=True, kw_only=True):
    # When its earliest article was published, and by which outlet.
    first_seen: str | None = None
    first_source: str | None = None
    trend: Trend = "steady"
    # Articles on each ISO day, copies included.
    volume: dict[str, int] = {}
    # For a view, its articles from each of the topic's leading outlets.
    by_outlet: dict[str, int] = {}
    milestones: list[Milestone] = []


def timestamp(moment: datetime) -> str:
    """In UTC and to the second, so that timestamps sort as text."""
    return moment.astimezone(UTC).replace(tzinfo=None).isoformat(timespec="seconds") + "Z"
