"""The paper's table 5, and its rule for choosing the number of top sentences (section 3)."""

from collections.abc import Iterable
from statistics import fmean, median

from pipeline.paper.grouping import Grouping
from pipeline.records.sweep import SweepRow

# The paper chooses among the first four, and prints all six.
CHOICES = (20, 25, 30, 35)
SWEEP = (*CHOICES, 40, 50)


def sweep_row(top_sentences: int, grouping: Grouping) -> SweepRow:
    cohesions = grouping.cohesions or [0.0]
    return SweepRow(
        top_sentences=top_sentences,
        mean_cohesion=round(fmean(cohesions), 3),
        median_cohesion=round(median(cohesions), 3),
        views=len(grouping.views),
        outliers=len(grouping.outliers),
    )


def choose_top_sentences(rows: Iterable[SweepRow]) -> int:
    """The highest mean cohesion among rows whose median is at least their mean, else among all."""

    def merit(row: SweepRow) -> tuple[bool, float, int]:
        consistent = row.views > 0 and row.median_cohesion >= row.mean_cohesion
        return consistent, row.mean_cohesion, -row.top_sentences

    return max((row for row in rows if row.top_sentences in CHOICES), key=merit).top_sentences
