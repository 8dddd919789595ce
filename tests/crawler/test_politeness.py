import asyncio
import time
from datetime import UTC, datetime
from itertools import pairwise

import pytest

from crawler.network.pauses import COURTESY_SECONDS, Pauses, parse_retry_after
from tests.crawler.conftest import counts
from tests.crawler.stand_in import Answer, Story, in_turn

STORIES = [Story(str(number), "2024-03-01") for number in range(3)]


@pytest.mark.parametrize(
    ("header", "seconds"),
    [
        ("120", 120),
        ("Tue, 05 Mar 2024 12:01:00 GMT", 60),
        ("Tue, 05 Mar 2024 11:00:00 GMT", 0),
        *[(junk, None) for junk in (None, "", "soon", "-5", "1e9")],
    ],
)
def test_retry_after_in_either_form(header, seconds):
    assert parse_retry_after(header, datetime(2024, 3, 5, 12, tzinfo=UTC)) == seconds


def test_two_workers_keep_one_crawl_delay_between_them(crawler, site):
    crawler.configure(pause_scale=1)
    site.routes["/robots.txt"] = "User-agent: *\nCrawl-delay: 0.3"
    feeds = [site.publish_feed([story], f"/{story.slug}.xml") for story in STORIES[:2]]
    topics = [crawler.topic("feed", feed, name=f"t{number}") for number, feed in enumerate(feeds)]
    for process in [crawler.start(topic) for topic in topics]:
        process.join()
    _, *times = [request.time for request in site.requests]
    assert len(times) == 4
    # A busy machine may send the first one late, but it can send none of them early.
    assert times[-1] - site.requests[0].time >= 0.9


def test_other_machines_get_a_pause_that_no_setting_removes_and_no_deadline_counts(redis):
    pauses = Pauses(redis, wait_seconds=0, scale=0, announce=print)

    async def two_turns():
        for _ in range(2):
            await pauses.take_turn("https://example.org/", 0)

    started = time.monotonic()
    asyncio.run(two_turns())
    assert time.monotonic() - started >= COURTESY_SECONDS - 0.01


def test_retry_after_is_waited_out(crawler, site):
    crawler.configure(pause_scale=1)
    topic = crawler.topic("feed", site.publish_feed(STORIES[:1]))
    path = STORIES[0].path
    site.routes[path] = in_turn(Answer("", 503, {"Retry-After": "1"}), site.routes[path])
    assert crawler.run(topic).analysed == 1
    assert all(b.time - a.time >= 1 for a, b in pairwise(site.asked(path)))


def test_a_pause_too_long_to_wait_leaves_pages_pending_and_binds_other_topics(crawler, site):
    crawler.configure(pause_scale=1)
    topic = crawler.topic("feed", site.publish_feed(STORIES[:1]))
    crawler.run(topic)
    site.publish_feed(STORIES[:2])
    site.routes[STORIES[1].path] = Answer("", 429, {"Retry-After": "3600"})

    receipt = crawler.run(topic)
    assert counts(receipt) == {"analysed": 1, "pending": 1}
    assert "throttled" in receipt.gaps[0].reason

    site.requests.clear()
    other = crawler.run(crawler.topic("feed", f"{site.url}/other.xml", name="other"))
    assert ("throttled" in other.error, site.requests) == (True, [])


def test_nothing_is_fetched_while_robots_txt_is_out_of_order(crawler, site):
    topic = crawler.topic("feed", site.publish_feed(STORIES))
    site.routes["/robots.txt"] = Answer("User-agent: *\nAllow: /", 500)
    assert crawler.run(topic).error == "the site's robots.txt answered HTTP 500"
    assert not site.asked("/feed")
    site.routes["/robots.txt"] = Answer(status=403)
    assert crawler.run(topic).analysed == 3


def test_rules_for_our_own_name_hold_after_a_redirect(crawler, site):
    topic = crawler.topic("feed", site.publish_feed(STORIES))
    site.routes["/robots.txt"] = "\ufeffUser-agent: newsviews\nDisallow: /hidden"
    site.routes[STORIES[0].path] = Answer("", 302, {"Location": "/hidden"})
    assert counts(crawler.run(topic)) == {"analysed": 2, "blocked": 1}
    assert not site.asked("/hidden")
    assert {request.headers["User-Agent"] for request in site.requests} == {
        crawler.settings.user_agent
    }


def test_a_missing_page_is_given_up_after_a_few_runs(crawler, site):
    topic = crawler.topic("feed", site.publish_feed(STORIES))
    del site.routes[STORIES[0].path]
    for _ in range(4):
        assert counts(crawler.run(topic)) == {"analysed": 2, "failed": 1}
    assert len(site.asked(STORIES[0].path)) == 3


def test_a_page_that_keeps_losing_its_turn_under_a_rate_limit_is_still_fetched(crawler, site):
    crawler.configure(pause_scale=0.05)
    unlucky, *others = [Story(str(number)) for number in range(40)]
    topic = crawler.topic("feed", site.publish_feed([unlucky, *others]))
    refusal = Answer("", 429, {"Retry-After": "1"})
    site.routes[unlucky.path] = in_turn(*[refusal] * 3, unlucky.html())
    for story in others:
        site.routes[story.path] = in_turn(refusal, story.html())
    assert counts(crawler.run(topic)) == {"analysed": 40}
