"""When, where and how much a set of articles was published."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pipeline.lineage.volume import compared_periods, trend_of
from pipeline.records.history import History
from pipeline.records.report import ListedArticle

# The columns of the table of outlets by view.
LEADING_OUTLETS = 12


class Support(NamedTuple):
    """What stands behind a view or cluster."""

    originals: set[str]
    outlets: int
    first_article: str | None
    history: History


class Listing:
    """A report's articles, arranged for counting."""

    def __init__(self, articles: Sequence[ListedArticle]) -> None:
        self.articles = {article.id: article for article in articles}
        self.originals = {article.id for article in articles if article.copy_of is None}
        self.copies = defaultdict[str, list[str]](list)
        for article in articles:
            if article.copy_of is not None:
                self.copies[article.copy_of].append(article.id)
        # Articles are counted by their places in this order, which has the undated last.
        self._ordered = sorted(articles, key=lambda one: (not one.published, one.published, one.id))
        self._places = {article.id: place for place, article in enumerate(self._ordered)}
        self._days = [(article.published or "")[:10] for article in self._ordered]
        self._sources = [article.source or "" for article in self._ordered]
        own_days = _count(self._in_order(self.originals), self._days)
        self._periods = compared_periods(list(own_days.elements()))
        self.volume = dict(Counter(filter(None, self._days)))
        outlets = sorted(Counter(filter(None, self._sources)).items(), key=_largest_first)
        self.leading_outlets = dict(outlets[:LEADING_OUTLETS])

    def support(self, members: Iterable[str], *, by_outlet: bool) -> Support:
        """The members' copies count towards volume and outlets, but not towards the trend."""
        carriers = set(members)
        originals = carriers & self.originals
        for original in originals & self.copies.keys():
            carriers.update(self.copies[original])
        places = self._in_order(carriers)
        volume, sources = _count(places, self._days), _count(places, self._sources)
        first = self._ordered[places[0]] if volume else None
        reports = volume.copy()
        reports -= _count(self._in_order(carriers - originals), self._days)
        leading = self.leading_outlets if by_outlet else {}
        history = History(
            first_seen=first.published if first else None,
            first_source=first.source if first else None,
            trend=trend_of(reports, self._periods),
            volume=dict(volume),
            by_outlet={outlet: sources[outlet] for outlet in leading if outlet in sources},
        )
        # With no outlet, each article is its own voice.
        outlets = len(sources) + len(carriers) - sources.total()
        return Support(originals, outlets, first.id if first else None, history)

    def _in_order(self, articles: Iterable[str]) -> list[int]:
        return sorted(map(self._places.__getitem__, articles))


def _count(places: Sequence[int], values: Sequence[str]) -> Counter[str]:
    return Counter(filter(None, map(values.__getitem__, places)))


def _largest_first(outlet: tuple[str, int]) -> tuple[int, str]:
    return -outlet[1], outlet[0]
