"""One step in the life of a topic's views, its stories or its themes."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from msgspec.structs import replace

from pipeline.lineage.history import Listing, Support
from pipeline.lineage.matching import Candidate, Matches, match
from pipeline.lineage.momentum import Standing, advance, emerge, is_fresh
from pipeline.records.history import ChangeKind, History, Milestone, timestamp
from pipeline.records.lineage import Anchor, Family, Likeness, Momentum, Trace

# How many that have left are remembered, in case they return.
_MAX_GONE = 200
_MAX_MILESTONES = 20
# Days of volume kept after a rolling window has passed them.
_MAX_PAST_DAYS = 180


class Group(NamedTuple):
    """A view or cluster of the new report."""

    label: str
    # The article of each member.
    articles: Sequence[str]
    # Read once: a large report has too many to keep a second time.
    members: Iterable[Anchor]
    # The fresh, independent articles that are about it.
    dwelling: Sequence[str]
    likeness: Likeness


class Moment(NamedTuple):
    """What all the groups of one report have in common."""

    listing: Listing
    # The report's number, and that in which each article arrived. A first report has no changes.
    number: int
    arrivals: dict[str, int]
    # Articles that arrived after this report are fresh.
    last_old: int
    now: datetime
    # The first day of a rolling window.
    rolled_to: str | None


class Turn(NamedTuple):
    trace: Trace
    milestone: Milestone


class Step(NamedTuple):
    family: Family
    # One for each group, as are the family's present traces.
    histories: list[History]
    turns: list[Turn]


def follow_family(family: Family, groups: Sequence[Group], prefix: str, moment: Moment) -> Step:
    """Ids are the prefix and a number: v for views, s for stories and t for themes."""
    of_views = prefix == "v"
    listing, arrival = moment.listing, moment.arrivals.__getitem__
    candidates = [
        Candidate(group.members, group.likeness, Counter(map(arrival, group.articles)))
        for group in groups
    ]
    matches = match(family, candidates, listing.originals if of_views else listing.articles.keys())
    ids, issued = _assign_ids(matches, len(groups), prefix, family.issued)
    gone, departures = _departures(family, matches, ids, moment)
    taken_in: dict[str | None, list[str]] = {}
    for trace in gone:
        taken_in.setdefault(trace.successor, []).append(trace.id)

    present, histories, turns = [], [], []
    for place, group in enumerate(groups):
        before = matches.continues.get(place)
        support = listing.support(group.articles, by_outlet=of_views)
        standing = Standing(
            number=moment.number,
            reports=len(support.originals),
            trend=support.history.trend,
            members=candidates[place].arrivals,
            dwelling=Counter(map(arrival, group.dwelling)),
        )
        momentum, news = _news(before, standing, matches.split_from.get(place), moment)
        passed = list(news)
        if others := taken_in.get(ids[place]):
            passed.append(Milestone(time=timestamp(moment.now), kind="merged", others=others))
        history, first_article = _lengthen(before, support, passed, moment)
        trace = Trace(
            id=ids[place],
            label=group.label,
            reports=len(support.originals),
            outlets=support.outlets,
            likeness=group.likeness,
            momentum=momentum,
            history=replace(
                history, by_outlet={}, volume=history.volume if moment.rolled_to else {}
            ),
            last_report=moment.number,
            first_article=first_article,
        )
        present.append(trace)
        histories.append(history)
        turns += [Turn(trace, milestone) for milestone in news]

    taken = set(ids)
    gone += [old for old in family.gone if old.id not in taken]
    family = Family(issued=issued, present=present, gone=gone[:_MAX_GONE])
    return Step(family, histories, turns + departures)


def _assign_ids(matches: Matches, count: int, prefix: str, issued: int) -> tuple[list[str], int]:
    ids = []
    for place in range(count):
        if trace := matches.continues.get(place):
            ids.append(trace.id)
        else:
            issued += 1
            ids.append(f"{prefix}{issued}")
    return ids, issued


def _departures(
    family: Family, matches: Matches, ids: list[str], moment: Moment
) -> tuple[list[Trace], list[Turn]]:
    taken = set(ids)
    gone, turns = [], []
    for trace in (trace for trace in family.present if trace.id not in taken):
        takers = [ids[place] for place in matches.merged_into.get(trace.id, ())]
        # If it comes back on fresh reports, that is news again.
        mark = trace.last_report if trace.momentum.announced else trace.momentum.mark
        gone.append(
            replace(trace, momentum=Momentum(mark=mark), successor=next(iter(takers), None))
        )
        # One whose articles are mostly still there has only been grouped another way.
        if takers or 2 * _sampled_arrivals(trace, moment).total() <= len(trace.likeness.sample):
            kind: ChangeKind = "merged" if takers else "fading"
            turns.append(
                Turn(trace, Milestone(time=timestamp(moment.now), kind=kind, others=takers))
            )
    return gone, turns


def _news(
    before: Trace | None, standing: Standing, parent: Trace | None, moment: Moment
) -> tuple[Momentum, list[Milestone]]:
    if moment.number == 1:
        return standing.settled(), []
    if before and before.momentum.announced:
        momentum, kind = advance(before, standing, moment.now)
    else:
        mark = before.momentum.mark if before else 0
        if not before or before.last_report < moment.number - 1:
            mark = max(mark, moment.last_old)
        momentum, kind = emerge(standing, mark, first=before is None)
    # A new issue's first sentences are often put in an old view, and only later stand alone.
    if parent and (not is_fresh(standing.members, moment.last_old) or _was_news(parent, moment)):
        split = Milestone(time=timestamp(moment.now), kind="split", others=[parent.id])
        return standing.settled(), [split]
    return momentum, [Milestone(time=timestamp(moment.now), kind=kind)] if kind else []


def _was_news(trace: Trace, moment: Moment) -> bool:
    return trace.momentum.announced and is_fresh(_sampled_arrivals(trace, moment), moment.last_old)


def _sampled_arrivals(trace: Trace, moment: Moment) -> Counter[int]:
    """Of its sampled members whose articles are still in the report."""
    return Counter(filter(None, (moment.arrivals.get(one[0]) for one in trace.likeness.sample)))


def _lengthen(
    before: Trace | None, support: Support, passed: list[Milestone], moment: Moment
) -> tuple[History, str | None]:
    """Adds what the report's own articles no longer show. Also names the first article."""
    past = before.history if before else History()
    history = replace(support.history, milestones=(past.milestones + passed)[-_MAX_MILESTONES:])
    if moment.rolled_to:
        earlier = [(day, n) for day, n in past.volume.items() if day < moment.rolled_to]
        history = replace(history, volume=dict(earlier[-_MAX_PAST_DAYS:]) | history.volume)
    has_left = before is not None and before.first_article not in moment.listing.articles
    earliest = min(filter(None, (past.first_seen, history.first_seen)), default=None)
    if before and has_left and past.first_seen == earliest:
        history = replace(history, first_seen=past.first_seen, first_source=past.first_source)
        return history, before.first_article
    return history, support.first_article
