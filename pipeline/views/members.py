"""Which sentences are in which view, in a form that outlives the corpus they came from."""

from collections.abc import Container, Iterator, Mapping

import numpy as np
from msgspec import Struct

from pipeline.arrays import BoolArray, IntArray, offsets_of
from pipeline.records.article import Article
from pipeline.records.quote import Quote, cite
from pipeline.tone import tone_name


class Members(Struct, frozen=True):
    """The arrays have one entry a sentence."""

    article_ids: list[str]
    # Places in `article_ids`.
    articles: np.ndarray
    starts: np.ndarray
    ends: np.ndarray
    views: np.ndarray
    tones: np.ndarray
    # Cosine to the centre of its view, and how good a quote it would make.
    fits: np.ndarray
    merits: np.ndarray

    def __len__(self) -> int:
        return len(self.views)

    def take(self, kept: IntArray | BoolArray) -> "Members":
        return Members(self.article_ids, *(column[kept] for column in self._columns()))

    def within(self, article_ids: Container[str]) -> "Members":
        """Without the sentences, or the ids, of any other article."""
        stays = np.array([id_ in article_ids for id_ in self.article_ids], np.bool_)
        articles, *rest = self.take(stays[self.articles])._columns()
        places = np.cumsum(stays, dtype=np.int32) - 1
        kept_ids = [id_ for id_ in self.article_ids if id_ in article_ids]
        return Members(kept_ids, places[articles], *rest)

    def joined(self, later: "Members") -> "Members":
        articles, *rest = later._columns()
        added = [articles + len(self.article_ids), *rest]
        columns = (np.concatenate(pair) for pair in zip(self._columns(), added, strict=True))
        return Members(self.article_ids + later.article_ids, *columns)

    def by_view(self, count: int) -> Iterator["Members"]:
        order = np.argsort(self.views, kind="stable")
        offsets = offsets_of(np.bincount(self.views, minlength=count))
        return (self.take(order[offsets[view] : offsets[view + 1]]) for view in range(count))

    def quote(self, row: int, articles: Mapping[str, Article]) -> Quote:
        article = articles[self.article_ids[self.articles[row]]]
        return cite(article, int(self.starts[row]), int(self.ends[row]), tone_name(self.tones[row]))

    def _columns(self) -> list[np.ndarray]:
        return [
            self.articles,
            self.starts,
            self.ends,
            self.views,
            self.tones,
            self.fits,
            self.merits,
        ]
