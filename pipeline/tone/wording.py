"""Finds listed words among a corpus's tokens, whatever their case."""

from collections.abc import Collection

import numpy as np

from pipeline.arrays import BoolArray, IntArray
from pipeline.text.tokens import NO_TERM, Tokens


class Wording:
    """Every mask has one entry a token. Lists of words are separated by white space."""

    def __init__(self, tokens: Tokens) -> None:
        vocabulary = tokens.vocabulary
        self.tokens = tokens
        # The distinct words in lower case, and each token's place among them.
        self.words = vocabulary.plain_numbers
        self.ids = vocabulary.plain.take(tokens.ids)
        self.is_content = (vocabulary.form_terms != NO_TERM).take(tokens.ids)
        self.opens_sentence = np.diff(tokens.rows, prepend=-1) > 0

    def among(self, words: str | Collection[str]) -> BoolArray:
        return self.tokens.vocabulary.among(words).take(self.tokens.ids)

    def after(self, words: str) -> BoolArray:
        return np.roll(self.among(words), 1) & ~self.opens_sentence

    def pairs(self, listed: str) -> IntArray:
        """Where each of some comma-separated pairs of words starts."""
        pairs = [pair.split() for pair in listed.split(",")]
        places = np.flatnonzero(self.after(" ".join(first for first, _ in pairs))) - 1
        found = np.zeros(len(places), np.bool_)
        firsts, seconds = self.ids[places], self.ids[places + 1]
        for first, second in pairs:
            found |= (firsts == self.words.get(first, -1)) & (seconds == self.words.get(second, -1))
        return places[found]
