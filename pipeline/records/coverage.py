"""What collection found, kept and lost, and why."""

from msgspec import Struct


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


class Coverage(Struct, frozen=True, kw_only=True):
    complete: bool = True
    collectors: list[Receipt] = []
