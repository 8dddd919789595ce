"""Each article as its weightiest terms. Stories and themes are both found from these."""

import numpy as np
from scipy.sparse import csr_array, diags_array

from pipeline.arrays import BoolArray, FloatArray, IntArray, offsets_of, owners
from pipeline.clusters.background import Background
from pipeline.models.frequencies import general_frequencies
from pipeline.text.corpus import Corpus

# More terms find no better stories, and these are stored for every article.
_TERMS_KEPT = 128
# The title and the opening name the event, so their words count twice.
_OPENING_SENTENCES = 4
# A few articles cannot show which words are rare, so so many typical ones are imagined as well.
_IMAGINED_ARTICLES = 30
_TYPICAL_ARTICLE_WORDS = 600
# A term that no other article has is mostly noise, and would crowd out those that can match.
_UNSHARED_WEIGHT = 0.3
# A weight is stored in one byte.
_TOP_WEIGHT = 255


def article_vectors(corpus: Corpus, said: BoolArray, background: Background) -> csr_array:
    """TF-IDF rows of uint8 over the background's terms, which must include the corpus's."""
    numbers = background.numbers_of(corpus.vocabulary)
    sentence_weights = said * np.where(corpus.positions < _OPENING_SENTENCES, 2, 1)
    by_article = csr_array(
        (sentence_weights.astype(np.float32), np.arange(len(said)), corpus.article_offsets),
        shape=(len(corpus.articles), len(said)),
    )
    counts = by_article @ corpus.sentences.counts + 2 * corpus.titles.counts
    weights = (1 + np.log(counts.data)) * _rarity(corpus, background, numbers)[counts.indices]
    rows = owners(counts.indptr)
    # Rows stay in place, so one sort puts the weightiest terms of every row first.
    order = np.argsort(rows - weights / (weights.max(initial=0) + 1), kind="stable")
    kept = order[np.arange(len(order)) - counts.indptr[rows] < _TERMS_KEPT]
    scaled = _TOP_WEIGHT * weights[kept] / weights[order[counts.indptr[rows[kept]]]]
    lengths = np.minimum(np.diff(counts.indptr), _TERMS_KEPT)
    vectors = csr_array(
        (
            np.ceil(scaled.round(3)).astype(np.uint8),
            numbers[counts.indices[kept]],
            offsets_of(lengths).astype(np.int32),
        ),
        shape=(len(corpus.articles), len(background.term_numbers)),
    )
    vectors.sort_indices()
    return vectors


def unit_vectors(vectors: csr_array) -> csr_array:
    vectors = vectors.astype(np.float32)
    lengths = np.sqrt(np.bincount(owners(vectors.indptr), vectors.data**2, vectors.shape[0]))
    return diags_array((1 / np.maximum(lengths, 1e-9)).astype(np.float32)) @ vectors


def mean_vectors(vectors: csr_array, groups: list[IntArray]) -> csr_array:
    """One row a group: the mean of the rows that it names."""
    sizes = np.array([len(group) for group in groups], np.int64)
    members = np.concatenate([np.zeros(0, np.int64), *groups])
    shares = np.repeat(1 / np.maximum(sizes, 1), sizes).astype(np.float32)
    return (
        csr_array((shares, members, offsets_of(sizes)), (len(groups), vectors.shape[0])) @ vectors
    )


def _rarity(corpus: Corpus, background: Background, numbers: IntArray) -> FloatArray:
    """Inverse document frequency, which leans on the general language in a small collection."""
    spread = np.maximum(background.spread[numbers], 1)
    general = general_frequencies(corpus.vocabulary.terms, corpus.language)
    imagined_spread = _IMAGINED_ARTICLES * -np.expm1(-_TYPICAL_ARTICLE_WORDS * general)
    articles = background.articles + _IMAGINED_ARTICLES
    rarity: FloatArray = np.log((articles + 1) / (spread + imagined_spread))
    # Among a few articles, words that are not shared are the only sign that two differ.
    unshared = _UNSHARED_WEIGHT + (1 - _UNSHARED_WEIGHT) / (1 + background.articles / 10)
    rarity[spread == 1] *= unshared
    return rarity
