"""How well a sentence reads on its own."""

import numpy as np

from pipeline.arrays import FloatArray
from pipeline.text.corpus import Corpus


def quotability(corpus: Corpus) -> FloatArray:
    return np.minimum(corpus.sentences.word_counts / 12, 1)
