"""From a stem, or a pair of stems, back to the words as people write them."""

from collections import Counter

import numpy as np

from pipeline.arrays import IntArray
from pipeline.clusters.excerpt import Excerpt
from pipeline.clusters.sampling import spread_over
from pipeline.text.tokens import NO_TERM

# A neighbour that comes along this often is part of the expression: COVID-19, Thomas Eric Duncan.
_INSEPARABLE_SHARE = 0.7
# An expression stops growing at this many tokens.
_REACH = 5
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
        places = spread_over(places, _SAMPLED_OCCURRENCES)
        windows = self._windows(places, width)
        grown = self._grow(windows, width, join_words and len(places) >= _FEWEST_TO_JOIN_WORDS)
        # Tokens do not tell a hyphen from a dash between spaces, so the sentence has the last word.
        for agreeing, part in (grown, (windows, slice(_REACH, _REACH + width))):
            spellings = Counter(window[part] for window in agreeing)
            tokens = max(spellings, key=spellings.__getitem__)
            example = next(window for window in agreeing if window[part] == tokens)
            text = self._verbatim(tokens, places[windows.index(example)])
            if text:
                break
        terms = {int(self._form_terms[form]) for form in tokens} - {NO_TERM}
        return text.removesuffix("'s").removesuffix("’s"), terms

    def _grow(
        self, windows: list[_Tokens], width: int, join_words: bool
    ) -> tuple[list[_Tokens], slice]:
        """The part of the windows that most of them agree on, and those that do."""
        first, last = _REACH, _REACH + width - 1
        for step in (1, -1):
            while last - first < _REACH - 1:
                edge = last if step > 0 else first
                taken, agreeing = self._neighbour(windows, edge, step, join_words)
                if len(agreeing) < _INSEPARABLE_SHARE * len(windows):
                    break
                windows = agreeing
                first, last = min(first, edge + taken * step), max(last, edge + taken * step)
        return windows, slice(first, last + 1)

    def _windows(self, places: IntArray, width: int) -> list[_Tokens]:
        """The forms around each place, with -1 beyond its sentence."""
        cluster = self._cluster
        around = places[:, None] + np.arange(-_REACH, _REACH + width)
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

    def _verbatim(self, tokens: _Tokens, place: int) -> str:
        """The tokens as the sentence at that place joins them. Empty if it has them otherwise."""
        cluster = self._cluster
        forms = [self._forms[form] for form in tokens]
        if len(forms) == 1:
            return forms[0]
        sentence = " ".join(cluster.corpus.text(cluster.sentences[cluster.rows[place]]).split())
        joinings = " ".join(forms).replace(" - ", "-"), "".join(forms)
        return next((text for text in joinings if text in sentence), "")
