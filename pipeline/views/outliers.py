"""Substantial claims that only one source makes."""

import numpy as np

from pipeline.arrays import FloatArray, IntArray
from pipeline.views.centres import Placing
from pipeline.views.members import Members
from pipeline.views.offer import Offer
from pipeline.views.vectors import NO_GROUP, worth_of
from pipeline.views.wording import Wording

OUTLIERS = 8
# A small topic has one outlier for this many sentences.
SENTENCES_AN_OUTLIER = 30
# Only the most promising are compared with every other sentence.
CANDIDATES = 80
# A claim says this much, and reads this well alone.
LEAST_TERMS = 5
LEAST_QUOTABILITY = 0.5
# A sentence of another source that is this alike makes the same claim.
ECHO = 0.42
# A sentence is loosely held when it has less than this share of the usual fit.
LOOSE_SHARE = 0.6
# A sentence without the topic's main terms has this much, against 1 more with them.
TOPICAL_FLOOR = 0.4
# By its number of terms that no other article uses, of its headline's terms, and of names and
# figures.
OWN_WORDS_WORTH = {0: 0.1, 3: 1.0}
HEADLINE_WORDS_WORTH = {0: 0.45, 4: 1.0}
SPECIFICS_WORTH = {0: 0.7, 3: 1.0}
# The main event is the topic's mean, so no vector shows it. A sentence retells it when many of
# its terms are ones that this share of the articles use.
FAMILIAR_SHARE = 0.2
FAMILIAR_WORTH = {0.3: 1.0, 0.55: 0.3}


def find_outliers(
    offer: Offer, sentences: IntArray, vectors: FloatArray, placing: Placing, most: int = OUTLIERS
) -> Members:
    """The best first, from different sources. Takes them out of their views in `placing`."""
    corpus = offer.wording.corpus
    quotable = offer.quotable[sentences]
    worth = _substance(offer.wording, sentences) * quotable * (quotable >= LEAST_QUOTABILITY)
    apart = placing.apart(LOOSE_SHARE)
    candidates = np.flatnonzero(apart & (worth > 0))
    candidates = candidates[np.argsort(-worth[candidates], kind="stable")[:CANDIDATES]]
    articles = corpus.sentence_articles[sentences]
    outlets = np.unique([article.voice for article in corpus.articles], return_inverse=True)[1]
    # Reviews all come from one site, and there each reviewer is a source.
    voices = outlets[articles] if outlets.any() else articles
    likeness = vectors[candidates] @ vectors.T
    echoes = np.where(voices[candidates, None] == voices, 0, likeness).max(axis=1)
    scores = worth[candidates] * (ECHO - echoes)
    order = np.argsort(-scores, kind="stable")[: (scores > 0).sum()]
    _, firsts = np.unique(voices[candidates[order]], return_index=True)
    best = order[np.sort(firsts)][: min(most, 1 + len(sentences) // SENTENCES_AN_OUTLIER)]
    chosen = candidates[best]
    placing.views[chosen] = NO_GROUP
    return offer.members(sentences[chosen], placing.views[chosen], scores[best])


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
    familiar = counts @ (wording.spread > max(FAMILIAR_SHARE * len(corpus.articles), 2)) / terms
    substance: FloatArray = (
        (terms >= LEAST_TERMS)
        * (TOPICAL_FLOOR + topical)
        * worth_of(own_words, OWN_WORDS_WORTH)
        * worth_of(headline, HEADLINE_WORDS_WORTH)
        * worth_of(specific, SPECIFICS_WORTH)
        * worth_of(familiar, FAMILIAR_WORTH)
    )
    return substance
