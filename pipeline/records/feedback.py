"""What readers have said about a topic's views."""

from typing import Literal

from msgspec import Struct

from pipeline.errors import InputError

ActionKind = Literal["vote", "click", "read", "rename", "merge", "hide", "pin"]

MAX_LABEL_LENGTH = 200


class Action(Struct, frozen=True, omit_defaults=True):
    kind: ActionKind
    view: str
    # A rename's new label.
    label: str | None = None
    # The view that a merge joins this one to.
    into: str | None = None
    # 1 or -1 for a vote, a count of clicks, or seconds of reading.
    amount: int = 1

    def __post_init__(self) -> None:
        if self.kind in ("click", "read"):
            if self.amount < 1:
                raise InputError("clicks and seconds of reading are counted from 1")
        elif self.amount not in (1, -1):
            raise InputError(f"the amount of a {self.kind} is 1, or for a vote down -1")
        if self.kind == "rename" and not 0 < len((self.label or "").strip()) <= MAX_LABEL_LENGTH:
            raise InputError(f"a label has 1 to {MAX_LABEL_LENGTH} characters")
        if self.kind == "merge" and not self.into:
            raise InputError("a merge must name the view to merge into")
        if (self.label and self.kind != "rename") or (self.into and self.kind != "merge"):
            raise InputError("only a rename has a label, and only a merge has a view to merge into")


class Entry(Struct, frozen=True, kw_only=True):
    """An action as it was recorded. Undoing it removes the entry."""

    id: str
    time: str
    action: Action


class Ledger(Struct, frozen=True, kw_only=True):
    entries: list[Entry] = []
    # How many ids were ever given out, so that a repeated undo cannot hit a later entry.
    issued: int = 0


class Lineup(Struct, frozen=True, kw_only=True):
    """A report's views before feedback."""

    # Ids in the order that the analysis ranked them.
    order: list[str] = []
    # From each view that the analysis has since merged away to the one that holds it now.
    successors: dict[str, str] = {}


class Placement(Struct, frozen=True, kw_only=True):
    """What feedback makes of one view."""

    id: str
    rank: int
    label: str | None
    votes: int
    pinned: bool
    hidden: bool
    merged: tuple[str, ...]

    @property
    def parts(self) -> tuple[str, ...]:
        return self.id, *self.merged
