"""A cluster's key words, by log likelihood, and its key phrases, by counting collocations."""

from dataclasses import dataclass

import numpy as np

from pipeline.arrays import BoolArray, FloatArray, IntArray
from pipeline.clusters.background import Background, Comparison
from pipeline.clusters.excerpt import Excerpt, Occurrences, pair_parts
from pipeline.clusters.likelihood import SIGNIFICANT, log_likelihood
from pipeline.clusters.wording import Wording
from pipeline.models.frequencies import general_frequencies
from pipeline.text.corpus import Corpus
from pipeline.text.tokens import NO_TERM

KEY_COUNT = 5
# Some candidates turn out to be parts of one already chosen, so a few more are tried.
_CANDIDATES = 4 * KEY_COUNT
# Only the ratio to a cluster's size matters, and it is large.
_GENERAL_WORDS = 1e8
# "New" is all over the articles on New York. An everyday word says nothing alone when it is
# mostly part of a name.
_EVERYDAY_FREQUENCY, _MOSTLY = 2e-4, 0.7
# "White House" may be the commonest phrase of every cluster, and so describe none. A telling
# phrase is this many times as frequent in the cluster as in the whole collection.
_TELLING_RATIO = 2


@dataclass(frozen=True)
class Key:
    """A key word or key phrase."""

    text: str
    # A term, or the key of a pair of terms.
    number: int


class KeyFinder:
    """Finds the keys of clusters whose articles are in one corpus.

    The paper ranks by score alone. The default puts first what the cluster's articles share.
    """

    def __init__(
        self, corpus: Corpus, collection: Background, reference: Background | None, *, paper: bool
    ) -> None:
        self._collection = Comparison(collection, corpus.vocabulary)
        self._articles = collection.articles
        self._reference = Comparison(reference, corpus.vocabulary) if reference else None
        self._paper = paper
        self._general = general_frequencies(corpus.vocabulary.terms, corpus.language)
        self._is_capitalised = np.array(
            [form[0].isupper() for form in corpus.vocabulary.forms], np.bool_
        )
        self._is_number = np.array(
            [not any(map(str.isalpha, term)) for term in corpus.vocabulary.terms], np.bool_
        )

    def find(self, cluster: Excerpt, articles: int) -> tuple[list[Key], list[Key]]:
        """Key words and key phrases, best first, of a cluster of so many articles."""
        scores = self._word_scores(cluster, articles)
        words, pairs = (
            self._rank_words(cluster, scores, articles),
            self._rank_pairs(cluster, scores),
        )
        wording = Wording(cluster)
        return _write(wording, cluster.words, words, 1), _write(wording, cluster.pairs, pairs, 2)

    def _word_scores(self, cluster: Excerpt, articles: int) -> FloatArray:
        terms, seen, size = cluster.words.distinct, cluster.words.counts, len(cluster.words.keys)
        if self._reference and self._reference.size:
            return log_likelihood(seen, size, self._reference.counts[terms], self._reference.size)
        rest = self._collection.size - size
        if articles < self._articles and rest > 0:
            elsewhere = np.maximum(self._collection.counts[terms] - seen, 0)
            scores = log_likelihood(seen, size, elsewhere, rest)
            if scores.any():
                return scores
        # General frequencies are shares of all words, stop words included.
        general = _GENERAL_WORDS * self._general[terms]
        return log_likelihood(seen, len(cluster.forms), general, _GENERAL_WORDS)

    def _rank_words(self, cluster: Excerpt, scores: FloatArray, articles: int) -> IntArray:
        terms = cluster.words.distinct
        kept = (scores > 0) & ~self._is_number[terms]
        if self._paper:
            return _best(terms[kept], scores[kept])
        # A word that one or two articles repeat describes them, not the cluster.
        shared = cluster.word_spread >= np.sqrt(articles)
        return _best(terms[kept], ~self._only_in_names(cluster)[kept], shared[kept], scores[kept])

    def _only_in_names(self, cluster: Excerpt) -> BoolArray:
        words = cluster.words
        capital = np.pad(self._is_capitalised[cluster.forms] & (cluster.terms != NO_TERM), 1)
        in_name = (capital[1:-1] & (capital[:-2] | capital[2:]))[words.places]
        named = np.bincount(
            words.distinct.searchsorted(words.keys[in_name]), None, len(words.counts)
        )
        everyday = self._general[words.distinct] >= _EVERYDAY_FREQUENCY
        found: BoolArray = everyday & (named >= _MOSTLY * words.counts)
        return found

    def _rank_pairs(self, cluster: Excerpt, word_scores: FloatArray) -> IntArray:
        """The reference's collocations by count, then the collection's to fill any gap."""
        pairs, counts = cluster.pairs.distinct, cluster.pairs.counts
        overall = self._collection.collocation_counts(pairs)
        in_reference = (
            self._reference.collocation_counts(pairs) if self._reference else overall
        ) > 0
        kept = ((overall > 0) | in_reference) & ~self._is_number[pair_parts(pairs)[1]]
        pairs, counts, overall, in_reference = (
            a[kept] for a in (pairs, counts, overall, in_reference)
        )
        if self._paper:
            return _best(pairs, in_reference, counts)
        expected = overall * len(cluster.words.keys) / max(self._collection.size, 1)
        telling = counts >= np.minimum(_TELLING_RATIO * expected, (expected + overall) / 2)
        shared = _in_several_articles(cluster, pairs)
        first, second = (
            word_scores[cluster.words.distinct.searchsorted(terms)] for terms in pair_parts(pairs)
        )
        telling &= np.maximum(first, second) >= SIGNIFICANT
        return _best(pairs, in_reference, telling, shared, counts, first + second)


def _in_several_articles(cluster: Excerpt, pairs: IntArray) -> BoolArray:
    occurrences = cluster.pairs
    numbers = occurrences.distinct.searchsorted(occurrences.keys)
    articles = cluster.articles[occurrences.places]
    some_article = np.zeros(len(occurrences.distinct), articles.dtype)
    some_article[numbers] = articles
    several = np.zeros(len(occurrences.distinct), np.bool_)
    several[numbers[articles != some_article[numbers]]] = True
    return several[occurrences.distinct.searchsorted(pairs)]


def _best(keys: IntArray, *merits: BoolArray | IntArray | FloatArray) -> IntArray:
    """By the first merit, then the second, and so on. Ties go to the term that came first."""
    return keys[np.lexsort((-keys, *reversed(merits)))[::-1][:_CANDIDATES]]


def _write(wording: Wording, occurrences: Occurrences, ranked: IntArray, width: int) -> list[Key]:
    """The first few, passing over any that is mostly a part of one before it."""
    keys: list[Key] = []
    written: list[set[int]] = []
    for number in ranked.tolist():
        text, terms = wording.write(occurrences.of(number), width, join_words=width > 1)
        if all(len(terms & earlier) < min(len(terms), len(earlier), 2) for earlier in written):
            keys.append(Key(text, number))
            written.append(terms)
            if len(keys) == KEY_COUNT:
                break
    return keys
