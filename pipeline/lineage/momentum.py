"""When a view or story is news: on arriving, on surging and on fading."""

from datetime import datetime, timedelta

from pipeline.records.history import ChangeKind, Trend, timestamp
from pipeline.records.lineage import Momentum, Trace

# Two reports may be a coincidence or an unfolded copy. This many make a view worth an alert.
ENOUGH_REPORTS = 3
# Doubling from a handful is common, so a surge also adds at least this many reports.
_SURGE_REPORTS = 4
# A trend that hovers at its threshold is announced once in this long.
_QUIET_TIME = timedelta(days=1)


def advance(
    before: Trace | None, reports: int, arrived: int, trend: Trend, now: datetime
) -> tuple[Momentum, ChangeKind | None]:
    """`arrived` counts its reports that the topic did not have last time.

    Only arrivals make anything new or growing: old sentences grouped another way are not news.
    """
    momentum = before.momentum if before else Momentum()
    gained = momentum.gained + arrived
    marked = Momentum(announced=True, reports_at_mark=reports)
    if before is None or (arrived and not momentum.announced):
        is_fresh = 2 * gained >= reports
        if not is_fresh:
            return marked, None
        if reports >= ENOUGH_REPORTS:
            return marked, "new"
        return Momentum(gained=gained), None if before else "new"
    if not momentum.announced:
        return momentum, None
    has_doubled = gained >= max(momentum.reports_at_mark, _SURGE_REPORTS)
    # Against the days before it existed, any new view would seem to grow.
    has_turned = before.history.trend != "new" and _turns(before, "growing", trend, now)
    if arrived and (has_doubled or has_turned):
        return marked, "growing"
    if _turns(before, "fading", trend, now):
        return marked, "fading"
    if trend in ("new", "growing"):
        return Momentum(
            announced=True, reports_at_mark=momentum.reports_at_mark, gained=gained
        ), None
    # While the rate is usual the mark follows along, so slow gains never add up to a surge.
    return marked, None


def _turns(before: Trace, kind: ChangeKind, trend: Trend, now: datetime) -> bool:
    lately = timestamp(now - _QUIET_TIME)
    said = any(past.kind == kind and past.time > lately for past in before.history.milestones)
    return trend == kind and before.history.trend != kind and not said
