"""A short phrase from the text that names each view."""

from collections.abc import Sequence

import numpy as np

from pipeline.arrays import FloatArray, IntArray
from pipeline.text.corpus import Corpus


def label_views(
    corpus: Corpus,
    sentences: IntArray,
    views: IntArray,
    fits: FloatArray,
    query_words: Sequence[str],
) -> list[str]:
    return [
        " ".join(corpus.text(sentences[views == view][np.argmax(fits[views == view])]).split()[:6])
        for view in np.unique(views)
    ]
