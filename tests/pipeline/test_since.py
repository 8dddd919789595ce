from datetime import UTC, datetime

import pytest

from pipeline.errors import InputError
from pipeline.records.history import timestamp
from pipeline.since import parse_since

MONDAY = datetime(2024, 3, 11, 15, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "moment"),
    [
        ("friday", "2024-03-08T00:00:00Z"),
        (" Last  Fri ", "2024-03-08T00:00:00Z"),
        ("monday", "2024-03-04T00:00:00Z"),
        ("today", "2024-03-11T00:00:00Z"),
        ("yesterday", "2024-03-10T00:00:00Z"),
        ("12h", "2024-03-11T03:30:00Z"),
        ("90 minutes", "2024-03-11T14:00:00Z"),
        ("2 days ago", "2024-03-09T15:30:00Z"),
        ("an hour ago", "2024-03-11T14:30:00Z"),
        ("last week", "2024-03-04T15:30:00Z"),
        ("2024-02-29", "2024-02-29T00:00:00Z"),
        ("2024-03-01T09:00:00Z", "2024-03-01T09:00:00Z"),
        ("2024-03-01 09:00+02:00", "2024-03-01T07:00:00Z"),
    ],
)
def test_moments(text, moment):
    assert timestamp(parse_since(text, MONDAY)) == moment


def test_days_start_in_the_topics_time_zone():
    assert timestamp(parse_since("today", MONDAY, "Asia/Tokyo")) == "2024-03-11T15:00:00Z"
    assert timestamp(parse_since("2024-03-01", MONDAY, "Europe/Paris")) == "2024-02-29T23:00:00Z"


@pytest.mark.parametrize("text", ["", "m", "soon", "2023-02-29", "0d", "3 months", "9" * 30 + "d"])
def test_anything_else_is_refused(text):
    with pytest.raises(InputError):
        parse_since(text, MONDAY)
