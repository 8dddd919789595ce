"""What holds a view together, apart from its leading word.

Sentences about an issue agree in many words. Those that only share "lawmakers" or "contracted"
agree in nothing else.
"""

import numpy as np
from scipy.sparse import csr_array

from pipeline.arrays import FloatArray, IntArray, owners
from pipeline.views.space import Embedder
from pipeline.views.vectors import NO_GROUP, group_sums, normalise, worth_of

# A view's depth by the mean cosine between its sentences once the leading word is gone.
AGREEMENT_DEPTH = {0.02: 0.55, 0.1: 1.0}
# By how surely that word is a noun, where it is in all of them. A shared verb is seldom an issue.
NOUN_DEPTH = {0.05: 0.5, 0.4: 1.0}
# Below this depth a view is little more than its word, and may be another view's synonym.
SHALLOW = 0.8
# It joins a larger view that is this alike, by the depth of that one. The centres of "nuclear
# bomb" and "nuclear weapon" differ by just those words, so the other words have half the say.
SAME_CONTEXT = {0.55: 0.3, 1.0: 0.45}


def merge_shallow(
    embedder: Embedder, sentences: IntArray, views: IntArray, centres: FloatArray
) -> tuple[IntArray, FloatArray]:
    """Each sentence's view after merging, and the depth of each of those views, up to 1."""
    grouped = views != NO_GROUP
    contexts, depths = _measure(embedder, sentences[grouped], views[grouped])
    margins = (centres @ centres.T + contexts @ contexts.T) / 2 - worth_of(depths, SAME_CONTEXT)
    order = np.argsort(-np.bincount(views[grouped]), kind="stable")
    targets = np.arange(len(centres))
    for rank, view in enumerate(order[1:], 1):
        nearest = order[margins[view, order[:rank]].argmax()]
        if depths[view] < SHALLOW and margins[view, nearest] > 0:
            targets[view] = nearest
            # Views only pair off, or a chain of them would make a catch-all.
            margins[:, [view, nearest]] = 0
    kept, numbers = np.unique(targets, return_inverse=True)
    return np.where(grouped, numbers[views], NO_GROUP), depths[kept]


def _measure(
    embedder: Embedder, sentences: IntArray, views: IntArray
) -> tuple[FloatArray, FloatArray]:
    """For each view, the direction of its sentences without its leading word, and its depth."""
    wording, terms = embedder.wording, embedder.weighted_terms(sentences)
    sizes = np.bincount(views)
    term_views = views[owners(terms.indptr)]
    strengths = terms.data * wording.lengths[terms.indices]
    totals = csr_array((strengths, (term_views, terms.indices)), (len(sizes), terms.shape[1]))
    leaders = totals.argmax(axis=1)
    leads = terms.indices == leaders[term_views]
    terms.data[leads] = 0
    rests = embedder.static_meaning(terms)
    rests -= rests.mean(axis=0)
    sums = group_sums(normalise(rests), views, len(sizes))
    agreement = ((sums**2).sum(axis=1) - sizes) / np.maximum(sizes * (sizes - 1), 1)
    cover = np.bincount(term_views, leads, len(sizes)) / sizes
    nouns = wording.nouns[wording.term_forms[leaders]]
    depths = worth_of(agreement, AGREEMENT_DEPTH) * worth_of(nouns, NOUN_DEPTH) ** cover**2
    return normalise(sums), depths
