"""Small descriptions by which views and clusters are known again."""

from collections import Counter
from collections.abc import Mapping, Sequence
from heapq import nlargest
from itertools import chain
from math import hypot, log
from typing import TypeVar

from pipeline.records.view import View
from pipeline.text.words import TOKEN, terms_of

T = TypeVar("T")

# Enough to tell within about a tenth what share of the members went where.
SAMPLED_MEMBERS = 100
# Wording settles with a few dozen sentences, and each one costs time at every publish.
_SAMPLED_SENTENCES = 32
_WORDING_STEMS = 24


def wordings(passages: Sequence[str], language: str) -> list[dict[str, float]]:
    """What sets each passage apart from the others."""
    words = [TOKEN.findall(passage) for passage in passages]
    distinct = list(set(chain.from_iterable(words)))
    stem_of = dict(zip(distinct, terms_of(distinct, language), strict=True))
    stems = [Counter(filter(None, map(stem_of.get, own))) for own in words]
    groups_with = Counter(stem for counts in stems for stem in counts)
    rarity = {stem: log(1 + len(stems) / groups) for stem, groups in groups_with.items()}
    return [_wording(counts, rarity) for counts in stems]


def view_passage(view: View, texts: Mapping[str, str]) -> str:
    spans = spread(view.sentences, _SAMPLED_SENTENCES) if texts else []
    return " ".join(texts[span.article][span.start : span.end] for span in spans)


def _wording(counts: Counter[str], rarity: Mapping[str, float]) -> dict[str, float]:
    strongest = nlargest(_WORDING_STEMS, ((n * rarity[stem], stem) for stem, n in counts.items()))
    length = hypot(*(weight for weight, _ in strongest))
    return {stem: round(weight / length, 3) for weight, stem in strongest}


def spread(members: Sequence[T], most: int) -> list[T]:
    """Evenly from first to last, so that some outlive a rolling window."""
    if len(members) <= most:
        return list(members)
    return [members[step * (len(members) - 1) // (most - 1)] for step in range(most)]
