from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
from msgspec.structs import replace

from pipeline.errors import InputError
from pipeline.records.topic import Topic
from store.agenda import finish_analysis, finish_crawl, load_agenda
from store.topic_status import load_status
from tests.waiting import until
from workers.scheduler import tick
from workers.schedules import following_run
from workers.topics import add_topic, edit_topic, pause_topic, resume_topic

HOURLY = Topic(name="ferry", query="ferry", schedule="1h")


def at(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


def complete(redis):
    finish_crawl(redis, "ferry", load_agenda(redis, "ferry"))
    finish_analysis(redis, "ferry", load_agenda(redis, "ferry"))


@pytest.mark.parametrize(
    ("schedule", "now", "expected"),
    [
        ("1h", "2024-03-01T10:00:01", "2024-03-01T11:00"),
        ("1h", "2024-03-04T15:30", "2024-03-04T16:00"),
        ("0 7 * * *", "2024-03-01T10:00", "2024-03-02T06:00"),
        ("0 7 * * *", "2024-07-01T05:00", "2024-07-02T05:00"),
        ("0 7 * * 1-5", "2024-03-01T10:00", "2024-03-04T06:00"),
        # 02:30 does not exist on the first day, and comes twice on the second.
        ("30 2 * * *", "2024-03-30T12:00", "2024-03-31T01:00"),
        ("30 2 * * *", "2024-10-27T00:30", "2024-10-28T01:30"),
        ("30 2 * * *", "2024-10-27T01:10", "2024-10-28T01:30"),
    ],
)
def test_the_next_run_in_paris(schedule, now, expected):
    due = at("2024-03-01T10:00")
    assert following_run(schedule, "Europe/Paris", due, at(now)) == at(expected)


@pytest.mark.parametrize("schedule", ["", "often", "0s", "0 7 * *", "61 * * * *", "0 0 30 2 *"])
def test_a_schedule_that_cannot_run_is_refused(schedule):
    with pytest.raises(InputError):
        following_run(schedule, "UTC", at("2024-03-01"), at("2024-03-01"))


def test_missed_runs_collapse_and_many_schedulers_ask_once(redis):
    add_topic(redis, HOURLY)
    complete(redis)
    later = datetime.now(UTC) + timedelta(days=3)
    with ThreadPoolExecutor(6) as schedulers:
        list(schedulers.map(lambda _: tick(redis, later), range(6)))
    assert load_agenda(redis, "ferry").requested == 2
    complete(redis)
    tick(redis, later + timedelta(minutes=30))
    assert load_agenda(redis, "ferry").due == []
    assert later < datetime.fromisoformat(load_status(redis, "ferry", later).next_run)


def test_runs_do_not_pile_up_behind_a_slow_one(redis):
    add_topic(redis, HOURLY)
    for hours in range(1, 6):
        tick(redis, datetime.now(UTC) + timedelta(hours=hours))
    assert load_agenda(redis, "ferry").requested == 1
    assert redis.llen("rq:queue:crawl") == 1


def test_a_paused_topic_waits_until_it_is_resumed(redis):
    add_topic(redis, HOURLY)
    pause_topic(redis, "ferry")
    later = datetime.now(UTC) + timedelta(days=1)
    tick(redis, later)
    assert load_agenda(redis, "ferry").due == []
    assert load_status(redis, "ferry", later).state == "paused"
    resume_topic(redis, "ferry")
    assert load_agenda(redis, "ferry").due == ["crawl"]
    assert load_status(redis, "ferry", later).next_run


def test_running_schedulers_follow_an_edit(store, start, settle, ferry):
    start(store.settings)
    start(store.settings, "scheduler")
    add_topic(store.redis, replace(ferry, schedule="1d"))
    settle(store.redis)
    edit_topic(store.redis, replace(ferry, schedule="1s"))
    until(lambda: load_agenda(store.redis, "ferry").published >= 2)
    status = load_status(store.redis, "ferry", datetime.now(UTC))
    assert (status.state, status.revision) == ("quiet", 1)
