"""The default rating of sentences: the paper's, plus the wording that the articles agree on."""

import numpy as np

from pipeline.arrays import FloatArray, IntArray
from pipeline.clusters.excerpt import Excerpt, pair_keys, pair_parts
from pipeline.clusters.key_scorer import KeyScorer
from pipeline.text.tokens import NO_TERM

# Writers put first what matters most. This many sentences in, a mention counts half.
_HALFWAY_DEPTH = 4
# A pair's worth is cut by this for each stop word in it: "of the" says nothing.
_STOP_WORD_FACTOR = 0.55
# Worth levels off towards this, so that one much-repeated name does not outweigh the news.
_WORTH_CEILING = 2.0
# A point of the paper's score, as a share of the best pair's worth: when narrow, and when broad.
_KEY_WEIGHTS = 0.03, 0.25
# Up to this many articles tell one story, and sentences from anywhere in them fit together. The
# more there are, the more a summary needs key words, and brief openings from different articles.
_NARROW_ARTICLES = 3
_BRIEF_WORDS = 28
# Added to every length, so that fragments do not win by being short.
_LENGTH_ALLOWANCE = 6


class CoverageScorer:
    """A sentence is rated by the worth of the word pairs that it adds, for its length."""

    def __init__(
        self, candidates: Excerpt, keys: KeyScorer, depths: IntArray, quotable: FloatArray
    ) -> None:
        """`depths` is each sentence's place in its article, and `quotable` runs from 0 to 1."""
        self._keys = keys
        prominence = 1 / (1 + depths / _HALFWAY_DEPTH)
        self._worth, pairs, rows = _weigh_pairs(candidates, prominence)
        self._rows, self._pairs = pair_parts(np.unique(pair_keys(rows, pairs)))
        lengths = candidates.corpus.sentences.word_counts[candidates.sentences]
        self._articles = candidates.corpus.sentence_articles[candidates.sentences]
        articles = np.count_nonzero(np.diff(self._articles)) + 1
        self._breadth = max(0.0, 1 - _NARROW_ARTICLES / articles)
        self._key_weight = np.interp(self._breadth, (0, 1), _KEY_WEIGHTS)
        standing = prominence * np.minimum(1, _BRIEF_WORDS / lengths)
        self._scale = quotable * standing**self._breadth / (lengths + _LENGTH_ALLOWANCE)

    def scores(self) -> FloatArray:
        added = np.bincount(self._rows, self._worth[self._pairs], len(self._scale))
        scores: FloatArray = (added + self._key_weight * self._keys.scores()) * self._scale
        return scores

    def take(self, row: int) -> None:
        self._worth[self._pairs[self._rows == row]] = 0
        self._keys.take(row)
        self._scale[self._articles == self._articles[row]] *= 1 - self._breadth / 2


def _weigh_pairs(
    candidates: Excerpt, prominence: FloatArray
) -> tuple[FloatArray, IntArray, IntArray]:
    """The worth of each distinct pair of words, and the pair and row of each occurrence.

    A pair is worth more the more articles give it early, and both its words, and the more often.
    """
    corpus, vocabulary = candidates.corpus, candidates.corpus.vocabulary
    sentence_articles = corpus.sentence_articles[candidates.sentences]
    articles = np.unique(sentence_articles)
    # Titles cannot be quoted, but each is one more witness to what matters.
    titles = [corpus.titles.row(article) for article in articles]
    title_rows = len(prominence) + np.repeat(np.arange(len(titles)), list(map(len, titles)))
    forms = np.concatenate([candidates.forms, *titles])
    is_word = vocabulary.is_word[forms]
    forms, rows = forms[is_word], np.concatenate([candidates.rows, title_rows])[is_word]
    witnesses = np.concatenate([sentence_articles, len(corpus.articles) + articles])[rows]
    weights = np.concatenate([prominence, np.ones(len(titles))])[rows] / len(articles)

    terms = vocabulary.form_terms[forms]
    is_stop = terms == NO_TERM
    words = np.where(is_stop, len(vocabulary.terms) + forms, terms)
    starts = np.flatnonzero(rows[:-1] == rows[1:])
    word_numbers, word_support = _support(words, witnesses, weights)
    pairs, worth = _support(
        pair_keys(words[starts], words[starts + 1]), witnesses[starts], weights[starts]
    )
    support, factors = word_support[word_numbers], np.where(is_stop, _STOP_WORD_FACTOR, 1)
    of_words = np.zeros(len(worth))
    of_words[pairs] = (np.minimum(support[:-1], support[1:]) * factors[:-1] * factors[1:])[starts]
    worth = worth * of_words * np.sqrt(np.bincount(pairs))
    worth /= _WORTH_CEILING + worth
    in_sentence = rows[starts] < len(prominence)
    return worth / worth.max(initial=1e-9), pairs[in_sentence], rows[starts][in_sentence]


def _support(
    keys: IntArray, witnesses: IntArray, weights: FloatArray
) -> tuple[IntArray, FloatArray]:
    """Numbers the keys, and adds up for each the weight of its first mention by each witness."""
    order = np.argsort(keys, kind="stable")
    new_key = np.diff(keys[order], prepend=-1) != 0
    first = new_key | (np.diff(witnesses[order], prepend=-1) != 0)
    numbers = np.empty(len(keys), np.int64)
    numbers[order] = np.cumsum(new_key) - 1
    return numbers, np.bincount(numbers[order], weights[order] * first).astype(np.float64)
