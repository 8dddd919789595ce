"""How much each term says about the issue of a sentence."""

import numpy as np

from pipeline.arrays import FloatArray, IntArray
from pipeline.views.vectors import count_articles
from pipeline.views.wording import Wording

# A term in this share of a topic's sentences counts half: it is the topic, not an issue in it.
COMMON_SHARE = 0.07
# Frequencies in a handful of sentences are chance, so they are read as if there were more.
PRIOR_SENTENCES = 20
# A term that many articles use is a little likelier to name an issue.
SPREAD_POWER = 0.18
# So is one that articles repeat once they have used it, as "vaccine" but not "announced".
BURST_POWER = 0.5
MOST_BURSTINESS = 2.5
# Rare words have long embeddings, and one of them would drown the rest of its sentence.
LENGTH_POWER = 0.3
# Views are about issues. Who speaks, whether they approve, and when, count for less.
NAME_WEIGHT = 0.75
VERDICT_WEIGHT = 0.5
BACKGROUND_WEIGHT = 0.35
# A name in this many of the articles is in the cast of every issue.
CAST_SHARE = 0.4
CAST_ARTICLES = 8


def weigh_terms(wording: Wording, sentences: IntArray, frequencies: IntArray) -> FloatArray:
    """`frequencies` gives the number of these sentences that each term is in."""
    corpus = wording.corpus
    counts = corpus.sentences.counts[sentences]
    articles = np.repeat(corpus.sentence_articles[sentences], np.diff(counts.indptr))
    spread = np.maximum(count_articles(counts.indices, articles, len(frequencies)), 1)
    burstiness = _spread_by_chance(frequencies, np.bincount(articles)) / spread
    named = wording.names[wording.term_forms]
    cast = named & (wording.spread >= max(CAST_SHARE * len(corpus.articles), CAST_ARTICLES))
    background = wording.asides | ((wording.subject | cast) & wording.are_reports)
    weights: FloatArray = (
        COMMON_SHARE
        / (COMMON_SHARE + frequencies / (len(sentences) + PRIOR_SENTENCES))
        * spread**SPREAD_POWER
        / wording.lengths**LENGTH_POWER
        * np.where(named, NAME_WEIGHT, burstiness.clip(1, MOST_BURSTINESS) ** BURST_POWER)
        * np.where(background, BACKGROUND_WEIGHT, 1)
        * np.interp(wording.verdicts, (0, 1), (1, VERDICT_WEIGHT))
    )
    return weights


def _spread_by_chance(frequencies: IntArray, article_lengths: IntArray) -> FloatArray:
    """In how many articles terms this frequent would be, if they were scattered at random."""
    values, places = np.unique(frequencies, return_inverse=True)
    lengths, articles = np.unique(article_lengths, return_counts=True)
    expected = np.outer(values, lengths / article_lengths.sum())
    spreads: FloatArray = -np.expm1(-expected) @ articles
    return spreads[places]
