"""A cluster's key words, by log likelihood against a reference or the rest of the collection."""

import numpy as np

from pipeline.arrays import BoolArray, FloatArray
from pipeline.clusters.background import Comparison
from pipeline.clusters.excerpt import Excerpt
from pipeline.clusters.keys import Key, best_keys
from pipeline.clusters.likelihood import log_likelihood
from pipeline.models.frequencies import general_frequencies
from pipeline.text.corpus import Corpus
from pipeline.text.tokens import NO_TERM
from pipeline.text.words import terms_of

# Only the ratio to a cluster's size matters, and it is large.
_GENERAL_WORDS = 1e8
# "New" is all over the articles on New York. An everyday word says nothing alone when it is
# mostly part of a name.
_EVERYDAY_FREQUENCY, _MOSTLY = 2e-4, 0.7
# Articles from one day all name it, but it says when and not what.
_WEEKDAYS = {
    "de": "Montag Dienstag Mittwoch Donnerstag Freitag Samstag Sonntag",
    "en": "Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
    "es": "lunes martes miércoles jueves viernes sábado domingo",
    "fr": "lundi mardi mercredi jeudi vendredi samedi dimanche",
}


class KeywordFinder:
    """For clusters whose articles are in one corpus."""

    def __init__(
        self, corpus: Corpus, collection: Comparison, reference: Comparison | None
    ) -> None:
        self._collection, self._reference = collection, reference
        terms, forms = corpus.vocabulary.terms, corpus.vocabulary.forms
        self._general = general_frequencies(terms, corpus.language)
        weekdays = set(terms_of(_WEEKDAYS.get(corpus.language, "").split(), corpus.language))
        self._is_weekday = np.fromiter(map(weekdays.__contains__, terms), np.bool_)
        capitalised = np.array([form[0].isupper() for form in forms], np.bool_)
        self._may_be_name = capitalised & (corpus.vocabulary.form_terms != NO_TERM)

    def score(self, cluster: Excerpt, articles: int) -> FloatArray:
        """One score for each of `cluster.words.distinct`, in a cluster of so many articles."""
        terms, seen, size = cluster.words.distinct, cluster.words.counts, len(cluster.words)
        if self._reference:
            return log_likelihood(seen, size, self._reference.counts[terms], self._reference.size)
        rest = self._collection.size - size
        if articles < self._collection.articles and rest > 0:
            elsewhere = np.maximum(self._collection.counts[terms] - seen, 0)
            scores = log_likelihood(seen, size, elsewhere, rest)
            if scores.any():
                return scores
        # No other text sets it apart. General frequencies are shares of all words, stop words too.
        general = _GENERAL_WORDS * self._general[terms]
        return log_likelihood(seen, len(cluster.forms), general, _GENERAL_WORDS)

    def choose(self, cluster: Excerpt, scores: FloatArray, *, paper: bool) -> list[Key]:
        """The paper goes by score alone. The default puts first what can stand for all."""
        words = cluster.words
        if paper:
            return best_keys(cluster, words, scores > 0, [scores])
        telling = ~(self._is_weekday[words.distinct] | self._only_in_names(cluster))
        # A word that one or two articles repeat describes them, not the cluster.
        shared = words.spread >= np.sqrt(len(cluster.articles))
        return best_keys(cluster, words, scores > 0, [telling, shared, scores])

    def _only_in_names(self, cluster: Excerpt) -> BoolArray:
        words = cluster.words
        capital = np.concatenate([[False], self._may_be_name[cluster.forms], [False]])
        in_name = capital[1:-1] & (capital[:-2] | capital[2:])
        named = np.bincount(words.numbers, in_name[words.places], len(words.distinct))
        everyday = self._general[words.distinct] >= _EVERYDAY_FREQUENCY
        found: BoolArray = everyday & (named >= _MOSTLY * words.counts)
        return found
