"""From the merits of a cluster's terms or pairs to its five keys."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pipeline.arrays import BoolArray, FloatArray, IntArray
from pipeline.clusters.excerpt import Excerpt
from pipeline.clusters.occurrences import Occurrences
from pipeline.clusters.wording import Wording

KEY_COUNT = 5
# Some candidates turn out to be numbers, or parts of one already chosen, so more are tried.
_CANDIDATES = 8 * KEY_COUNT


@dataclass(frozen=True)
class Key:
    """A key word or key phrase."""

    text: str
    # A term, or the key of a pair of terms.
    number: int


def best_keys(
    cluster: Excerpt,
    occurrences: Occurrences,
    eligible: BoolArray,
    merits: Sequence[BoolArray | IntArray | FloatArray],
) -> list[Key]:
    """By the first merit, then the second, and so on. Ties go to the term that came first."""
    numbers = occurrences.distinct[eligible]
    order = np.lexsort((-numbers, *(merit[eligible] for merit in reversed(merits))))
    is_phrase = occurrences is cluster.pairs
    wording = Wording(cluster)
    keys: list[Key] = []
    written: list[set[int]] = []
    for number in numbers[order[::-1][:_CANDIDATES]].tolist():
        text, terms = wording.write(occurrences.of(number), 1 + is_phrase, join_words=is_phrase)
        ends_in_number = not any(map(str.isalpha, text.rpartition(" ")[2]))
        if not ends_in_number and not any(_overlaps(terms, earlier) for earlier in written):
            keys.append(Key(text, number))
            written.append(terms)
            if len(keys) == KEY_COUNT:
                break
    return keys


def _overlaps(terms: set[int], earlier: set[int]) -> bool:
    """One is within the other, or they have two terms in common."""
    return len(terms & earlier) >= min(len(terms), len(earlier), 2)
