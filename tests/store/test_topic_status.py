from datetime import timedelta

import pytest

from pipeline.errors import NotFoundError
from store import topic_status as status
from store.events import changes_since
from store.topics import save_topic
from tests.made_up import NOW, TOPIC, publish_news, steady_news

HOUR = timedelta(hours=1)


@pytest.fixture
def read(redis):
    save_topic(redis, TOPIC)
    status.set_next_run(redis, "port", NOW + HOUR, rescheduled=True)
    return lambda now=NOW: status.load_status(redis, "port", now)


def test_a_failure_keeps_the_last_success_and_hides_secrets(redis, read):
    status.record_success(redis, "port", NOW, quiet=True)
    assert read().state == "quiet"
    status.record_failure(redis, "port", "https://me:hush@feeds.example/a?key=hush answered 500")
    assert (read().state, read().last_success) == ("failing", "2024-04-10T09:00:00Z")
    assert read().error == "https://feeds.example/a answered 500"
    status.record_success(redis, "port", NOW, quiet=False)
    assert (read().state, read().error) == ("ok", None)


def test_a_scheduler_without_workers_cannot_keep_a_topic_fresh(redis, read):
    status.record_success(redis, "port", NOW, quiet=False)
    assert not read(NOW + 1.5 * HOUR).stale
    for hours in (2, 3, 4):
        status.set_next_run(redis, "port", NOW + hours * HOUR)
    assert read(NOW + 3 * HOUR).stale
    status.record_success(redis, "port", NOW + 3 * HOUR, quiet=True)
    assert not read(NOW + 3 * HOUR).stale


def test_a_pause_outlasts_a_run_and_ends_in_the_state_that_the_run_left(redis, read):
    status.set_paused(redis, "port", True)
    status.record_failure(redis, "port", "down")
    assert read().state == "paused"
    status.set_paused(redis, "port", False)
    assert read().state == "failing"


def test_a_topic_is_pending_until_a_run_has_something_to_show(redis, read):
    status.set_paused(redis, "port", True)
    status.set_paused(redis, "port", False)
    assert read().state == "pending"
    with pytest.raises(NotFoundError, match="no report yet"):
        changes_since(redis, "port", NOW)
    publish_news(redis, [])
    assert read().state == "pending"
    publish_news(redis, steady_news())
    assert read().state == "ok"


def test_a_removed_topic_gets_no_status(redis):
    status.record_failure(redis, "port", "down")
    assert redis.keys() == []
