"""How the leading views are spread over time and over outlets."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from msgspec import Struct

from pipeline.lineage.volume import Bin, binned
from pipeline.records.view import View

# More rows than this cannot be compared at a glance.
CHARTED_VIEWS = 10
# A peak runs on while its neighbours are at least this share of its height.
_PEAK_SHOULDER = 0.5
# It stands out when its bins are on average this many times as high as the rest.
_PEAK_RATIO = 1.5


class Series(Struct, frozen=True):
    view: str
    label: str
    articles: list[int]


class Volume(Struct, frozen=True, kw_only=True):
    """Articles, copies included, in each bin of days."""

    bins: list[Bin]
    articles: list[int]
    views: list[Series]
    # The busiest days. None where no days stand out.
    peak: Bin | None


class OutletTable(Struct, frozen=True, kw_only=True):
    """Articles from each leading outlet."""

    outlets: list[str]
    articles: list[int]
    views: list[Series]


def volume_by_view(bins: list[Bin], volume: Mapping[str, int], views: Sequence[View]) -> Volume:
    def counts(by_day: Mapping[str, int]) -> list[int]:
        by_bin = binned(by_day, bins)
        return [by_bin.get(first, 0) for first, _ in bins]

    articles = counts(volume)
    series = [Series(view.id, view.label, counts(view.history.volume)) for view in views]
    return Volume(bins=bins, articles=articles, views=series, peak=_peak(bins, articles))


def outlets_by_view(outlets: Mapping[str, int], views: Sequence[View]) -> OutletTable:
    series = [
        Series(view.id, view.label, [view.history.by_outlet.get(name, 0) for name in outlets])
        for view in views
    ]
    return OutletTable(outlets=list(outlets), articles=list(outlets.values()), views=series)


def _peak(bins: list[Bin], articles: list[int]) -> Bin | None:
    if not articles:
        return None
    first = last = articles.index(max(articles))
    shoulder = articles[first] * _PEAK_SHOULDER
    while first > 0 and articles[first - 1] >= shoulder:
        first -= 1
    while last + 1 < len(articles) and articles[last + 1] >= shoulder:
        last += 1
    rest = articles[:first] + articles[last + 1 :]
    stands_out = rest and fmean(articles[first : last + 1]) >= _PEAK_RATIO * fmean(rest)
    return Bin(bins[first].first, bins[last].last) if stands_out else None
