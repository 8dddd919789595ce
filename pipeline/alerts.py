"""Which changes become events, and which events are worth interrupting someone for."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import datetime

from msgspec.structs import replace

from pipeline.lineage.momentum import ENOUGH_REPORTS
from pipeline.records.coverage import Coverage
from pipeline.records.event import Change, CollectorData, Event, EventType, ReportData, ViewData
from pipeline.records.feedback import Placement
from pipeline.records.history import ChangeKind, timestamp
from pipeline.records.report import Report
from pipeline.urls import content_id, public_url

ALERT_TYPES: tuple[EventType, ...] = ("view.new", "view.growing", "collector.failing")
# One failure is weather. This many runs in a row is a source that needs attention.
FAILURES_FOR_ALERT = 3
# Of one type from one report. The best supported are sent, and `changes` lists them all.
MAX_EVENTS_OF_A_TYPE = 5

_VIEW_EVENTS: dict[ChangeKind, EventType] = {
    "new": "view.new",
    "growing": "view.growing",
    "fading": "view.fading",
    "merged": "view.merged",
    "split": "view.split",
}
_URL = re.compile(r"[a-z][a-z0-9+.-]{0,20}://\S+", re.IGNORECASE)


def report_event(
    topic: str, report: Report, placements: Sequence[Placement], now: datetime
) -> Event:
    data = ReportData(
        revision=report.revision,
        articles=report.totals.articles,
        views=sum(not shown.hidden for shown in placements),
        complete=report.coverage.complete,
    )
    time = timestamp(now)
    event_id = content_id(topic, str(report.revision), time)
    return Event(id=event_id, type="report.published", topic=topic, time=time, data=data)


def view_events(
    topic: str, changes: Sequence[Change], placements: Sequence[Placement]
) -> list[Event]:
    """Under the names that readers gave, and never for a view that they hid."""
    placed = {view: shown for shown in placements for view in shown.parts}
    counts = Counter[ChangeKind]()
    events = []
    for change in sorted(changes, key=lambda change: -change.reports):
        shown = placed.get(change.subject_id)
        if change.subject != "view" or change.reports < ENOUGH_REPORTS or (shown and shown.hidden):
            continue
        counts[change.kind] += 1
        if counts[change.kind] <= MAX_EVENTS_OF_A_TYPE:
            events.append(_view_event(topic, change, (shown and shown.label) or change.label))
    return events


def failure_event(
    topic: str, key: str, collector: str, failures: int, error: str | None, now: datetime
) -> Event:
    """`key` tells apart collectors whose public names are the same."""
    data = CollectorData(collector=collector, failures=failures, error=without_secrets(error or ""))
    time = timestamp(now)
    event_id = content_id(topic, key, time)
    return Event(id=event_id, type="collector.failing", topic=topic, time=time, data=data)


def without_secrets(text: str) -> str:
    """Cuts the credentials and query string from every URL in the text."""
    return _URL.sub(lambda url: public_url(url[0]), text)


def public_coverage(coverage: Coverage) -> Coverage:
    receipts = [
        replace(
            receipt,
            name=without_secrets(receipt.name),
            error=receipt.error and without_secrets(receipt.error),
            gaps=[replace(gap, reason=without_secrets(gap.reason)) for gap in receipt.gaps],
        )
        for receipt in coverage.collectors
    ]
    return replace(coverage, collectors=receipts)


def _view_event(topic: str, change: Change, label: str) -> Event:
    data = ViewData(
        view=change.subject_id,
        label=label,
        reports=change.reports,
        outlets=change.outlets,
        first_seen=change.first_seen,
        first_source=change.first_source,
        others=change.others,
    )
    kind = _VIEW_EVENTS[change.kind]
    return Event(id=change.id, type=kind, topic=topic, time=change.time, data=data)
