"""What readers' feedback makes of a report's views."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain, zip_longest
from operator import attrgetter
from statistics import fmean

from msgspec.structs import replace

from pipeline.lineage.history import Listing
from pipeline.records.feedback import Action, Lineup, Placement
from pipeline.records.history import History
from pipeline.records.quote import Tone
from pipeline.records.view import View, view_tone

# A vote moves a view up by a fifth of its rank and a little over one place, so that one vote
# shows wherever the view stands.
_RANK_FACTOR = 0.8
_PLACES = 1.1
# Past this, the factor's power would overflow, and the view is first or last long before.
_MAX_EXPONENT = 100
# Ten clicks, or five minutes of reading, are worth about a vote. Readers click on whatever is at
# the top, so all of their attention together never outweighs a few votes.
_WEAK_VOTE = {"click": 1 / 10, "read": 1 / 300}
_MAX_WEAK_VOTES = 3
_MAX_QUOTES = 5


def arrange(lineup: Lineup, actions: Sequence[Action]) -> list[Placement]:
    """Views in the order that readers see them: pinned first, hidden last.

    Feedback on a view that is out of the report waits for its return. Where the analysis has
    merged it into another, its votes and pin pass on, while its name and hiding, which were meant
    for the narrower issue, do not.
    """
    places = {view: place for place, view in enumerate(lineup.order, 1)}
    groups = _merged_groups(places, actions)
    hosts = {view: host for host, others in groups.items() for view in (host, *others)}
    heirs = hosts | {view: hosts[holder] for view, holder in lineup.successors.items()}
    votes, attention = Counter[str](), defaultdict[str, float](float)
    for action in actions:
        if action.kind == "vote" and action.view in heirs:
            votes[heirs[action.view]] += action.amount
        elif action.kind in _WEAK_VOTE and action.view in heirs:
            attention[heirs[action.view]] += action.amount * _WEAK_VOTE[action.kind]
    pinned = {heirs.get(action.view) for action in actions if action.kind == "pin"}
    hidden = {action.view for action in actions if action.kind == "hide"}
    labels = {action.view: action.label for action in actions if action.kind == "rename"}

    def standing(view: str) -> tuple[bool, bool, float]:
        place = min(places[part] for part in (view, *groups[view]))
        weak = _MAX_WEAK_VOTES * attention[view] / (_MAX_WEAK_VOTES + attention[view])
        weight = votes[view] + weak
        factor = _RANK_FACTOR ** max(-_MAX_EXPONENT, min(weight, _MAX_EXPONENT))
        return view in hidden, view not in pinned, place * factor - _PLACES * weight

    return [
        Placement(
            id=view,
            rank=rank,
            label=labels.get(view),
            votes=votes[view],
            pinned=view in pinned,
            hidden=view in hidden,
            merged=tuple(groups[view]),
        )
        for rank, view in enumerate(sorted(groups, key=standing), 1)
    ]


def shown_views(
    mined: Mapping[str, View], placements: Sequence[Placement], listing: Listing
) -> list[View]:
    """`mined` holds views as the analysis made them. Only merges consult the listing."""
    views = []
    for shown in placements:
        parts = [mined[view] for view in shown.parts]
        views.append(_place_view(_merge_views(parts, listing) if shown.merged else parts[0], shown))
    return views


def _place_view(view: View, placement: Placement) -> View:
    return replace(
        view,
        rank=placement.rank,
        label=placement.label or view.label,
        renamed_from=view.label if placement.label else None,
        votes=float(placement.votes),
        pinned=placement.pinned,
        hidden=placement.hidden,
        merged=list(placement.merged),
    )


def unplace_view(view: View) -> View:
    """Takes back a rename, which is all that placing the view again would not overwrite."""
    return replace(view, label=view.renamed_from or view.label, renamed_from=None)


def _merge_views(parts: Sequence[View], listing: Listing) -> View:
    """One view under the first part's id and label. An article in several parts counts once."""
    sentences = [span for part in parts for span in part.sentences]
    support = listing.support(map(attrgetter("article"), sentences), by_outlet=True)
    tones: dict[Tone, int] = {
        tone: sum(part.tones.get(tone, 0) for part in parts) for tone in parts[0].tones
    }
    in_turn = chain.from_iterable(zip_longest(*(part.quotes for part in parts)))
    ratings = {part.id: part.mean_rating for part in parts if part.mean_rating is not None}
    raters = [part.reports for part in parts if part.id in ratings]
    sizes = [len(part.sentences) for part in parts]
    return replace(
        parts[0],
        cohesion=round(fmean([part.cohesion for part in parts], sizes), 3),
        tone=view_tone(tones),
        tones=tones,
        reports=len(support.originals),
        outlets=support.outlets,
        share=round(len(support.originals) / len(listing.originals), 4),
        mean_rating=round(fmean(ratings.values(), raters), 2) if ratings else None,
        quotes=[quote for quote in in_turn if quote][:_MAX_QUOTES],
        sentences=sentences,
        history=_merged_history([part.history for part in parts], support.history),
    )


def _merged_history(parts: Sequence[History], present: History) -> History:
    """The parts may remember days, and a first article, that have left the window."""
    earliest = min(parts, key=lambda part: (part.first_seen is None, part.first_seen))
    volume = sum((Counter(part.volume) for part in parts), Counter[str]())
    return replace(
        present,
        first_seen=earliest.first_seen,
        first_source=earliest.first_source,
        volume={day: present.volume.get(day, volume[day]) for day in sorted(volume)},
        milestones=parts[0].milestones,
    )


def _merged_groups(places: dict[str, int], actions: Sequence[Action]) -> dict[str, list[str]]:
    """From each view that is shown, in the analysis's order, to the views merged into it."""
    targets: dict[str, str] = {}

    def root(view: str) -> str:
        while view in targets:
            view = targets[view]
        return view

    for action in actions:
        if action.kind == "merge" and action.into and root(action.view) != root(action.into):
            targets[root(action.view)] = root(action.into)
    members = defaultdict[str, list[str]](list)
    for view in places:
        members[root(view)].append(view)
    groups = {}
    for target, views in members.items():
        host = target if target in places else views[0]
        groups[host] = [view for view in views if view != host]
    return groups
