"""Sentences from across the articles that address one issue."""

from typing import Literal

from msgspec import Struct

from pipeline.records.history import History
from pipeline.records.quote import Quote, Span, Tone

ViewTone = Literal["positive", "negative", "neutral", "mixed"]

# A view leans when this share of its sentences takes a side, and is mixed when the smaller side
# has this share of those.
LEANING_SHARE = 0.4
MIXED_SHARE = 0.25


class Member(Span, frozen=True, gc=False, omit_defaults=True):
    """A sentence of a view."""

    tone: Tone = "neutral"


class View(Struct, frozen=True, kw_only=True):
    id: str
    rank: int
    label: str
    cohesion: float
    tone: ViewTone
    # How many of its sentences have each tone.
    tones: dict[Tone, int]
    # Independent articles, and the sources that carried them, copies included.
    reports: int
    outlets: int
    # The fraction of independent articles that raise it, and their mean rating.
    share: float
    mean_rating: float | None = None
    quotes: list[Quote]
    sentences: list[Member] = []
    history: History = History()
    # Readers' feedback.
    votes: float = 0.0
    pinned: bool = False
    hidden: bool = False
    renamed_from: str | None = None
    merged: list[str] = []


def view_tone(tones: dict[Tone, int]) -> ViewTone:
    praise, complaint = tones.get("positive", 0), tones.get("negative", 0)
    if praise + complaint <= LEANING_SHARE * sum(tones.values()):
        return "neutral"
    if min(praise, complaint) >= MIXED_SHARE * (praise + complaint):
        return "mixed"
    return "positive" if praise > complaint else "negative"
