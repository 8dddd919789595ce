"""Gives a new report the ids and histories that the earlier ones have earned."""

from collections.abc import Container, Mapping
from datetime import UTC, datetime
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from pipeline.lineage.family import Group, Moment, Step, Turn, follow_family
from pipeline.lineage.history import Listing
from pipeline.lineage.likeness import SAMPLED_MEMBERS, spread, view_passage, wordings
from pipeline.lineage.momentum import dwelling_on, last_old_report
from pipeline.records.cluster import Cluster
from pipeline.records.event import Change, Subject
from pipeline.records.feedback import Lineup
from pipeline.records.history import Milestone, timestamp
from pipeline.records.lineage import Family, Likeness, Lineage
from pipeline.records.report import Report
from pipeline.urls import content_id

# A first report logs this many of its views, and of its stories, as having been new.
_FIRST_CHANGES = 100
_ANCHOR = attrgetter("article", "start", "end")


class Followed(NamedTuple):
    report: Report
    listing: Listing
    lineage: Lineage
    changes: list[Change]


def with_history(report: Report) -> Report:
    """The report as a topic's first would be published."""
    return follow(report, {}, None, datetime.min.replace(tzinfo=UTC)).report


def follow(
    report: Report,
    texts: Mapping[str, str],
    previous: Lineage | None,
    now: datetime,
    *,
    rolling: bool = False,
) -> Followed:
    """`texts` holds each article's text by its id. `rolling` says that the window moves."""
    listing = Listing(report.articles)
    past = previous or Lineage()
    number = past.number + 1
    arrivals = {article: past.arrivals.get(article, number) for article in listing.articles}
    last_old = last_old_report(arrivals.values(), number)
    moment = Moment(listing, number, arrivals, last_old, now, report.since if rolling else None)
    fresh = {one: texts[one] for one in listing.originals if arrivals[one] > last_old}
    views = follow_family(past.views, _view_groups(report, texts, fresh), "v", moment)
    # Another event may be told in the same words, so a story is known by its articles alone.
    story_groups = [_cluster_group(story, {}, fresh) for story in report.stories]
    stories = follow_family(past.stories, story_groups, "s", moment)
    key_words = [" ".join(theme.keywords + theme.keyphrases) for theme in report.themes]
    theme_groups = [
        _cluster_group(theme, wording, fresh)
        for theme, wording in zip(report.themes, wordings(key_words, report.language), strict=True)
    ]
    themes = follow_family(past.themes, theme_groups, "t", moment)

    lineage = Lineage(
        number=number,
        arrivals=arrivals,
        views=views.family,
        stories=stories.family,
        themes=themes.family,
    )
    steps: dict[Subject, Step] = {"view": views, "story": stories}
    changes = [
        _change(report, subject, turn)
        for subject, step in steps.items()
        for turn in (step.turns if previous else _beginnings(step.family, now))
    ]
    return Followed(_relabel(report, views, stories, themes), listing, lineage, changes)


def lineup_of(views: Family) -> Lineup:
    order = [trace.id for trace in views.present]
    holders = {view: view for view in order}
    # A successor left later than the view that it took in, and so comes first.
    for trace in views.gone:
        if trace.successor in holders:
            holders[trace.id] = holders[trace.successor]
    successors = {view: holder for view, holder in holders.items() if view != holder}
    return Lineup(order=order, successors=successors)


def _view_groups(report: Report, texts: Mapping[str, str], fresh: Mapping[str, str]) -> list[Group]:
    passages = [view_passage(view, texts) for view in report.views]
    groups = []
    for view, wording in zip(report.views, wordings(passages, report.language), strict=True):
        spans = view.sentences
        sample = list(map(_ANCHOR, spread(spans, SAMPLED_MEMBERS)))
        likeness = Likeness(size=len(spans), sample=sample, wording=wording)
        articles, dwelling = [span.article for span in spans], dwelling_on(spans, fresh)
        groups.append(Group(view.label, articles, map(_ANCHOR, spans), dwelling, likeness))
    return groups


def _cluster_group(cluster: Cluster, wording: dict[str, float], fresh: Container[str]) -> Group:
    members = [(article, 0, 0) for article in cluster.articles]
    likeness = Likeness(size=len(members), sample=spread(members, SAMPLED_MEMBERS), wording=wording)
    dwelling = [article for article in cluster.articles if article in fresh]
    return Group(cluster.label, cluster.articles, members, dwelling, likeness)


def _relabel(report: Report, views: Step, stories: Step, themes: Step) -> Report:
    theme_ids: dict[str | None, str] = {
        theme.id: trace.id
        for theme, trace in zip(report.themes, themes.family.present, strict=True)
    }

    def clusters(found: list[Cluster], step: Step) -> list[Cluster]:
        return [
            replace(cluster, id=trace.id, history=history, theme=theme_ids.get(cluster.theme))
            for cluster, trace, history in zip(
                found, step.family.present, step.histories, strict=True
            )
        ]

    return replace(
        report,
        views=[
            replace(view, id=trace.id, history=history)
            for view, trace, history in zip(
                report.views, views.family.present, views.histories, strict=True
            )
        ],
        stories=clusters(report.stories, stories),
        themes=clusters(report.themes, themes),
    )


def _beginnings(family: Family, now: datetime) -> list[Turn]:
    """Dated by their first articles, so that a backfill of old news is not new since Friday."""
    turns = []
    for trace in family.present[:_FIRST_CHANGES]:
        seen = trace.history.first_seen or timestamp(now)
        time = seen if "T" in seen else f"{seen}T00:00:00Z"
        turns.append(Turn(trace, Milestone(time=min(time, timestamp(now)), kind="new")))
    return turns


def _change(report: Report, subject: Subject, turn: Turn) -> Change:
    trace, milestone = turn
    occasion = (report.topic or "", str(report.revision), milestone.time)
    return Change(
        id=content_id(*occasion, trace.id, milestone.kind),
        time=milestone.time,
        subject=subject,
        kind=milestone.kind,
        subject_id=trace.id,
        label=trace.label,
        reports=trace.reports,
        outlets=trace.outlets,
        first_seen=trace.history.first_seen,
        first_source=trace.history.first_source,
        others=milestone.others,
    )
