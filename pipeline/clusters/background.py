"""The word counts and collocations of a whole collection, against which a cluster stands out."""

import numpy as np
from msgspec import Struct

from pipeline.arrays import BoolArray, IntArray
from pipeline.clusters.excerpt import Excerpt, sentences_of
from pipeline.clusters.likelihood import SIGNIFICANT, log_likelihood
from pipeline.clusters.occurrences import pair_keys, pair_parts
from pipeline.clusters.sampling import batches
from pipeline.text.corpus import Corpus
from pipeline.text.tokens import NO_TERM, Vocabulary

# Bounds the memory of counting, which needs several arrays as long as the text.
_TOKENS_AT_ONCE = 500_000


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
        self.counts = np.pad(background.counts, (0, 1))[self._numbers]
        self.articles = background.articles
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
    counts, spread, pairs = _tally(corpus, said)
    pairs, together = find_collocations(pairs, counts, len(corpus.sentences.ids))
    found = pair_keys(*(numbers[terms] for terms in pair_parts(pairs)))
    collocations, places = np.unique(np.append(earlier.collocations, found), return_inverse=True)

    def added(before: IntArray, own: IntArray) -> IntArray:
        total = np.pad(before, (0, len(known) - len(before)))
        total[numbers] += own
        return total

    return Background(
        known,
        earlier.articles + len(corpus.articles),
        added(earlier.counts, counts),
        added(earlier.spread, spread),
        collocations,
        np.bincount(places, np.append(earlier.collocation_counts, together)).astype(np.int32),
    )


def find_collocations(pairs: IntArray, counts: IntArray, tokens: int) -> tuple[IntArray, IntArray]:
    """Pairs whose second term follows the first far more than it follows others, with counts.

    `pairs` has one entry an occurrence, and `counts` one a term.
    """
    distinct, together = np.unique(pairs, return_counts=True)
    repeated, together = distinct[together > 1], together[together > 1]
    first, second = (counts[terms] for terms in pair_parts(repeated))
    significant = log_likelihood(together, first, second - together, tokens - first) >= SIGNIFICANT
    return repeated[significant], together[significant]


def _tally(corpus: Corpus, said: BoolArray) -> tuple[IntArray, IntArray, IntArray]:
    """The count and the spread of each term, and every occurrence of a pair."""
    counts, spread = np.zeros((2, len(corpus.vocabulary.terms)), np.int64)
    pairs = [np.zeros(0, np.int64)]
    tokens = np.diff(corpus.sentences.offsets[corpus.article_offsets])
    for run in batches(tokens.tolist(), _TOKENS_AT_ONCE):
        part = Excerpt(corpus, sentences_of(corpus, said, np.arange(run.start, run.stop)))
        counts[part.words.distinct] += part.words.counts
        spread[part.words.distinct] += part.words.spread
        pairs.append(np.repeat(part.pairs.distinct, part.pairs.counts))
    return counts, spread, np.concatenate(pairs)
