"""Groups sentence vectors by issue, at a resolution that the sentences themselves set.

Time and memory grow with the square of the input, so callers pass a sample.
"""

from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.linalg import eigh
from scipy.sparse import csr_array
from scipy.spatial.distance import squareform

from pipeline.arrays import FloatArray, IntArray
from pipeline.views.space import WORDING_DIMENSIONS
from pipeline.views.vectors import distinct, group_sums, normalise, renumber
from pipeline.views.weights import BACKGROUND_WEIGHT, VERDICT_WEIGHT
from pipeline.views.wording import Wording

# The company that a sentence's words keep, against the sentence itself. Such means are short.
COMPANY_WEIGHT = 1.6
# The company of a word in a few sentences is chance, so it is shrunk as if there were more.
PRIOR_USES = 2
# The directions in which a topic's sentences vary most are its issues, and are stretched.
STRETCH_POWER = 0.08


class Grain(NamedTuple):
    # Times the square root of the number of sentences.
    neighbours: float
    # Neighbours count by their likeness to this power, and together weigh 1.
    power: float
    own_weight: float
    # An article moves on. Where a sentence has on average more than this many others from its
    # article in its group, the groups are subjects rather than issues.
    companions: float
    # A large topic has enough sentences for finer views than chance would leave it.
    large_topic_bar: float


# Reports restate the same facts, so a sentence's nearest neighbours can be trusted. Short texts
# such as reviews touch on an aspect in scattered words, and it takes a crowd to place them.
NARROW = Grain(neighbours=0.8, power=2.0, own_weight=0.25, companions=2.1, large_topic_bar=0.3)
BROAD = Grain(neighbours=1.5, power=1.3, own_weight=0.12, companions=3.0, large_topic_bar=0.17)
# Sentences of one article are alike for reasons other than their issue.
SAME_ARTICLE_PENALTY = 0.2
# Groups join while they are more alike than chance, which is this over the square root of n.
CHANCE = 1.6
HIGHEST_CHANCE = 0.22
LARGE_TOPIC = 1000
# The bar rises from there, by steps, while articles have too many sentences in one group.
STRICTEST_BAR = 0.7
BAR_STEP = 0.05
SETTLING_ROUNDS = 10


def blend_with_company(
    wording: Wording, sentences: IntArray, vectors: FloatArray, sample: IntArray
) -> FloatArray:
    """The sample's vectors, each drawn towards the other sentences that use its words.

    This teaches the embeddings what words mean in this topic: that "fare" goes with "ticket".
    """
    mentions = wording.mentions[sentences]
    weights = (
        wording.vividness
        * np.where(wording.subject | wording.asides, BACKGROUND_WEIGHT, 1)
        * np.interp(wording.verdicts, (0, 1), (1, VERDICT_WEIGHT))
    )
    used = distinct(mentions[sample].indices)
    mentions, weights = mentions[:, used], weights[used].astype(np.float32)
    company = mentions.T @ vectors
    company *= (weights / (mentions.sum(axis=0) + PRIOR_USES))[:, None]
    pull = mentions[sample] @ company / (mentions[sample] @ weights)[:, None]
    return normalise(vectors[sample] + COMPANY_WEIGHT * pull)


def group_sentences(
    vectors: FloatArray, articles: IntArray, sampled_share: float, grain: Grain
) -> IntArray:
    """A group number for each row. `sampled_share` is how much of the articles the rows are."""
    if len(vectors) < 3:
        return np.arange(len(vectors))
    points = _blend_with_neighbours(_stretch(vectors), articles, grain)
    likeness = points @ points.T
    distances = 1 - squareform(likeness, checks=False)
    tree = linkage(distances.clip(0), "average")
    loosest = grain.large_topic_bar if len(points) >= LARGE_TOPIC else 0
    bar = max(min(CHANCE / len(points) ** 0.5, HIGHEST_CHANCE), loosest)
    while True:
        groups = fcluster(tree, 1 - bar, "distance") - 1
        if (
            bar >= STRICTEST_BAR
            or _companions(groups, articles) <= grain.companions * sampled_share
        ):
            return _settle(likeness, groups, bar)
        bar += BAR_STEP


def _stretch(vectors: FloatArray) -> FloatArray:
    meaning, wording = vectors[:, :-WORDING_DIMENSIONS], vectors[:, -WORDING_DIMENSIONS:]
    variances, axes = eigh(meaning.T @ meaning, driver="evd")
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


def _settle(likeness: FloatArray, groups: IntArray, bar: float) -> IntArray:
    """Average link never undoes a join, so sentences move to the group that pulls them most.

    Half move in each round: if all did, pairs would swap places for ever.
    """
    for round_ in range(SETTLING_ROUNDS):
        groups = renumber(groups)
        sizes = np.bincount(groups)
        movers = np.arange(round_ % 2, len(groups), 2)
        pull = group_sums(likeness, groups, len(sizes)).T[round_ % 2 :: 2] - bar * sizes
        pull[np.arange(len(movers)), groups[movers]] -= 1 - bar
        groups[movers] = pull.argmax(axis=1)
    return renumber(groups)
