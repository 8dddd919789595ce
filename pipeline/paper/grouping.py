"""From similarities to views ranked by cohesion, and outliers (sections 2.4 and 2.5)."""

from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from pipeline.arrays import FloatArray, IntArray

# The distance of sentences with nothing in common, which stay apart however many are alone.
_UNRELATED = 2.0


class Grouping(NamedTuple):
    """Sentences are known by their place in the order of importance."""

    # The most cohesive first: that is the most relevant view.
    views: list[IntArray]
    cohesions: list[float]
    # The most important first.
    outliers: IntArray


def group_sentences(similarities: FloatArray) -> Grouping:
    labels = _cluster(similarities)
    sizes = np.bincount(labels)
    views: list[IntArray] = [np.flatnonzero(labels == label) for label in np.flatnonzero(sizes > 1)]
    views.sort(key=lambda view: (-cohesion(similarities, view), view[0]))
    cohesions = [cohesion(similarities, view) for view in views]
    return Grouping(views, cohesions, np.flatnonzero(sizes[labels] == 1))


def cohesion(similarities: FloatArray, view: IntArray) -> float:
    """The sum over unordered pairs, divided by the number of sentences."""
    return float(np.triu(similarities[np.ix_(view, view)], 1).sum() / len(view))


def _cluster(similarities: FloatArray) -> IntArray:
    """Average link, cut at the first merge that leaves at most half of the sentences alone.

    The paper names no cut, but half, rounded up, is what most rows of its table 5 show.
    """
    count = len(similarities)
    if count < 2:
        return np.arange(count)
    tree = linkage(squareform(_distances(similarities), checks=False), "average")
    merges = tree[tree[:, 2] < _UNRELATED]
    if not len(merges):
        return np.arange(count)
    # SciPy numbers single sentences below `count`, and the clusters it has made from there up.
    joined = (merges[:, :2] < count).sum(axis=1).cumsum()
    last = min(int(joined.searchsorted(count // 2)), len(merges) - 1)
    labels: IntArray = fcluster(tree, merges[last, 2], "distance")
    return labels


def _distances(similarities: FloatArray) -> FloatArray:
    """1 - similarity, plus the mean of the two sentences' usual similarity to the rest.

    A sentence of words with many senses is close to every other. Without that handicap, such
    sentences gather into one catch-all view.
    """
    usual = (similarities.sum(axis=1) - similarities.diagonal()) / (len(similarities) - 1)
    return np.where(similarities > 0, 1 - similarities + np.add.outer(usual, usual) / 2, _UNRELATED)
