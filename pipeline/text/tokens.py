"""Texts as arrays of numbers, over one vocabulary."""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import count

import numpy as np
from scipy.sparse import csr_array

from pipeline.arrays import BoolArray, IntArray, offsets_of, owners
from pipeline.text.words import TOKEN, terms_of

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


def tokenize(language: str, *collections: Iterable[str]) -> list[Tokens]:
    """One row a text. The results share a vocabulary.

    Texts are cut at white space, which is cheap, and only distinct chunks meet the token pattern.
    """
    chunk_numbers = defaultdict[str, int](count().__next__)
    chunked = [_number(map(str.split, texts), chunk_numbers) for texts in collections]
    form_numbers = defaultdict[str, int](count().__next__)
    chunk_forms, chunk_offsets = _number(map(TOKEN.findall, chunk_numbers), form_numbers)
    vocabulary = _vocabulary(list(form_numbers), language)
    forms_of_chunks = csr_array(
        (np.ones(len(chunk_forms), np.bool_), chunk_forms, chunk_offsets.astype(np.int32)),
        shape=(len(chunk_numbers), len(form_numbers)),
    )
    results = []
    for chunks, offsets in chunked:
        # Taking rows of a sparse matrix keeps their entries in order, repeats included.
        expanded = forms_of_chunks[chunks]
        results.append(Tokens(expanded.indices, expanded.indptr[offsets], vocabulary))
    return results


def _number(rows: Iterable[list[str]], numbers: defaultdict[str, int]) -> tuple[IntArray, IntArray]:
    ids, lengths = array("i"), []
    for row in rows:
        ids.extend(map(numbers.__getitem__, row))
        lengths.append(len(row))
    return np.frombuffer(ids, dtype=np.int32), offsets_of(lengths)


def _vocabulary(forms: list[str], language: str) -> Vocabulary:
    numbers = defaultdict[str, int](count().__next__)
    form_terms = [NO_TERM if term is None else numbers[term] for term in terms_of(forms, language)]
    is_word = np.array([form[0].isalnum() for form in forms], dtype=np.bool_)
    return Vocabulary(forms, list(numbers), np.array(form_terms, dtype=np.int32), is_word)
