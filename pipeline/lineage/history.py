"""When, where and how much a set of articles was published."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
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
        self._days = {article.id: (article.published or "")[:10] for article in articles}
        self._sources = {article.id: article.source or "" for article in articles}
        dated = sorted((article.published, article.id) for article in articles if article.published)
        self._places = dict.fromkeys(self.articles, len(dated))
        self._places.update((article, place) for place, (_, article) in enumerate(dated))
        self._periods = compared_periods(sorted(_count(self.originals, self._days).elements()))
        self.volume = dict(sorted(_count(self.articles, self._days).items()))
        outlets = sorted(_count(self.articles, self._sources).items(), key=_largest_first)
        self.leading_outlets = dict(outlets[:LEADING_OUTLETS])

    def support(self, members: Iterable[str], *, by_outlet: bool) -> Support:
        """The members' copies count towards volume and outlets, but not towards the trend."""
        carriers = set(members)
        originals = carriers & self.originals
        for original in originals & self.copies.keys():
            carriers.update(self.copies[original])
        volume = _count(carriers, self._days)
        sources = _count(carriers, self._sources)
        first = self.articles[min(carriers, key=self._places.__getitem__)] if volume else None
        reports = volume if carriers == originals else _count(originals, self._days)
        leading = self.leading_outlets if by_outlet else {}
        history = History(
            first_seen=first.published if first else None,
            first_source=first.source if first else None,
            trend=trend_of(reports, self._periods),
            volume={day: volume[day] for day in sorted(volume)},
            by_outlet={outlet: sources[outlet] for outlet in leading if outlet in sources},
        )
        # With no outlet, each article is its own voice.
        outlets = len(sources) + len(carriers) - sources.total()
        return Support(originals, outlets, first.id if first else None, history)


def _count(articles: Collection[str], values: Mapping[str, str]) -> Counter[str]:
    return Counter(filter(None, map(values.__getitem__, articles)))


def _largest_first(outlet: tuple[str, int]) -> tuple[int, str]:
    return -outlet[1], outlet[0]
