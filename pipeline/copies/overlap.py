"""Whether two texts are one piece of writing, judged by what they share and where."""

import re
from typing import NamedTuple

import numpy as np

from pipeline.arrays import BoolArray
from pipeline.copies.shingles import Hashes, distinct, shingles, word_hashes

# Editors cut from the end, so a copy keeps the opening. A quotation or a footer is elsewhere.
OPENING_SHINGLES = 60
_OPENING_SHARE = 0.5
# How much of the shorter text must be shared, where it has the other's opening and where not.
_SHARE_WITH_OPENING = 0.4
_SHARE_WITHOUT_OPENING = 0.8
# A text that fills less of another than this, and not its opening, is only cited there.
_SHARE_OF_LONGER = 0.4
# About one sentence. Less than this is shared by chance.
_FEWEST_SHINGLES = 15
# A quotation that runs over several paragraphs is opened in each and closed in the last.
_QUOTATION = re.compile(
    r"""["“„«»][^"“”„«»\n]*["“”«»]?|['‘](?<!\w.)(?:[^'‘’\n]|['’](?=\w))*+['’]?"""
)


class Passages(NamedTuple):
    """Distinct shingles of a text, sorted."""

    whole: Hashes
    opening: Hashes
    quoted: Hashes


def passages_of(text: str) -> Passages:
    runs = shingles(word_hashes(text))
    quoted = shingles(word_hashes(" ".join(_QUOTATION.findall(text))))
    return Passages(distinct(runs), distinct(runs[:OPENING_SHINGLES]), distinct(quoted))


def same_writing(first: Passages, second: Passages) -> bool:
    shorter, longer = sorted((first, second), key=lambda text: len(text.whole))
    own_words = [_outside_quotations(text.whole, first, second) for text in (shorter, longer)]
    # Anyone may quote a speech, so quotations count only in a text that is nothing else.
    if min(map(len, own_words)) < _FEWEST_SHINGLES:
        own_words = [shorter.whole, longer.whole]
    shared = _among(*own_words).sum()
    if shared < _FEWEST_SHINGLES:
        return False
    of_shorter, of_longer = (shared / size for size in sorted(map(len, own_words)))
    if _among(longer.opening, shorter.whole).mean() >= _OPENING_SHARE:
        return bool(of_shorter >= _SHARE_WITH_OPENING)
    if _among(shorter.opening, longer.whole).mean() >= _OPENING_SHARE:
        return bool(of_longer >= _SHARE_OF_LONGER)
    return bool(of_shorter >= _SHARE_WITHOUT_OPENING and of_longer >= _SHARE_OF_LONGER)


def _outside_quotations(runs: Hashes, first: Passages, second: Passages) -> Hashes:
    return runs[~(_among(runs, first.quoted) | _among(runs, second.quoted))]


def _among(runs: Hashes, ordered: Hashes) -> BoolArray:
    """As `np.isin`, which would sort again."""
    if not len(ordered):
        return np.zeros(len(runs), np.bool_)
    found: BoolArray = ordered.take(ordered.searchsorted(runs), mode="clip") == runs
    return found
