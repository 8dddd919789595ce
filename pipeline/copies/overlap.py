"""Whether two texts are one piece of writing, judged by what they share and where.

Editors cut from the end and add paragraphs, so a copy carries its source from the top, almost
unbroken. Different articles that share a quotation, a caption or a footer do not.
"""

import re
from typing import NamedTuple

import numpy as np

from pipeline.arrays import BoolArray
from pipeline.copies.shingles import SHINGLE_WORDS, Hashes, shingles, word_hashes

# A stretch is carried if this much of it is, which leaves room for a changed word or line.
_UNBROKEN = 0.8
# A headline and a byline may differ, but the rest of the opening is kept...
_OPENING_WORDS, _OPENING_SHARE = 50, 0.6
# ...unless the lead was rewritten and nearly all else is there.
_SHARE_WITHOUT_OPENING = 0.85
# How much of the shorter text the stretch must fill. Less will do where it is too long to be an
# outlet's standing introduction.
_SHARE, _SHARE_OF_LONG_STRETCH = 0.55, 1 / 3
_LONG_STRETCH_WORDS = 90
# A text that fills less of another than this is only cited there.
_SHARE_OF_CARRIER = 0.2
# About one sentence. Less than this is shared by chance.
_FEWEST_WORDS = 15
# A quotation that runs over several paragraphs is opened in each and closed in the last.
_QUOTATION = re.compile(
    r"""["“„«»][^"“”„«»\n]*["“”«»]?|['‘](?<![\w.,!?].)(?:[^'‘’\n]|['’](?=\w))*+['’]?"""
)


class Passages(NamedTuple):
    """A text's shingles."""

    in_order: Hashes
    # These two are sorted.
    whole: Hashes
    quoted: Hashes


def passages_of(text: str) -> Passages:
    runs = shingles(word_hashes(text))
    quoted = shingles(word_hashes(" ".join(_QUOTATION.findall(text))))
    return Passages(runs, np.sort(runs), np.sort(quoted))


def same_writing(first: Passages, second: Passages) -> bool:
    texts = first.in_order, second.in_order
    own = [runs[~(_among(runs, first.quoted) | _among(runs, second.quoted))] for runs in texts]
    # Anyone may quote a speech, so quotations count only between texts that are nothing else.
    first_runs, second_runs = own if max(map(len, own)) >= _FEWEST_WORDS else texts
    if min(len(first_runs), len(second_runs)) < _FEWEST_WORDS:
        return False
    return _is_carried(_among(first_runs, second.whole), len(second_runs)) or _is_carried(
        _among(second_runs, first.whole), len(first_runs)
    )


def _is_carried(shared: BoolArray, carrier_words: int) -> bool:
    """`shared` says which of a text's shingles the other text has."""
    covered = np.convolve(shared, np.ones(SHINGLE_WORDS, np.bool_))[: len(shared)]
    opening = covered[: min(_OPENING_WORDS, carrier_words)]
    if opening.mean() < _OPENING_SHARE and covered.mean() < _SHARE_WITHOUT_OPENING:
        return False
    so_far = covered.cumsum()
    stretch = int(so_far[so_far >= _UNBROKEN * np.arange(1, len(covered) + 1)].max(initial=0))
    share = _SHARE_OF_LONG_STRETCH if stretch >= _LONG_STRETCH_WORDS else _SHARE
    shorter = min(len(shared), carrier_words)
    return stretch >= max(share * shorter, _SHARE_OF_CARRIER * carrier_words, _FEWEST_WORDS)


def _among(runs: Hashes, ordered: Hashes) -> BoolArray:
    """As `np.isin`, which would sort again."""
    if not len(ordered):
        return np.zeros(len(runs), np.bool_)
    found: BoolArray = ordered.take(ordered.searchsorted(runs), mode="clip") == runs
    return found
