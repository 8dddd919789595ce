"""Whether two texts are one piece of writing, judged by what they share and where.

Editors cut and add, so two copies run together from the top, and where they part only one has
words of its own. Where different articles share a caption or footer, both have their own before it.
"""

import re
from typing import NamedTuple

import numpy as np

from pipeline.arrays import BoolArray, IntArray
from pipeline.copies.shingles import SHINGLE_WORDS, Hashes, shingles, word_hashes

# Texts still run together with one word replaced for every four shared.
_REPLACED_PER_SHARED = 0.25
# How much of the shorter text that stretch must fill. Less will do where it is too long to be an
# outlet's standing introduction, and more is needed where the leads differ.
_SHARE = 0.45
_SHARE_OF_LONG_STRETCH, _LONG_STRETCH_WORDS = 1 / 3, 90
_SHARE_WITH_NEW_LEAD = 0.8
# The leads are the same if no more than a headline and byline are replaced on the way in.
_HEADLINE_WORDS, _LEAD_WORDS = 25, 30
# A text that fills less of another than this, and not its top, is only cited there.
_SHARE_OF_LONGER = 0.2
# About one sentence. Less than this is shared by chance.
_FEWEST_WORDS = 15
# A quotation that runs over several paragraphs is opened in each and closed in the last. No mark
# opens one straight after a word, so a missing mark does not turn the rest inside out.
_QUOTATION = re.compile(
    r"""["“„«»'‘] (?<![\w.,!?].)
        (?: (?<=['‘]) (?:[^'‘’\n]|['’](?=\w))*+ | [^"“”„«»\n]* )""",
    re.VERBOSE,
)


class Passages(NamedTuple):
    """A text's shingles."""

    in_order: Hashes
    # Sorted.
    quoted: Hashes


def passages_of(text: str) -> Passages:
    quoted = shingles(word_hashes(" ".join(_QUOTATION.findall(text))))
    return Passages(shingles(word_hashes(text)), np.sort(quoted))


def same_writing(first: Passages, second: Passages) -> bool:
    texts = [first.in_order, second.in_order]
    own = [runs[~(_among(runs, first.quoted) | _among(runs, second.quoted))] for runs in texts]
    # Anyone may quote a speech, so quotations count only between texts that are nothing else.
    shorter, longer = sorted(own if max(map(len, own)) >= _FEWEST_WORDS else texts, key=len)
    in_shorter, in_longer = _shared_places(shorter, longer)
    if len(in_shorter) < _FEWEST_WORDS:
        return False
    shared, replaced = _alignment(in_shorter, in_longer)
    stretch = shared[replaced <= _REPLACED_PER_SHARED * shared].max(initial=0)
    if in_longer[0] > _HEADLINE_WORDS and stretch < _SHARE_OF_LONGER * len(longer):
        return False
    if replaced[shared <= _LEAD_WORDS].max() > _HEADLINE_WORDS:
        share = _SHARE_WITH_NEW_LEAD
    else:
        share = _SHARE_OF_LONG_STRETCH if stretch >= _LONG_STRETCH_WORDS else _SHARE
    return bool(stretch >= share * len(shorter))


def _shared_places(runs: Hashes, others: Hashes) -> tuple[IntArray, IntArray]:
    """Where each shared shingle is in `runs`, in order, and where it first is in `others`."""
    order = others.argsort(kind="stable")
    ordered = others[order]
    places = np.flatnonzero(_among(runs, ordered))
    return places, order[ordered.searchsorted(runs[places])]


def _alignment(here: IntArray, there: IntArray) -> tuple[IntArray, IntArray]:
    """Up to each shared shingle: how many words are shared, and how many were replaced.

    A gap in one text alone was added or cut, and costs nothing.
    """
    gaps_here, gaps_there = np.diff(here, prepend=-1) - 1, np.diff(there, prepend=-1) - 1
    gaps = np.where(gaps_there < 0, gaps_here, np.minimum(gaps_here, gaps_there))
    # A shingle's last words are shared even though the shingles that they start are not.
    seams = np.minimum(gaps, SHINGLE_WORDS - 1)
    seams[0] = 0
    return (seams + 1).cumsum(), (gaps - seams).cumsum()


def _among(runs: Hashes, ordered: Hashes) -> BoolArray:
    """As `np.isin`, which would sort again."""
    if not len(ordered):
        return np.zeros(len(runs), np.bool_)
    found: BoolArray = ordered.take(ordered.searchsorted(runs), mode="clip") == runs
    return found
