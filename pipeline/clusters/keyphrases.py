"""A cluster's key phrases: the collocations of a larger collection that it uses most."""

import numpy as np

from pipeline.arrays import BoolArray, FloatArray, IntArray
from pipeline.clusters.background import Comparison
from pipeline.clusters.excerpt import Excerpt
from pipeline.clusters.keys import Key, best_keys
from pipeline.clusters.likelihood import SIGNIFICANT
from pipeline.clusters.occurrences import pair_parts

# "White House" may be the commonest phrase of every cluster, and so describe none. A telling
# phrase is this many times as frequent in the cluster as in the whole collection.
_TELLING_RATIO = 2


def find_keyphrases(
    cluster: Excerpt,
    word_scores: FloatArray,
    collection: Comparison,
    reference: Comparison | None,
    *,
    paper: bool,
) -> list[Key]:
    """By count: the reference's collocations, then the collection's own to fill any gap.

    The default puts first those that are telling, and that several articles use.
    """
    pairs = cluster.pairs
    overall = collection.collocation_counts(pairs.distinct)
    in_reference = (reference.collocation_counts(pairs.distinct) if reference else overall) > 0
    eligible = (overall > 0) | in_reference
    if paper:
        return best_keys(cluster, pairs, eligible, [in_reference, pairs.counts])
    first, second = (
        word_scores[cluster.words.distinct.searchsorted(terms)]
        for terms in pair_parts(pairs.distinct)
    )
    share = len(cluster.words) / max(collection.size, 1)
    telling = _stands_out(pairs.counts, overall, share) & (np.maximum(first, second) >= SIGNIFICANT)
    merits = [in_reference, telling, pairs.spread > 1, pairs.counts, first + second]
    return best_keys(cluster, pairs, eligible, merits)


def _stands_out(counts: IntArray, overall: IntArray, share: float) -> BoolArray:
    """Most of a collection cannot double the rate of the whole, so halfway to all will do."""
    return counts >= overall * min(_TELLING_RATIO * share, (1 + share) / 2)
