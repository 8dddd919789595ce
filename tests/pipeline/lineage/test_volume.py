from collections import Counter
from datetime import date, timedelta

import pytest

from pipeline.lineage.volume import MAX_BINS, binned, compared_periods, day_bins, trend_of


def days(count):
    return [(date(2024, 1, 1) + timedelta(days=n)).isoformat() for n in range(count)]


@pytest.mark.parametrize("count", [1, 2, 60, 61, 119, 3000])
def test_bins_hold_every_day_once(count):
    bins = day_bins(days(count))
    assert len(bins) <= MAX_BINS
    assert (bins[0].first, bins[-1].last) == (days(count)[0], days(count)[-1])
    assert binned(dict.fromkeys(days(count), 1), bins) == {
        first: (date.fromisoformat(last) - date.fromisoformat(first)).days + 1
        for first, last in bins
    }


@pytest.mark.parametrize(
    ("reports", "trend"),
    [
        ([2] * 20, "steady"),
        ([0] * 17 + [1, 1, 1], "new"),
        ([1] * 16 + [4] * 4, "growing"),
        ([2] * 16 + [0] * 4, "fading"),
        ([1] + [0] * 18 + [2], "steady"),
        ([2] * 19 + [0], "steady"),
    ],
)
def test_trends(reports, trend):
    periods = compared_periods(sorted(days(20) * 5))
    assert trend_of(+Counter(dict(zip(days(20), reports, strict=True))), periods) == trend


def test_a_lull_in_the_whole_topic_is_not_a_view_fading():
    topic = sorted(days(20) * 10 + days(60)[20:])
    assert trend_of(Counter(topic[::2]), compared_periods(topic)) == "steady"


def test_two_days_are_too_few_for_a_trend():
    assert compared_periods(sorted(days(2) * 30)) is None
