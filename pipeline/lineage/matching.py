"""Which of the last report's views, or clusters, each new one continues.

Two things say so: members in common, and wording in common. Members decide while the two reports
share articles. Wording takes over as a rolling window turns those articles over.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from typing import NamedTuple

from pipeline.records.lineage import Anchor, Family, Likeness, Trace

# Below this mix of common members and common wording, two groups are different issues.
_SAME_ISSUE = 0.45
# The say that members have, at most, in that mix.
_MEMBERS_WEIGHT = 0.6
# Nearly the same wording is enough whatever the members say: corrected texts move every sentence.
_WORDING_ALONE = 0.55
# Members have their full say once this share of both groups lies in articles of both reports.
_AMPLE_EVIDENCE = 0.25
# Where both would do, an id that readers have just seen is kept before an older one returns.
_RETURN_DISCOUNT = 0.8
# A merge or split moves at least this share of a group.
_MOST = 0.5


class Candidate(NamedTuple):
    """A view or cluster of the new report."""

    members: Iterable[Anchor]
    likeness: Likeness
    # Its members, counted by the number of the report in which their articles arrived.
    arrivals: Counter[int]


class Matches(NamedTuple):
    """Candidates are named by their place in the list."""

    continues: dict[int, Trace]
    # For an id that ends here while most of its members go on, who took them, the largest first.
    merged_into: dict[str, list[int]]
    # For a candidate that continues none of the last report's, the one that most of it came from.
    split_from: dict[int, Trace]


class _Pair(NamedTuple):
    trace: Trace
    place: int
    score: float
    # The common members as a share of the trace's, and of the candidate's.
    of_trace: float
    of_candidate: float


def match(family: Family, candidates: Sequence[Candidate], articles: Set[str]) -> Matches:
    """`articles` are those whose members could still be in a candidate."""
    if not family.issued:
        return Matches({}, {}, {})
    comparer = _Comparer(family, candidates, articles)
    recent = [pair for trace in family.present for pair in comparer.pairs(trace)]
    older = [pair for trace in family.gone for pair in comparer.pairs(trace)]
    claims = [(pair.score, pair) for pair in recent]
    claims += [(pair.score * _RETURN_DISCOUNT, pair) for pair in older]
    continues: dict[int, Trace] = {}
    kept: set[str] = set()
    for _, pair in sorted(claims, key=lambda claim: -claim[0]):
        if pair.score >= _SAME_ISSUE and pair.place not in continues and pair.trace.id not in kept:
            continues[pair.place] = pair.trace
            kept.add(pair.trace.id)
    unbroken = {pair.place for pair in recent if continues.get(pair.place) is pair.trace}
    return Matches(
        continues,
        _takers([pair for pair in recent if pair.trace.id not in kept]),
        {p.place: p.trace for p in recent if p.place not in unbroken and p.of_candidate >= _MOST},
    )


def _takers(pairs: Sequence[_Pair]) -> dict[str, list[int]]:
    """The fewest candidates that hold most of a trace between them."""
    takers, taken = defaultdict[str, list[int]](list), defaultdict[str, float](float)
    for pair in sorted(pairs, key=lambda pair: -pair.of_trace):
        if taken[pair.trace.id] < _MOST:
            takers[pair.trace.id].append(pair.place)
            taken[pair.trace.id] += pair.of_trace
    return {trace: places for trace, places in takers.items() if taken[trace] >= _MOST}


class _Comparer:
    """Looks candidates up by member and by stem, so that unrelated pairs cost nothing."""

    def __init__(self, family: Family, candidates: Sequence[Candidate], articles: Set[str]) -> None:
        sampled = {one for trace in family.present + family.gone for one in trace.likeness.sample}
        self._candidates = candidates
        self._articles = articles
        self._holders: dict[Anchor, int] = {}
        self._users = defaultdict[str, list[tuple[int, float]]](list)
        for place, candidate in enumerate(candidates):
            self._holders.update(dict.fromkeys(sampled.intersection(candidate.members), place))
            for stem, weight in candidate.likeness.wording.items():
                self._users[stem].append((place, weight))

    def pairs(self, trace: Trace) -> Iterator[_Pair]:
        old = trace.likeness
        remaining = [member for member in old.sample if member[0] in self._articles]
        hits = Counter(self._holders[member] for member in remaining if member in self._holders)
        cosines = self._cosines(old)
        alike = {place for place, cosine in cosines.items() if cosine >= _SAME_ISSUE}
        for place in sorted(alike | hits.keys()):
            new = self._candidates[place]
            common = hits[place] * old.size / len(old.sample)
            known = sum(n for report, n in new.arrivals.items() if report <= trace.last_report)
            could_be_common = len(remaining) * old.size / len(old.sample) + known
            overlap = min(2 * common / max(could_be_common, 1), 1)
            evidence = min(len(remaining) / len(old.sample), known / new.likeness.size)
            weight = _MEMBERS_WEIGHT * min(evidence / _AMPLE_EVIDENCE, 1) if old.wording else 1
            mix = weight * overlap + (1 - weight) * cosines[place]
            score = max(mix, _WORDING_ALONE * cosines[place])
            yield _Pair(trace, place, score, common / old.size, common / new.likeness.size)

    def _cosines(self, old: Likeness) -> defaultdict[int, float]:
        cosines = defaultdict[int, float](float)
        for stem, weight in old.wording.items():
            for place, other in self._users.get(stem, ()):
                cosines[place] += weight * other
        return cosines
