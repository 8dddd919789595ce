"""The default rating of sentences: the paper's, plus the wording that the articles agree on."""

import numpy as np

from pipeline.arrays import FloatArray, IntArray
from pipeline.clusters.candidates import Candidates
from pipeline.clusters.excerpt import Excerpt
from pipeline.clusters.key_scorer import KeyScorer
from pipeline.clusters.occurrences import Occurrences, opens_run, pair_keys
from pipeline.text.tokens import NO_TERM

# Writers put first what matters most. This many sentences in, a mention counts half.
_HALFWAY_DEPTH = 4
# A pair's worth is cut by this for each stop word in it: "of the" says nothing.
_STOP_WORD_FACTOR = 0.55
# Worth levels off towards this, so that one much-repeated name does not outweigh the news.
_WORTH_CEILING = 2.0
# Up to this many articles tell one story, and sentences from anywhere in them fit together. The
# more there are, the more a summary needs key words, and sentences that stand for different events.
_NARROW_ARTICLES = 3
# In the broadest cluster, a sentence loses this share of its score once its event has been told.
_TOLD_EVENT_LOSS = 0.8
# Each of these has one value for a narrow cluster and one for a broad.
# A point of the paper's score, as a share of the best pair's worth.
_KEY_WEIGHTS = 0.03, 0.25
# Added to every length, so that fragments do not win by being short.
_LENGTH_ALLOWANCES = 6, 16


class CoverageScorer:
    """A sentence is rated by the worth of the word pairs that it adds, for its length."""

    def __init__(self, candidates: Candidates, keys: KeyScorer) -> None:
        excerpt = candidates.excerpt
        self._keys, self._events, self._verdicts = keys, candidates.events, candidates.verdicts
        prominence = 1 / (1 + candidates.depths / _HALFWAY_DEPTH)
        self._worth, self._pairs, self._rows = _weigh_pairs(excerpt, prominence)
        self._breadth = 1 - _NARROW_ARTICLES / max(len(excerpt.articles), _NARROW_ARTICLES)
        self._key_weight = np.interp(self._breadth, (0, 1), _KEY_WEIGHTS)
        allowance = np.interp(self._breadth, (0, 1), _LENGTH_ALLOWANCES)
        fitness = candidates.readable * candidates.standing**self._breadth
        self._scale = fitness / (candidates.lengths + allowance)
        self._terms, self._term_rows = excerpt.words.numbers, excerpt.rows[excerpt.words.places]
        self._term_counts = np.maximum(np.bincount(self._term_rows, minlength=len(fitness)), 1)

    def scores(self) -> FloatArray:
        added = np.bincount(self._rows, self._worth[self._pairs], len(self._scale))
        scores: FloatArray = (added + self._key_weight * self._keys.scores()) * self._scale
        return scores

    def take(self, row: int) -> None:
        self._worth[self._pairs[self._rows == row]] = 0
        self._keys.take(row)
        self._scale[self._events == self._events[row]] *= 1 - _TOLD_EVENT_LOSS * self._breadth
        if verdict := self._verdicts[row]:
            # Praise is worded alike and complaints are not, so the majority would take every place.
            agreeing = self._verdicts == verdict
            self._scale[agreeing] *= agreeing.sum() / np.count_nonzero(self._verdicts)
        # The same news in other phrasing shares few pairs, but many terms.
        said = np.zeros(len(self._terms), np.bool_)
        said[self._terms[self._term_rows == row]] = True
        shared = np.bincount(self._term_rows, said[self._terms], len(self._scale))
        self._scale *= (1 - shared / self._term_counts) ** self._breadth


def _weigh_pairs(
    candidates: Excerpt, prominence: FloatArray
) -> tuple[FloatArray, IntArray, IntArray]:
    """The worth of each distinct pair of words, then which pairs are in which sentences.

    A pair is worth more the more articles give it early, and both its words, and the more often.
    """
    corpus, articles = candidates.corpus, candidates.articles
    vocabulary = corpus.vocabulary
    # Titles cannot be quoted, but each is one more witness to what matters.
    titles = [corpus.titles.row(article) for article in articles.tolist()]
    title_rows = len(prominence) + np.repeat(np.arange(len(titles)), list(map(len, titles)))
    forms = np.concatenate([candidates.forms, *titles])
    is_word = vocabulary.is_word[forms]
    forms, rows = forms[is_word], np.concatenate([candidates.rows, title_rows])[is_word]
    witnesses = np.append(candidates.sentence_articles, len(corpus.articles) + articles)[rows]
    weights = np.append(prominence, np.ones(len(titles)))[rows] / len(articles)

    terms = vocabulary.form_terms[forms]
    is_stop = terms == NO_TERM
    keys = np.where(is_stop, len(vocabulary.terms) + forms, terms).astype(np.int32)
    words = Occurrences(keys, np.arange(len(keys)), witnesses)
    support = np.empty(len(keys))
    support[words.places] = _support(words, weights)[words.numbers]
    factors = np.where(is_stop, _STOP_WORD_FACTOR, 1)
    of_words = np.minimum(support[:-1], support[1:]) * factors[:-1] * factors[1:]

    starts = np.flatnonzero(rows[:-1] == rows[1:])
    pairs = Occurrences(pair_keys(keys[starts], keys[starts + 1]), starts, witnesses)
    examples = pairs.places[opens_run(pairs.numbers)]
    worth = _support(pairs, weights) * of_words[examples] * np.sqrt(pairs.counts)
    worth /= _WORTH_CEILING + worth
    rows = rows[pairs.places]
    once = (opens_run(pairs.numbers) | opens_run(rows)) & (rows < len(prominence))
    return worth / worth.max(initial=1e-9), pairs.numbers[once], rows[once]


def _support(occurrences: Occurrences, weights: FloatArray) -> FloatArray:
    """For each key, the sum over witnesses of the weight of its first mention."""
    mentions = weights[occurrences.places] * occurrences.first_in_article
    return np.bincount(occurrences.numbers, mentions).astype(np.float64)
