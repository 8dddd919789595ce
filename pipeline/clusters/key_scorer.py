"""The paper's rating of sentences, by the key words and key phrases in them."""

import numpy as np

from pipeline.arrays import FloatArray
from pipeline.clusters.excerpt import Excerpt
from pipeline.clusters.keys import Key

# The paper gives the order of these values, but no numbers.
FIRST_PHRASE, FIRST_WORD, REPEATED_PHRASE, REPEATED_WORD = 4.0, 3.0, 2.0, 1.0


class KeyScorer:
    """An occurrence is a first one when neither the summary nor its own sentence has had it."""

    def __init__(self, candidates: Excerpt, words: list[Key], phrases: list[Key]) -> None:
        places = [candidates.pairs.of(phrase.number) for phrase in phrases]
        places += [candidates.words.of(word.number) for word in words]
        counts = np.zeros((len(places), len(candidates.sentences)))
        for key, own in enumerate(places):
            counts[key] = np.bincount(candidates.rows[own], minlength=counts.shape[1])
        kinds = len(phrases), len(words)
        repeated = np.repeat([REPEATED_PHRASE, REPEATED_WORD], kinds)
        self._holds = np.minimum(counts, 1)
        self._as_repeats = repeated @ counts
        self._first_bonus = np.repeat([FIRST_PHRASE, FIRST_WORD], kinds) - repeated

    def scores(self) -> FloatArray:
        scores: FloatArray = self._as_repeats + self._first_bonus @ self._holds
        return scores

    def take(self, row: int) -> None:
        self._first_bonus[self._holds[:, row] > 0] = 0
