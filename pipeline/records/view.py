"""Sentences from across the articles that address one issue."""

from typing import Literal

from msgspec import Struct

from pipeline.records.history import History
from pipeline.records.quote import Quote, Span, Tone

ViewTone = Literal["positive", "negative", "neutral", "mixed"]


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
    sentences: list[Span] = []
    history: History = History()
    # Readers' feedback.
    votes: float = 0.0
    pinned: bool = False
    hidden: bool = False
    renamed_from: str | None = None
    merged: list[str] = []
