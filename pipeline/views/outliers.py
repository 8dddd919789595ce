"""Substantial claims that only one source makes."""

import numpy as np

from pipeline.arrays import FloatArray, IntArray
from pipeline.views.wording import Wording

OUTLIERS = 8
# A small topic has one outlier for this many sentences.
SENTENCES_AN_OUTLIER = 12
CANDIDATES = 150
LEAST_TERMS = 5
LEAST_QUOTABILITY = 0.5
# A sentence of another source that is this alike makes the same claim.
ECHO = 0.5


def find_outliers(
    wording: Wording,
    sentences: IntArray,
    vectors: FloatArray,
    quotable: FloatArray,
    fits: FloatArray,
) -> IntArray:
    """Places in `sentences`, best first and from different sources."""
    corpus = wording.corpus
    articles = corpus.sentence_articles[sentences]
    worth = _substance(wording, sentences) * quotable * (quotable >= LEAST_QUOTABILITY)
    candidates = np.argsort(-worth * (1 - fits), kind="stable")[:CANDIDATES]
    candidates = candidates[worth[candidates] > 0]
    _, voices = np.unique([article.voice for article in corpus.articles], return_inverse=True)
    voices = voices[articles] if voices.max() > 0 else articles
    likeness = vectors[candidates] @ vectors.T
    echoes = np.where(voices[candidates, None] == voices, 0, likeness).max(axis=1)
    scores = worth[candidates] * (ECHO - echoes)
    ranked = candidates[np.argsort(-scores, kind="stable")[: (scores > 0).sum()]]
    _, firsts = np.unique(voices[ranked], return_index=True)
    return ranked[np.sort(firsts)][: min(OUTLIERS, 1 + len(sentences) // SENTENCES_AN_OUTLIER)]


def _substance(wording: Wording, sentences: IntArray) -> FloatArray:
    """A claim matters when it is specific, bears on the topic and is what its article is about."""
    corpus = wording.corpus
    counts = corpus.sentences.counts[sentences].sign()
    articles = corpus.sentence_articles[sentences]
    terms = np.diff(counts.indptr)
    frequencies = np.bincount(counts.indices, minlength=counts.shape[1])
    topical = np.minimum(counts @ (frequencies / max(frequencies.max(), 1)) ** 2, 1)
    headline = counts.multiply(corpus.titles.counts[articles]).sum(axis=1)
    specific = counts @ (wording.names | wording.numeric)[wording.term_forms]
    substance: FloatArray = (
        (terms >= LEAST_TERMS)
        * (0.2 + topical)
        * (1 + 0.3 * np.minimum(headline, 4))
        * (1 + 0.15 * np.minimum(specific, 3))
    )
    return substance
