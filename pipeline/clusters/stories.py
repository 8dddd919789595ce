"""Which articles report one event, judged from their text, title and date."""

from collections.abc import Sequence
from datetime import date

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from pipeline.arrays import FloatArray, IntArray
from pipeline.clusters.linkage import group_places, link_average
from pipeline.clusters.sampling import batches
from pipeline.clusters.vectors import unit_vectors
from pipeline.records.article import Article

# The least mean similarity within a story.
SAME_STORY = 0.18
# Cosines are scaled by how far apart two articles appeared: by the first factor on the same day,
# falling towards the second, and halfway there after so many days.
_SAME_DAY, _FAR_APART, _HALFWAY_DAYS = 1.6, 0.3, 1.7
_UNDATED = 0.9
# One outlet's articles share its style and its furniture, whatever they are about.
_SAME_VOICE = 0.7
# Two texts with fewer terms can agree by chance, so their cosine counts for less.
_TELLING_TERMS = 25
# A term among the weightiest of more articles than this names a subject and not an event. Leaving
# such terms out of the search for neighbours keeps its time linear.
_COMMONEST_TERM = 250
_SEARCHED_AT_ONCE = 500
# Linking is quadratic. Unrelated sets are linked together up to the first size, to save calls,
# and a set past the second is cut into runs by date.
_LINKED_AT_ONCE, _LARGEST_LINKED = 300, 3000


class StoryFinder:
    """Articles are in publication order, and are known by their place."""

    def __init__(self, articles: Sequence[Article], vectors: csr_array) -> None:
        self._vectors = unit_vectors(vectors)
        self._days = np.array(
            [date.fromisoformat(day).toordinal() if (day := a.day) else np.nan for a in articles],
            np.float32,
        )
        voices: dict[str, int] = {}
        self._voices = np.array([voices.setdefault(a.voice, len(voices)) for a in articles])
        # A review reports no event.
        reports = np.array([a.kind != "review" and a.rating is None for a in articles], np.bool_)
        evidence = np.minimum(np.diff(vectors.indptr) / _TELLING_TERMS, 1)
        self._evidence = (reports * np.sqrt(evidence)).astype(np.float32)

    def group(self, places: IntArray) -> list[IntArray]:
        """Sorts the articles into events. One that shares its event with none is a group of one."""
        return [
            members[group]
            for members in self._unrelated_sets(places)
            for group in link_average(self._similarities(members), SAME_STORY)
        ]

    def neighbours(self, places: IntArray, among: IntArray) -> tuple[IntArray, IntArray]:
        """The pairs, one from `places` and one from `among`, alike enough to start a story."""
        by_term = self._vectors[among].T.tocsr()
        holders = np.diff(by_term.indptr)
        by_term.data[np.repeat(holders > _COMMONEST_TERM, holders)] = 0
        by_term.eliminate_zeros()
        found = [np.zeros((2, 0), np.int64)]
        places = places[self._evidence[places] > 0]
        for start in range(0, len(places), _SEARCHED_AT_ONCE):
            searched = places[start : start + _SEARCHED_AT_ONCE]
            cosines = (self._vectors[searched] @ by_term).tocoo()
            near = np.flatnonzero(cosines.data >= SAME_STORY / _SAME_DAY)
            pairs = np.stack([searched[cosines.row[near]], among[cosines.col[near]]])
            found.append(pairs[:, cosines.data[near] * self._scale(*pairs) >= SAME_STORY])
        firsts, seconds = np.concatenate(found, axis=1)
        return firsts, seconds

    def _unrelated_sets(self, places: IntArray) -> list[IntArray]:
        """Average link cannot join two sets that have no pair of neighbours between them."""
        if len(places) <= _LINKED_AT_ONCE:
            return [places]
        firsts, seconds = self.neighbours(places, places)
        size = len(self._days)
        graph = csr_array((np.ones(len(firsts), np.bool_), (firsts, seconds)), (size, size))
        _, labels = connected_components(graph, directed=False)
        sets = [
            places[related[start : start + _LARGEST_LINKED]]
            for related in group_places(labels[places])
            for start in range(0, len(related), _LARGEST_LINKED)
        ]
        return [np.concatenate(sets[run]) for run in batches(map(len, sets), _LINKED_AT_ONCE)]

    def _similarities(self, places: IntArray) -> FloatArray:
        vectors = self._vectors[places]
        cosines: FloatArray = (vectors @ vectors.T).toarray()
        return cosines * self._scale(places[:, None], places)

    def _scale(self, firsts: IntArray, seconds: IntArray) -> FloatArray:
        gaps = (self._days[firsts] - self._days[seconds]) / _HALFWAY_DAYS
        scale = np.nan_to_num(_FAR_APART + (_SAME_DAY - _FAR_APART) / (1 + gaps**2), nan=_UNDATED)
        scale[self._voices[firsts] == self._voices[seconds]] *= _SAME_VOICE
        scaled: FloatArray = scale * self._evidence[firsts] * self._evidence[seconds]
        return scaled
