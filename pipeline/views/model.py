"""What the default method keeps between runs, and the ranked views that follow from it."""

from typing import NamedTuple

import numpy as np
from msgspec import Struct

from pipeline.copies import Folding
from pipeline.records.quote import Quote
from pipeline.records.view import View
from pipeline.views.describe import describe_view
from pipeline.views.members import Members
from pipeline.views.ranking import cohesion, standing
from pipeline.views.space import Space


class ViewModel(Struct, frozen=True):
    space: Space
    # One row and one label a view. A view keeps its place when its last article leaves.
    centres: np.ndarray
    labels: list[str]
    members: Members
    outliers: Members


class MinedViews(NamedTuple):
    views: list[View]
    outliers: list[Quote]
    # None where there was no sentence to learn from.
    model: ViewModel | None


def present(model: ViewModel, folding: Folding) -> MinedViews:
    groups = list(model.members.by_view(len(model.labels)))
    ranked = sorted(
        (view for view, members in enumerate(groups) if len(members) > 1),
        key=lambda view: -standing(groups[view], folding.articles),
    )
    views = [
        describe_view(
            groups[view], folding, f"v{rank}", rank, model.labels[view], cohesion(groups[view])
        )
        for rank, view in enumerate(ranked, 1)
    ]
    outliers = [model.outliers.quote(row, folding.articles) for row in range(len(model.outliers))]
    return MinedViews(views, outliers, model)
