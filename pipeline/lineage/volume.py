"""Articles counted by day, and the trend that the counts show."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from itertools import accumulate
from math import ceil, sqrt
from operator import itemgetter
from typing import NamedTuple

from pipeline.records.history import Trend

# More bars than this cannot be told apart in a chart.
MAX_BINS = 60
# "Lately" is the fewest last days that hold this share of the topic, or this many articles.
_RECENT_SHARE = 0.2
_RECENT_ARTICLES = 60
# The last day is usually still under way, so it never stands alone.
_MIN_RECENT_DAYS = 2
# The usual rate comes from a period this many times as long, just before.
_USUAL_PERIODS = 4
# A trend needs this many reports, seen or missed, and this multiple of the usual rate.
_MIN_TREND_REPORTS = 3
_GROWING_RATIO = 2
_FADING_RATIO = 3


class Bin(NamedTuple):
    first: str
    last: str


class Periods(NamedTuple):
    """The topic's recent days, and the days before them that say what is usual."""

    usual_since: str
    recent_since: str
    usual_days: int
    recent_days: int
    # The topic's recent articles for each of its usual ones.
    recent_ratio: float


def day_bins(days: Iterable[str]) -> list[Bin]:
    """Equal runs of days that cover the given ones. The last may be shorter."""
    ordered = sorted(days)
    if not ordered:
        return []
    first, last = (date.fromisoformat(day).toordinal() for day in (ordered[0], ordered[-1]))
    width = ceil((last - first + 1) / MAX_BINS)
    return [
        Bin(_day(start), _day(min(start + width - 1, last)))
        for start in range(first, last + 1, width)
    ]


def binned(volume: Mapping[str, int], bins: Sequence[Bin]) -> dict[str, int]:
    """The volume under the first day of each bin that has any."""
    days = sorted(volume)
    so_far = [0, *accumulate(map(volume.__getitem__, days))]
    touched = bins[bisect_left(bins, days[0], key=itemgetter(1)) :] if days else []
    counts, done = {}, 0
    for first, last in touched:
        start, done = done, bisect_right(days, last)
        if done > start:
            counts[first] = so_far[done] - so_far[start]
        if done == len(days):
            break
    return counts


def compared_periods(days: Sequence[str]) -> Periods | None:
    """From the sorted days of independent articles. None where they are too close for a trend.

    The clock plays no part, so the same articles always show the same trends.
    """
    if not days:
        return None
    wanted = min(ceil(len(days) * _RECENT_SHARE), _RECENT_ARTICLES)
    first, start, last = (date.fromisoformat(days[place]) for place in (0, -wanted, -1))
    recent_days = max((last - start).days + 1, _MIN_RECENT_DAYS)
    usual_days = min((last - first).days + 1 - recent_days, _USUAL_PERIODS * recent_days)
    if usual_days < 1:
        return None
    recent_since = _day(last.toordinal() - recent_days + 1)
    usual_since = _day(last.toordinal() - recent_days + 1 - usual_days)
    older = bisect_left(days, recent_since)
    ratio = (len(days) - older) / max(older - bisect_left(days, usual_since), 1)
    return Periods(usual_since, recent_since, usual_days, recent_days, ratio)


def trend_of(reports: Counter[str], periods: Periods | None) -> Trend:
    """From independent reports by day, so that copies of one text never make a surge."""
    if periods is None or not reports:
        return "steady"
    if min(reports) >= periods.recent_since:
        return "new"
    compared = [day for day in reports if day >= periods.usual_since]
    recent = sum(reports[day] for day in compared if day >= periods.recent_since)
    usual = sum(reports[day] for day in compared) - recent
    expected = usual * periods.recent_days / periods.usual_days
    # Chance alone moves a count by about its square root.
    if recent >= max(_MIN_TREND_REPORTS, _GROWING_RATIO * expected, expected + 2 * sqrt(expected)):
        return "growing"
    # An unfinished last day, or a lull in the whole topic, is not one view fading.
    least_expected = usual * min(
        (periods.recent_days - 1) / periods.usual_days, periods.recent_ratio
    )
    if least_expected >= max(_MIN_TREND_REPORTS, _FADING_RATIO * recent):
        return "fading"
    return "steady"


def _day(ordinal: int) -> str:
    return date.fromordinal(ordinal).isoformat()
