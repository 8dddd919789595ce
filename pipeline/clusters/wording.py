"""From a stem, or a pair of stems, back to the words as people write them."""

import re
from collections import Counter

import numpy as np

from pipeline.arrays import IntArray
from pipeline.clusters.excerpt import Excerpt
from pipeline.clusters.sampling import spread_over
from pipeline.text.tokens import NO_TERM

# A neighbour that comes along this often is part of the expression: COVID-19, Thomas Eric Duncan.
_INSEPARABLE_SHARE = 0.7
_LONGEST_EXPRESSION_TOKENS = 5
_SAMPLED_OCCURRENCES = 24
# Fewer occurrences cannot show that a neighbouring word belongs, though a hyphen does.
_FEWEST_TO_JOIN_WORDS = 3

_Tokens = tuple[int, ...]


class Wording:
    """How one cluster writes its terms."""

    def __init__(self, cluster: Excerpt) -> None:
        self._cluster = cluster
        self._forms = cluster.corpus.vocabulary.forms
        self._form_terms = cluster.corpus.vocabulary.form_terms

    def write(self, places: IntArray, width: int, *, join_words: bool) -> tuple[str, set[int]]:
        """The commonest spelling of the `width` tokens at these places, and the terms in it.

        A hyphenated word is completed, and with `join_words` so is a longer name or set phrase.
        """
        places = np.asarray(spread_over(places, _SAMPLED_OCCURRENCES))
        join_words &= len(places) >= _FEWEST_TO_JOIN_WORDS
        reach = _LONGEST_EXPRESSION_TOKENS
        windows = self._windows(places, reach, width)
        first, last = reach, reach + width - 1
        for step in (1, -1):
            while last - first < reach - 1:
                edge = last if step > 0 else first
                taken, agreeing = self._neighbour(windows, edge, step, join_words)
                if not taken or len(agreeing) < _INSEPARABLE_SHARE * len(windows):
                    break
                windows = agreeing
                first, last = min(first, edge + taken * step), max(last, edge + taken * step)
        spellings = Counter(window[first : last + 1] for window in windows)
        tokens = max(spellings, key=spellings.__getitem__)
        terms = {int(self._form_terms[form]) for form in tokens} - {NO_TERM}
        return self._join(tokens), terms

    def _windows(self, places: IntArray, reach: int, width: int) -> list[_Tokens]:
        """The forms around each place, with -1 beyond its sentence."""
        cluster = self._cluster
        around = places[:, None] + np.arange(-reach, reach + width)
        inside = (around >= 0) & (around < len(cluster.rows))
        inside &= cluster.rows.take(around, mode="clip") == cluster.rows[places, None]
        forms = np.where(inside, cluster.forms.take(around, mode="clip"), -1)
        return list(map(tuple, forms.tolist()))

    def _neighbour(
        self, windows: list[_Tokens], edge: int, step: int, join_words: bool
    ) -> tuple[int, list[_Tokens]]:
        """How many tokens the commonest continuation takes, and the windows that have it."""
        continuations: dict[tuple[int, str], list[_Tokens]] = {}
        for window in windows:
            near, far = window[edge + step], window[edge + 2 * step]
            if near < 0:
                continue
            if self._forms[near] == "-" and far >= 0 and self._forms[far][0].isalnum():
                continuations.setdefault((2, self._forms[far].lower()), []).append(window)
            elif join_words and self._form_terms[near] != NO_TERM:
                continuations.setdefault((1, str(self._form_terms[near])), []).append(window)
        if not continuations:
            return 0, []
        commonest = max(continuations, key=lambda key: len(continuations[key]))
        return commonest[0], continuations[commonest]

    def _join(self, tokens: _Tokens) -> str:
        text = " ".join(self._forms[form] for form in tokens).replace(" - ", "-")
        return re.sub(r"['’]s$", "", text)
