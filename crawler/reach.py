"""Arithmetic on the stretches of time that a collector has looked through."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from pipeline.records.coverage import Gap
from pipeline.records.window import Days
from store.crawl_state import Span

# Stands for a window with no first day. Far enough from year 1 to be moved between time zones.
BEGINNING = datetime(1000, 1, 1, tzinfo=UTC)
INSTANT = timedelta(microseconds=1)


def window_span(days: Days | None, now: datetime) -> Span:
    """The part of the window that has happened. It is empty for a window in the future."""
    start = max(days.start, BEGINNING) if days and days.start else BEGINNING
    end = min(days.end, now) + INSTANT if days and days.end else now + INSTANT
    return Span(start, max(start, end))


def moment_of(published: str, timezone: str = "UTC") -> datetime:
    """A bare day starts at its midnight in the time zone."""
    moment = datetime.fromisoformat(published)
    return moment.replace(tzinfo=moment.tzinfo or ZoneInfo(timezone))


def merged(spans: Iterable[Span]) -> list[Span]:
    joined: list[Span] = []
    for span in sorted(spans):
        if joined and span.start <= joined[-1].end:
            joined[-1] = Span(joined[-1].start, max(joined[-1].end, span.end))
        else:
            joined.append(span)
    return joined


def within(limits: Span, spans: Iterable[Span]) -> list[Span]:
    clipped = (Span(max(span.start, limits.start), min(span.end, limits.end)) for span in spans)
    return merged(span for span in clipped if span.start < span.end)


def missing(wanted: Span, spans: Iterable[Span]) -> list[Span]:
    """The parts of `wanted` that no span holds, oldest first."""
    holes, start = [], wanted.start
    for span in within(wanted, spans):
        holes.append(Span(start, span.start))
        start = span.end
    return within(wanted, [*holes, Span(start, wanted.end)])


def as_gap(span: Span, timezone: str, reason: str) -> Gap:
    first, last = (each.astimezone(ZoneInfo(timezone)) for each in (span.start, span.end - INSTANT))
    since = None if span.start <= BEGINNING else first.date().isoformat()
    return Gap(since=since, until=last.date().isoformat(), reason=reason)
