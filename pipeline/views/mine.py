"""The default method, from cleaned sentences to ranked views."""

from collections.abc import Sequence

import numpy as np

from pipeline.arrays import BoolArray
from pipeline.copies import Folding
from pipeline.records.method import Method
from pipeline.text.corpus import Corpus
from pipeline.tone import Tones
from pipeline.views.centres import find_views, place
from pipeline.views.labels import label_views
from pipeline.views.model import MinedViews, ViewModel, present
from pipeline.views.offer import Offer
from pipeline.views.outliers import find_outliers
from pipeline.views.space import Embedder, fit_space
from pipeline.views.vectors import NO_GROUP
from pipeline.views.wording import Wording

__all__ = ["MinedViews", "ViewModel", "mine_views"]


def mine_views(
    corpus: Corpus,
    usable: BoolArray,
    tones: Tones,
    folding: Folding,
    query_words: Sequence[str],
    method: Method,
) -> MinedViews:
    """Views are found in the first block of sentences, and the other blocks join them."""
    wording = Wording(corpus)
    offer = Offer(wording, usable, tones)
    if not offer.blocks:
        return MinedViews([], [], None)
    first, *others = offer.blocks
    space, vectors = fit_space(wording, first, method.sentence_model)
    embedder = Embedder(wording, space)
    centres, depths, placing = find_views(embedder, first, vectors)
    outliers = find_outliers(offer, first, vectors, placing)
    least_fit = placing.least_fit
    placings = [placing, *(place(embedder.vectors(block), centres, least_fit) for block in others)]

    sentences = np.concatenate(offer.blocks)
    views, fits = map(np.concatenate, zip(*placings, strict=True))
    kept = np.flatnonzero(views != NO_GROUP)
    kept = kept[np.argsort(sentences[kept])]
    # The outliers may have been all that a small view had.
    used, numbers = np.unique(views[kept], return_inverse=True)
    placed = sentences[kept], numbers, fits[kept]
    model = ViewModel(
        space=space,
        centres=centres[used].astype(np.float16),
        depths=depths[used].astype(np.float16),
        least_fit=least_fit,
        labels=label_views(wording, *placed, query_words),
        are_reports=wording.are_reports,
        members=offer.members(*placed),
        outliers=outliers,
    )
    return present(model, folding)
