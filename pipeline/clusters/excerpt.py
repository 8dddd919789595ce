"""Some sentences of a corpus, laid end to end, with the words and word pairs that they hold."""

from functools import cached_property

import numpy as np

from pipeline.arrays import BoolArray, IntArray, offsets_of, owners
from pipeline.text.corpus import Corpus
from pipeline.text.tokens import NO_TERM

_PAIR_SHIFT = 32


class Occurrences:
    """Where terms, or pairs of terms, stand in an excerpt."""

    def __init__(self, keys: IntArray, places: IntArray) -> None:
        self.keys = keys
        # The token at which each starts.
        self.places = places
        self.distinct, self.counts = np.unique(keys, return_counts=True)

    def of(self, key: int | np.integer) -> IntArray:
        places: IntArray = self.places[self.keys == key]
        return places


class Excerpt:
    """Arrays have one entry a token, unless they say otherwise."""

    def __init__(self, corpus: Corpus, sentences: IntArray) -> None:
        self.corpus = corpus
        self.sentences = sentences
        tokens, offsets = _runs(corpus.sentences.offsets, sentences)
        self.forms = corpus.sentences.ids[tokens]
        self.terms = corpus.vocabulary.form_terms[self.forms]
        # A place in `sentences`.
        self.rows = owners(offsets)

    @cached_property
    def articles(self) -> IntArray:
        return self.corpus.sentence_articles[self.sentences][self.rows]

    @cached_property
    def words(self) -> Occurrences:
        places = np.flatnonzero(self.terms != NO_TERM)
        return Occurrences(self.terms[places], places)

    @cached_property
    def pairs(self) -> Occurrences:
        """Two terms side by side in one sentence."""
        is_term = self.terms != NO_TERM
        places = np.flatnonzero(is_term[:-1] & is_term[1:] & (self.rows[:-1] == self.rows[1:]))
        return Occurrences(pair_keys(self.terms[places], self.terms[places + 1]), places)

    @cached_property
    def article_words(self) -> tuple[IntArray, IntArray, IntArray]:
        """One entry for each term of each article: the article, the term and its count there."""
        keys = pair_keys(self.articles[self.words.places], self.words.keys)
        distinct, counts = np.unique(keys, return_counts=True)
        return *pair_parts(distinct), counts

    @cached_property
    def word_spread(self) -> IntArray:
        """How many articles hold each of `words.distinct`."""
        return np.unique(self.article_words[1], return_counts=True)[1]


def said_sentences(corpus: Corpus, usable: BoolArray) -> BoolArray:
    """The usable sentences. An article with none is taken whole, so it can still be described."""
    articles = corpus.sentence_articles
    has_usable = np.bincount(articles[usable], minlength=len(corpus.articles)) > 0
    said: BoolArray = usable | (~has_usable[articles] & (corpus.sentences.word_counts > 0))
    return said


def sentences_of(corpus: Corpus, said: BoolArray, articles: IntArray) -> IntArray:
    sentences, _ = _runs(corpus.article_offsets, articles)
    return sentences[said[sentences]]


def pair_keys(firsts: IntArray, seconds: IntArray) -> IntArray:
    keys: IntArray = (firsts.astype(np.int64) << _PAIR_SHIFT) | seconds
    return keys


def pair_parts(keys: IntArray) -> tuple[IntArray, IntArray]:
    return keys >> _PAIR_SHIFT, keys & ((1 << _PAIR_SHIFT) - 1)


def _runs(offsets: IntArray, chosen: IntArray) -> tuple[IntArray, IntArray]:
    """The items of the chosen runs, and where each run starts among them."""
    lengths = offsets[chosen + 1] - offsets[chosen]
    starts = offsets_of(lengths)
    return np.repeat(offsets[chosen] - starts[:-1], lengths) + np.arange(starts[-1]), starts
