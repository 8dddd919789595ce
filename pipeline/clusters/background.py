"""The word counts and collocations of a whole collection, against which a cluster stands out."""

import numpy as np
from msgspec import Struct

from pipeline.arrays import BoolArray, IntArray
from pipeline.clusters.excerpt import Excerpt, pair_keys, pair_parts, sentences_of
from pipeline.clusters.likelihood import SIGNIFICANT, log_likelihood
from pipeline.text.corpus import Corpus
from pipeline.text.tokens import NO_TERM, Vocabulary


class Background(Struct, frozen=True):
    """It grows a corpus at a time, and a term's number never changes."""

    term_numbers: dict[str, int]
    articles: int
    # For each term, how often it occurs and how many articles hold it.
    counts: IntArray
    spread: IntArray
    # Sorted keys of pairs of term numbers, and how often each occurs.
    collocations: IntArray
    collocation_counts: IntArray

    def numbers_of(self, vocabulary: Vocabulary) -> IntArray:
        numbers = [self.term_numbers.get(term, NO_TERM) for term in vocabulary.terms]
        return np.array(numbers, np.int32)


NO_BACKGROUND = Background({}, 0, *np.zeros((4, 0), np.int64))


class Comparison:
    """A background, looked up by the terms of one corpus."""

    def __init__(self, background: Background, vocabulary: Vocabulary) -> None:
        self._background = background
        self._numbers = background.numbers_of(vocabulary)
        # NO_TERM is -1, so it finds the zero at the end.
        self.counts = np.append(background.counts, 0)[self._numbers]
        self.size = int(background.counts.sum())

    def collocation_counts(self, pairs: IntArray) -> IntArray:
        """Zero for a pair that is no collocation."""
        known = self._background.collocations
        if not len(known):
            return np.zeros(len(pairs), np.int64)
        keys = pair_keys(*(self._numbers[terms] for terms in pair_parts(pairs)))
        places = np.minimum(known.searchsorted(keys), len(known) - 1)
        return np.where(known[places] == keys, self._background.collocation_counts[places], 0)


def count_background(
    corpus: Corpus, said: BoolArray, earlier: Background = NO_BACKGROUND
) -> Background:
    """The counts of the corpus, added to any earlier ones."""
    known = dict(earlier.term_numbers)
    numbers = np.array(
        [known.setdefault(term, len(known)) for term in corpus.vocabulary.terms], np.int32
    )
    counts, spread = (
        np.pad(tally, (0, len(known) - len(tally))) for tally in (earlier.counts, earlier.spread)
    )
    whole = Excerpt(corpus, sentences_of(corpus, said, np.arange(len(corpus.articles))))
    counts[numbers[whole.words.distinct]] += whole.words.counts
    spread[numbers[whole.words.distinct]] += whole.word_spread
    pairs, pair_counts = find_collocations(whole)
    found = pair_keys(*(numbers[terms] for terms in pair_parts(pairs)))
    collocations, places = np.unique(np.append(earlier.collocations, found), return_inverse=True)
    pair_counts = np.bincount(places, np.append(earlier.collocation_counts, pair_counts))
    articles = earlier.articles + len(corpus.articles)
    return Background(known, articles, counts, spread, collocations, pair_counts.astype(np.int32))


def find_collocations(excerpt: Excerpt) -> tuple[IntArray, IntArray]:
    """Pairs whose second term follows the first far more than it follows others, with counts."""
    words, pairs = excerpt.words, excerpt.pairs
    repeated, together = pairs.distinct[pairs.counts > 1], pairs.counts[pairs.counts > 1]
    first, second = (
        words.counts[words.distinct.searchsorted(terms)] for terms in pair_parts(repeated)
    )
    scores = log_likelihood(together, first, second - together, len(excerpt.forms) - first)
    return repeated[scores >= SIGNIFICANT], together[scores >= SIGNIFICANT]
