"""The views paper's table 5, for the user's own articles."""

from msgspec import Struct


class SweepRow(Struct, frozen=True, kw_only=True):
    top_sentences: int
    mean_cohesion: float
    median_cohesion: float
    views: int
    outliers: int
    chosen: bool = False
