"""Groups sentence vectors by issue, at a resolution that the sentences themselves set.

Time and memory grow with the square of the input, so callers pass a sample.
"""

from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_array
from scipy.spatial.distance import squareform

from pipeline.arrays import FloatArray, IntArray
from pipeline.views.space import WORDING_DIMENSIONS
from pipeline.views.vectors import group_sums, normalise, renumber

# The directions in which a topic's sentences vary most are its issues, and are stretched.
STRETCH_POWER = 0.07


class Grain(NamedTuple):
    # Times the square root of the number of sentences.
    neighbours: float
    # Neighbours count by their likeness to this power, and together weigh 1.
    power: float
    own_weight: float
    # An article moves on. Where a sentence has on average more than this many others from its
    # article in its group, the groups are subjects rather than issues.
    companions: float


# Reports restate the same facts, so a sentence's nearest neighbours can be trusted. Short texts
# such as reviews touch on an aspect in scattered words, and it takes a crowd to place them.
NARROW = Grain(neighbours=0.8, power=2.0, own_weight=0.25, companions=2.1)
BROAD = Grain(neighbours=1.5, power=1.3, own_weight=0.12, companions=3.0)
# Sentences of one article are alike for reasons other than their issue.
SAME_ARTICLE_PENALTY = 0.2
# Groups join while they are more alike than chance, which is this over the square root of n.
CHANCE = 1.4
HIGHEST_CHANCE = 0.22
# A large topic has enough sentences for finer views than chance would leave it.
LARGE_TOPIC = 1000
LARGE_TOPIC_BAR = 0.15
# The bar rises from there, by steps, while articles have too many sentences in one group.
STRICTEST_BAR = 0.7
BAR_STEP = 0.05
SETTLING_ROUNDS = 10


def group_sentences(
    vectors: FloatArray, articles: IntArray, sampled_share: float, grain: Grain
) -> IntArray:
    """A group number for each row. `sampled_share` is how much of the articles the rows are."""
    if len(vectors) < 3:
        return np.arange(len(vectors))
    points = _blend_with_neighbours(_stretch(vectors), articles, grain)
    distances = 1 - squareform(points @ points.T, checks=False)
    tree = linkage(distances.clip(0), "average")
    loosest = LARGE_TOPIC_BAR if len(points) >= LARGE_TOPIC else 0
    bar = float(np.clip(CHANCE / len(points) ** 0.5, loosest, HIGHEST_CHANCE))
    while True:
        groups = fcluster(tree, 1 - bar, "distance") - 1
        if (
            bar >= STRICTEST_BAR
            or _companions(groups, articles) <= grain.companions * sampled_share
        ):
            return _settle(points, groups, bar)
        bar += BAR_STEP


def _stretch(vectors: FloatArray) -> FloatArray:
    meaning, wording = vectors[:, :-WORDING_DIMENSIONS], vectors[:, -WORDING_DIMENSIONS:]
    variances, axes = np.linalg.eigh(meaning.T @ meaning)
    stretched = normalise(meaning @ (axes * variances.clip(0) ** STRETCH_POWER))
    return np.hstack([stretched * np.linalg.norm(meaning, axis=1, keepdims=True), wording])


def _blend_with_neighbours(vectors: FloatArray, articles: IntArray, grain: Grain) -> FloatArray:
    """A sentence is a noisy sign of its issue. The mean of its neighbourhood is a better one."""
    size = len(vectors)
    count = min(int(grain.neighbours * size**0.5), size - 1)
    likeness = vectors @ vectors.T
    likeness[articles[:, None] == articles] -= SAME_ARTICLE_PENALTY
    np.fill_diagonal(likeness, -1)
    least = np.partition(likeness, -count, axis=1)[:, -count].clip(0)
    rows, columns = np.divmod(np.flatnonzero(likeness >= least[:, None]), size)
    weights = likeness[rows, columns] ** grain.power
    weights /= np.bincount(rows, weights)[rows] + 1e-9
    blended = (
        csr_array((weights, (rows, columns)), (size, size)) @ vectors + grain.own_weight * vectors
    )
    return normalise(blended - blended.mean(axis=0))


def _companions(groups: IntArray, articles: IntArray) -> float:
    _, sizes = np.unique(articles.astype(np.int64) * len(groups) + groups, return_counts=True)
    return float((sizes * (sizes - 1)).sum() / len(groups))


def _settle(points: FloatArray, groups: IntArray, bar: float) -> IntArray:
    """Average link never undoes a join, so sentences move to the group that pulls them most.

    Half move in each round: if all did, pairs would swap places for ever.
    """
    for round_ in range(SETTLING_ROUNDS):
        groups = renumber(groups)
        sizes = np.bincount(groups)
        movers = np.arange(round_ % 2, len(points), 2)
        pull = points[movers] @ group_sums(points, groups, len(sizes)).T - bar * sizes
        pull[np.arange(len(movers)), groups[movers]] -= 1 - bar
        groups[movers] = pull.argmax(axis=1)
    return renumber(groups)
