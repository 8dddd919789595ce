"""Substantial claims that only one source makes."""

import numpy as np

from pipeline.arrays import BoolArray, FloatArray, IntArray
from pipeline.views.centres import Placing
from pipeline.views.members import Members
from pipeline.views.offer import Offer
from pipeline.views.vectors import NO_GROUP
from pipeline.views.wording import Wording

OUTLIERS = 8
# A small topic has one outlier for this many sentences.
SENTENCES_AN_OUTLIER = 30
CANDIDATES = 150
LEAST_TERMS = 5
LEAST_QUOTABILITY = 0.5
# A sentence of another source that is this alike makes the same claim.
ECHO = 0.42
# A sentence is loosely held when it has less than this share of the usual fit.
LOOSE_SHARE = 0.6


def find_outliers(
    offer: Offer, sentences: IntArray, vectors: FloatArray, placing: Placing
) -> Members:
    """The best first, from different sources. Takes them out of their views in `placing`."""
    corpus = offer.wording.corpus
    quotable = offer.quotable[sentences]
    worth = _substance(offer.wording, sentences) * quotable * (quotable >= LEAST_QUOTABILITY)
    apart = _apart(placing)
    candidates = np.flatnonzero(apart & (worth > 0))
    candidates = candidates[np.argsort(-worth[candidates], kind="stable")[:CANDIDATES]]
    articles = corpus.sentence_articles[sentences]
    voices = np.unique([article.voice for article in corpus.articles], return_inverse=True)[1]
    voices = voices[articles] if voices.max() > 0 else articles
    likeness = vectors[candidates] @ vectors.T
    echoes = np.where(voices[candidates, None] == voices, 0, likeness).max(axis=1)
    scores = worth[candidates] * (ECHO - echoes)
    order = np.argsort(-scores, kind="stable")[: (scores > 0).sum()]
    _, firsts = np.unique(voices[candidates[order]], return_index=True)
    best = order[np.sort(firsts)][: min(OUTLIERS, 1 + len(sentences) // SENTENCES_AN_OUTLIER)]
    chosen = candidates[best]
    placing.views[chosen] = NO_GROUP
    return offer.members(sentences[chosen], placing.views[chosen], scores[best])


def _apart(placing: Placing) -> BoolArray:
    """In no view, or in one only because a small view's centre leans towards each member."""
    views, fits = placing
    lengths = np.bincount(views - NO_GROUP, fits)[views - NO_GROUP]
    # The cosine to the centre of the view's other sentences.
    others = (fits * lengths - 1) / np.sqrt((lengths**2 - 2 * fits * lengths + 1).clip(1e-6))
    apart: BoolArray = (views == NO_GROUP) | (others < LOOSE_SHARE * np.median(others))
    return apart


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
    own_words = counts @ (wording.spread == 1)
    substance: FloatArray = (
        (terms >= LEAST_TERMS)
        * (0.4 + topical)
        * (0.3 + np.minimum(own_words, 3))
        * (1 + 0.3 * np.minimum(headline, 4))
        * (1 + 0.15 * np.minimum(specific, 3))
    )
    return substance
