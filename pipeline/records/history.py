"""What is known of a view or story across reports."""

from typing import Literal

from msgspec import Struct

Trend = Literal["new", "growing", "steady", "fading"]


class History(Struct, frozen=True, kw_only=True):
    first_seen: str | None = None
    first_source: str | None = None
    trend: Trend = "steady"
    # Articles on each ISO day, copies included.
    volume: dict[str, int] = {}
