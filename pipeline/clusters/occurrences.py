"""Where terms, or pairs of terms, stand in a run of tokens."""

from functools import cached_property

import numpy as np

from pipeline.arrays import BoolArray, IntArray, owners

_PAIR_SHIFT = 32


class Occurrences:
    """Sorted by key, and within a key by place. A key is a term or a pair of terms."""

    def __init__(self, keys: IntArray, places: IntArray, token_articles: IntArray) -> None:
        """`places` are ascending tokens, and the tokens of an article are together."""
        order = _sorting_order(keys)
        keys, self.places = keys[order], places[order]
        self._token_articles = token_articles
        self._opens_key = opens_run(keys)
        self._offsets = np.append(np.flatnonzero(self._opens_key), len(keys))
        # One entry a key.
        self.distinct = keys[self._opens_key].astype(np.int64)
        self.counts = self._offsets[1:] - self._offsets[:-1]

    def __len__(self) -> int:
        return len(self.places)

    def of(self, key: int) -> IntArray:
        first, last = self.distinct.searchsorted((key, key + 1))
        return self.places[self._offsets[first] : self._offsets[last]]

    @cached_property
    def numbers(self) -> IntArray:
        """For each occurrence, its key's place in `distinct`."""
        return owners(self._offsets)

    @cached_property
    def articles(self) -> IntArray:
        return self._token_articles[self.places]

    @cached_property
    def first_in_article(self) -> BoolArray:
        return self._opens_key | opens_run(self.articles)

    @cached_property
    def spread(self) -> IntArray:
        """How many articles hold each key."""
        return np.bincount(self.numbers[self.first_in_article], minlength=len(self.distinct))


def pair_keys(firsts: IntArray, seconds: IntArray) -> IntArray:
    keys: IntArray = (firsts.astype(np.int64) << _PAIR_SHIFT) | seconds
    return keys


def pair_parts(keys: IntArray) -> tuple[IntArray, IntArray]:
    return keys >> _PAIR_SHIFT, keys & ((1 << _PAIR_SHIFT) - 1)


def opens_run(values: IntArray) -> BoolArray:
    """Whether each value differs from the one before it."""
    opens = np.ones(len(values), np.bool_)
    opens[1:] = values[1:] != values[:-1]
    return opens


def _sorting_order(keys: IntArray) -> IntArray:
    if keys.dtype != np.int32:
        return np.argsort(keys, kind="stable")
    # Several times faster, where a key leaves room for its place in one number.
    return pair_parts(np.sort(pair_keys(keys, np.arange(len(keys)))))[1]
