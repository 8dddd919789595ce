"""Texts as arrays of numbers, over one vocabulary."""

from array import array
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from pipeline.arrays import BoolArray, IntArray, offsets_of, owners
from pipeline.text.words import TOKEN, plain_form, terms_of

NO_TERM = -1


@dataclass(frozen=True)
class Vocabulary:
    # Each distinct token as it was written, punctuation included.
    forms: list[str]
    # Distinct stems of the forms that are neither stop words nor punctuation.
    terms: list[str]
    # For each form, its place in `terms`, or NO_TERM.
    form_terms: IntArray
    is_word: BoolArray
    # The distinct forms in lower case, numbered, and each form's number among them.
    plain_numbers: dict[str, int]
    plain: IntArray

    def among(self, words: str | Collection[str]) -> BoolArray:
        """Which forms are, in any case, one of these words. A string is split at white space."""
        wanted = words.split() if isinstance(words, str) else words
        listed = np.zeros(len(self.plain_numbers), np.bool_)
        listed[[self.plain_numbers[word] for word in self.plain_numbers.keys() & wanted]] = True
        return listed[self.plain]


@dataclass(frozen=True)
class Tokens:
    """Rows of forms. Row r is `ids[offsets[r]:offsets[r + 1]]`."""

    ids: IntArray
    offsets: IntArray
    vocabulary: Vocabulary

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def row(self, number: int) -> IntArray:
        return self.ids[self.offsets[number] : self.offsets[number + 1]]

    @cached_property
    def rows(self) -> IntArray:
        """The row of each token."""
        return owners(self.offsets)

    @cached_property
    def word_counts(self) -> IntArray:
        """How many words each row has."""
        return np.diff(self._offsets_among(self.vocabulary.is_word[self.ids]))

    @cached_property
    def counts(self) -> csr_array:
        """How often each row holds each term, as float32."""
        terms = self.vocabulary.form_terms[self.ids]
        kept = terms != NO_TERM
        entries = (np.ones(kept.sum(), np.float32), terms[kept], self._offsets_among(kept))
        counts = csr_array(entries, shape=(len(self), len(self.vocabulary.terms)))
        counts.sum_duplicates()
        return counts

    def _offsets_among(self, kept: BoolArray) -> IntArray:
        before = np.zeros(len(kept) + 1, np.int32)
        np.cumsum(kept, out=before[1:])
        return before[self.offsets]


class Numbered(NamedTuple):
    """Rows of strings, each string replaced by its place in `distinct`."""

    distinct: list[str]
    ids: IntArray
    lengths: IntArray


def cut_into_chunks(texts: Iterable[str]) -> Numbered:
    """Cutting at white space is cheap, and then only distinct chunks meet the token pattern."""
    return _number(map(str.split, texts))


def tokenize(language: str, *collections: Sequence[Numbered]) -> list[Tokens]:
    """A collection is a run of texts, cut into chunks share by share. All get one vocabulary."""
    chunks = _number(share.distinct for collection in collections for share in collection)
    forms = _number(map(TOKEN.findall, chunks.distinct))
    vocabulary = _vocabulary(forms.distinct, language)
    forms_of_chunks = csr_array(
        (np.ones(len(forms.ids), np.bool_), forms.ids, offsets_of(forms.lengths).astype(np.int32)),
        shape=(len(chunks.distinct), len(forms.distinct)),
    )
    common_ids = iter(np.split(chunks.ids, offsets_of(chunks.lengths)[1:]))
    results = []
    for collection in collections:
        ids = np.concatenate([next(common_ids)[share.ids] for share in collection])
        offsets = offsets_of(np.concatenate([share.lengths for share in collection]))
        # Taking rows of a sparse matrix keeps their entries in order, repeats included.
        expanded = forms_of_chunks[ids]
        results.append(Tokens(expanded.indices, expanded.indptr[offsets], vocabulary))
    return results


def _number(rows: Iterable[list[str]]) -> Numbered:
    numbers = defaultdict[str, int](count().__next__)
    ids, lengths = array("i"), array("i")
    for row in rows:
        ids.extend(map(numbers.__getitem__, row))
        lengths.append(len(row))
    return Numbered(list(numbers), np.frombuffer(ids, np.int32), np.frombuffer(lengths, np.int32))


def _vocabulary(forms: list[str], language: str) -> Vocabulary:
    numbers = defaultdict[str, int](count().__next__)
    form_terms = [NO_TERM if term is None else numbers[term] for term in terms_of(forms, language)]
    is_word = np.array([form[0].isalnum() for form in forms], dtype=np.bool_)
    plain_numbers = defaultdict[str, int](count().__next__)
    plain = np.array([plain_numbers[plain_form(form)] for form in forms], np.int32)
    terms = np.array(form_terms, np.int32)
    return Vocabulary(forms, list(numbers), terms, is_word, dict(plain_numbers), plain)
