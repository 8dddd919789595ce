"""What the default method keeps between runs, and the ranked views that follow from it."""

from typing import NamedTuple

import numpy as np
from msgspec import Struct

from pipeline.copies import Folding
from pipeline.records.quote import Quote
from pipeline.records.view import View
from pipeline.views.describe import describe_view
from pipeline.views.members import Members
from pipeline.views.ranking import clarity, cohesion, rank_views, rate_views
from pipeline.views.space import Space


class ViewModel(Struct, frozen=True, kw_only=True):
    space: Space
    # One entry a view. A view keeps its place when its last article leaves.
    centres: np.ndarray
    labels: list[str]
    depths: np.ndarray
    # A later sentence must be more like a centre than this to join its view.
    least_fit: float
    are_reports: bool
    members: Members
    outliers: Members
    # The latest articles to arrive since the build.
    recent: list[str] = []


class MinedViews(NamedTuple):
    views: list[View]
    outliers: list[Quote]
    # None where there was no sentence to learn from.
    model: ViewModel | None


def present(model: ViewModel, folding: Folding) -> MinedViews:
    members, count = model.members, len(model.labels)
    sizes = np.bincount(members.views, minlength=count)
    cohesions = cohesion(members.views, members.fits, count)
    standings = rate_views(members, folding.articles, cohesions, model.are_reports)
    if model.are_reports:
        standings = standings * model.depths * clarity(model.labels)
    ranked = rank_views(standings, model.centres, sizes > 1)
    groups = list(members.by_view(count))
    views = [
        describe_view(groups[view], folding, rank, model.labels[view], cohesions[view])
        for rank, view in enumerate(ranked, 1)
    ]
    outliers = [model.outliers.quote(row, folding.articles) for row in range(len(model.outliers))]
    return MinedViews(views, outliers, model)
