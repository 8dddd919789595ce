"""Some sentences of a corpus, laid end to end, with the words and word pairs that they hold."""

from functools import cached_property

import numpy as np

from pipeline.arrays import BoolArray, IntArray, offsets_of, owners
from pipeline.clusters.occurrences import Occurrences, opens_run, pair_keys
from pipeline.text.corpus import Corpus
from pipeline.text.tokens import NO_TERM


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
        # One entry a sentence, and one an article.
        self.sentence_articles = corpus.sentence_articles[sentences]
        self.articles = self.sentence_articles[opens_run(self.sentence_articles)]
        self._token_articles = self.sentence_articles[self.rows]

    @cached_property
    def words(self) -> Occurrences:
        places = np.flatnonzero(self.terms != NO_TERM)
        return Occurrences(self.terms[places], places, self._token_articles)

    @cached_property
    def pairs(self) -> Occurrences:
        """Two terms side by side in one sentence."""
        is_term = self.terms != NO_TERM
        places = np.flatnonzero(is_term[:-1] & is_term[1:] & (self.rows[:-1] == self.rows[1:]))
        keys = pair_keys(self.terms[places], self.terms[places + 1])
        return Occurrences(keys, places, self._token_articles)


def said_sentences(corpus: Corpus, usable: BoolArray) -> BoolArray:
    """The usable sentences. An article with none is taken whole, so it can still be described."""
    articles = corpus.sentence_articles
    has_usable = np.bincount(articles[usable], minlength=len(corpus.articles)) > 0
    said: BoolArray = usable | (~has_usable[articles] & (corpus.sentences.word_counts > 0))
    return said


def sentences_of(corpus: Corpus, said: BoolArray, articles: IntArray) -> IntArray:
    sentences, _ = _runs(corpus.article_offsets, articles)
    return sentences[said[sentences]]


def _runs(offsets: IntArray, chosen: IntArray) -> tuple[IntArray, IntArray]:
    """The items of the chosen runs, and where each run starts among them."""
    lengths = offsets[chosen + 1] - offsets[chosen]
    starts = offsets_of(lengths)
    return np.repeat(offsets[chosen] - starts[:-1], lengths) + np.arange(starts[-1]), starts
