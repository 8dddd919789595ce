from datetime import UTC, date, datetime

import pytest

from pipeline.errors import InputError
from pipeline.records.article import Article
from pipeline.records.topic import Collector, Topic, slug
from pipeline.records.window import Window, parse_duration

NOW = datetime(2024, 6, 30, 12, tzinfo=UTC)
JUNE = Window(since=date(2024, 6, 1), until=date(2024, 6, 10))


def fault(topic, published, supplied=False):
    return topic.date_fault(Article(id="a", text="", published=published, supplied=supplied), NOW)


def test_days_are_inclusive():
    topic = Topic(name="t", window=JUNE)
    inside = ["2024-06-01", "2024-06-01T00:00:00Z", "2024-06-10T23:59:59Z"]
    assert [fault(topic, published) for published in inside] == [None] * 3
    assert fault(topic, "2024-05-31T23:59:59Z") == fault(topic, "2024-06-11") == "out_of_window"


def test_a_time_zone_moves_timestamps_and_not_bare_days():
    topic = Topic(name="t", window=JUNE, timezone="America/New_York")
    assert fault(topic, "2024-06-11T03:00:00Z") is None
    assert fault(topic, "2024-06-01T03:00:00Z") == "out_of_window"
    assert fault(topic, "2024-06-01") is None


def test_with_no_window_searches_cover_a_week_and_files_are_whole():
    topic = Topic(name="t")
    assert fault(topic, "2024-06-24") is None
    assert fault(topic, "2024-06-20") == "out_of_window"
    assert fault(topic, "1999-01-01", supplied=True) is None
    assert fault(topic, None, supplied=True) is None


def test_undated_articles_are_left_out_unless_asked_for():
    assert fault(Topic(name="t", window=JUNE), None) == "undated"
    assert fault(Topic(name="t", window=Window(last="7d", include_undated=True)), None) is None


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Window(since=date(2024, 2, 2), until=date(2024, 2, 1)), "reversed"),
        (lambda: Window(since=date(2024, 2, 2), last="7d"), "not both"),
        (lambda: parse_duration("0d"), "not a duration"),
        (lambda: parse_duration("999999999w"), "not a duration"),
        (lambda: Topic(name="Has Space"), "not a topic name"),
        (lambda: Topic(name="t", timezone="Mars/Base"), "not a time zone"),
        (lambda: Collector("feed", "feed.xml"), "http or https"),
    ],
)
def test_bad_settings_name_their_cause(make, cause):
    with pytest.raises(InputError, match=cause):
        make()


def test_a_name_is_made_from_a_query():
    assert slug('"Côte d’Ivoire" AND cocoa*') == "cote-divoire-and-cocoa"
