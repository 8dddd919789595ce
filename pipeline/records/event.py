"""What changed between reports, and what the world is told about it."""

from typing import Literal

from msgspec import Struct, convert, json

from pipeline.records.history import ChangeKind
from pipeline.records.quote import Quote

Subject = Literal["view", "story"]
EventType = Literal[
    "report.published",
    "view.new",
    "view.growing",
    "view.fading",
    "view.merged",
    "view.split",
    "collector.failing",
]


class Change(Struct, frozen=True, kw_only=True):
    id: str
    time: str
    subject: Subject
    kind: ChangeKind
    subject_id: str
    label: str
    reports: int
    outlets: int
    first_seen: str | None
    first_source: str | None
    # The ids that it merged into or split from.
    others: list[str] = []
    # Looked up when the change is read, so that a removed article is quoted nowhere.
    quote: Quote | None = None


class ViewData(Struct, frozen=True, kw_only=True):
    view: str
    label: str
    reports: int
    outlets: int
    first_seen: str | None
    first_source: str | None
    others: list[str]


class ReportData(Struct, frozen=True, kw_only=True):
    revision: int
    articles: int
    views: int
    complete: bool


class CollectorData(Struct, frozen=True, kw_only=True):
    collector: str
    failures: int
    error: str


class Event(Struct, frozen=True, kw_only=True):
    id: str
    type: EventType
    topic: str
    time: str
    data: ViewData | ReportData | CollectorData


def decode_event(body: bytes) -> Event:
    """The first word of the type says what the data is."""
    fields = json.decode(body)
    kinds = {"view": ViewData, "report": ReportData, "collector": CollectorData}
    data = convert(fields.pop("data"), kinds[fields["type"].partition(".")[0]])
    return Event(**fields, data=data)
