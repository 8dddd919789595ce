"""When a view or story is news: on arriving, on surging and on fading.

Only arrivals make anything new or growing: old sentences grouped another way are not news.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta
from typing import NamedTuple

from pipeline.records.history import ChangeKind, Trend, timestamp
from pipeline.records.lineage import Momentum, Trace
from pipeline.records.quote import Span

# Two reports may be a coincidence or an unfolded copy. This many make a view worth an alert.
ENOUGH_REPORTS = 3
# A view is new when this share of its sentences is. A few old ones stray into any view.
_FRESH_SHARE = 2 / 3
# A report counts towards news when this share of its text is in the view. Any long article
# touches many views in passing.
_DWELLING_SHARE = 0.08
# An issue may take several refreshes to form a view, so articles count as fresh while they are
# among this share of the topic, or this many, that came last.
_LATEST_SHARE = 0.2
_LATEST_ARTICLES = 30
# One report can tip a trend, and doubling from a handful is common. A surge adds this many.
_SURGE_REPORTS = 4
# A trend that hovers at its threshold is announced once in this long.
_QUIET_TIME = timedelta(days=1)


class Standing(NamedTuple):
    """A view or story in the report with this number."""

    number: int
    reports: int
    trend: Trend
    # Its members, and the fresh reports that dwell on it, by the report in which they arrived.
    members: Counter[int]
    dwelling: Counter[int]

    def settled(self) -> Momentum:
        """With nothing left to announce."""
        return Momentum(
            mark=self.number,
            announced=True,
            reports_at_mark=self.reports,
            surging=self.trend in ("new", "growing"),
        )


def last_old_report(arrivals: Iterable[int], number: int) -> int:
    """Articles that arrived after this report are fresh. Those of a topic's first never are."""
    counts = Counter(arrivals)
    room = max(counts.total() * _LATEST_SHARE, _LATEST_ARTICLES) - counts[number]
    for earlier in sorted(counts.keys() - {number}, reverse=True):
        room -= counts[earlier]
        if room < 0:
            return earlier
    return 1


def dwelling_on(spans: Iterable[Span], texts: Mapping[str, str]) -> list[str]:
    """Those of the given articles that say more on a view than a word in passing."""
    lengths = Counter[str]()
    for span in spans:
        if span.article in texts:
            lengths[span.article] += span.end - span.start
    return [one for one, length in lengths.items() if length >= _DWELLING_SHARE * len(texts[one])]


def is_fresh(members: Counter[int], mark: int) -> bool:
    return _since(members, mark) >= _FRESH_SHARE * members.total()


def emerge(standing: Standing, mark: int, *, first: bool) -> tuple[Momentum, ChangeKind | None]:
    """For one not yet announced. A small one is listed when it is first seen, and told again."""
    if not is_fresh(standing.members, mark):
        return standing.settled(), None
    if _since(standing.dwelling, mark) >= ENOUGH_REPORTS:
        return standing.settled(), "new"
    is_small = standing.reports < ENOUGH_REPORTS
    return Momentum(mark=mark), "new" if first and is_small else None


def advance(before: Trace, standing: Standing, now: datetime) -> tuple[Momentum, ChangeKind | None]:
    momentum, trend = before.momentum, standing.trend
    gained = _since(standing.dwelling, momentum.mark)
    has_doubled = gained >= momentum.reports_at_mark
    has_turned = trend == "growing" and not momentum.surging and not _said(before, "growing", now)
    has_arrivals = standing.number in standing.dwelling
    if has_arrivals and gained >= _SURGE_REPORTS and (has_doubled or has_turned):
        return standing.settled(), "growing"
    if trend in ("new", "growing"):
        return momentum, None
    was_fading = before.history.trend == "fading" or _said(before, "fading", now)
    # While the rate is usual the mark follows along, so slow gains never add up to a surge.
    return standing.settled(), "fading" if trend == "fading" and not was_fading else None


def _since(arrivals: Counter[int], mark: int) -> int:
    return sum(count for report, count in arrivals.items() if report > mark)


def _said(before: Trace, kind: ChangeKind, now: datetime) -> bool:
    lately = timestamp(now - _QUIET_TIME)
    return any(past.kind == kind and past.time > lately for past in before.history.milestones)
