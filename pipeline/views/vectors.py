"""Sentences as points: static embeddings for meaning, joined with TF-IDF for wording."""

import numpy as np
from scipy.sparse import csr_array

from pipeline.arrays import FloatArray, IntArray
from pipeline.text.corpus import Corpus


def sentence_vectors(corpus: Corpus, sentences: IntArray) -> FloatArray:
    tokens = corpus.sentences
    weights = 0.003 / (
        0.003 + np.bincount(tokens.ids, minlength=len(corpus.form_vectors)) / len(tokens.ids)
    )
    bags = csr_array(
        (weights[tokens.ids].astype(np.float32), tokens.ids, tokens.offsets),
        (len(tokens), len(weights)),
    )
    vectors = unit_rows(bags[sentences] @ corpus.form_vectors)
    return unit_rows(vectors - vectors.mean(axis=0))


def unit_rows(matrix: FloatArray) -> FloatArray:
    return matrix / np.maximum(np.linalg.norm(matrix, axis=1, keepdims=True), 1e-9)
