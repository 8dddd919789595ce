"""A whole crawl, as workers and as Scrapy's own command run it."""

import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace

from crawler.catalogue import check_collectors
from crawler.network.errors import LastingError
from crawler.reading import survivable
from pipeline.errors import InputError
from pipeline.records.topic import Collector, Topic
from store.coverage import explain_url
from store.page_cache import begin_reading
from store.topics import load_topic, save_topic
from tests.crawler import services
from tests.crawler.conftest import MARCH, counts, titles
from tests.crawler.stand_in import Story

STORIES = [Story(str(day), f"2024-03-{day:02}") for day in range(1, 5)]


def python(crawler, *arguments):
    return subprocess.run(
        [sys.executable, *arguments],
        cwd=Path(__file__).parents[2],
        env=os.environ | crawler.settings.as_environment(),
        capture_output=True,
        text=True,
    )


def test_with_no_collector_named_gdelt_and_the_default_feeds_are_asked(crawler, site):
    site.publish(STORIES)
    site.routes |= services.gdelt(site, STORIES[1:])
    crawler.configure(gdelt_url=site.url, default_feeds=(site.publish_feed(STORIES[:2]),))
    topic = Topic(name="ferry", query="ferry", window=MARCH)
    crawler.run(topic)
    assert {each.name: counts(each) for each in crawler.coverage(topic).collectors} == {
        "gdelt": {"analysed": 3},
        "major-feeds": {"analysed": 1, "folded": 1},
    }
    assert len(site.asked("/news/")) == 4


def test_an_unreachable_collector_is_one_line_in_the_receipt_and_none_on_the_screen(crawler):
    script = (
        "from crawler.collect import collect; from store import connection, settings, topics\n"
        "with connection.open_store(settings.read_settings()) as store:\n"
        "    collect(store.settings, topics.load_topic(store.redis, 'ferry'), wait_seconds=1)"
    )
    with socket.socket() as never_listening:
        never_listening.bind(("127.0.0.1", 0))
        host = f"127.0.0.1:{never_listening.getsockname()[1]}"
        save_topic(crawler.redis, topic := crawler.topic("feed", f"http://{host}/feed"))
        result = python(crawler, "-c", script)
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")
    (receipt,) = crawler.coverage(topic).collectors
    assert (receipt.error, receipt.gaps) == (f"cannot reach {host}: the connection was refused", [])


def test_a_full_redis_stops_the_crawl_and_nothing_is_lost(crawler, site):
    topic = crawler.topic("feed", site.publish_feed(STORIES))

    def fill_redis(request):
        crawler.redis.config_set("maxmemory", 1)
        return STORIES[-1].html()

    site.routes[STORIES[-1].path] = fill_redis
    try:
        process = crawler.start(topic)
        process.join()
    finally:
        crawler.redis.config_set("maxmemory", 0)
    assert process.exitcode == 1
    assert crawler.coverage(topic).collectors[0].failed == 0
    site.publish(STORIES)
    assert counts(crawler.run(topic)) == {"analysed": 4}
    assert crawler.titles(topic) == titles(STORIES)


def test_a_page_that_has_killed_the_crawler_again_and_again_ends_as_failed(crawler, site):
    url = site.url + STORIES[0].path
    for _ in range(3):
        begin_reading(crawler.redis, url)
    receipt = crawler.run(crawler.topic("feed", site.publish_feed(STORIES)))
    assert counts(receipt) == {"analysed": 3, "failed": 1}
    assert "crashed" in explain_url(crawler.redis, url)[0].reason


def test_a_parser_that_hangs_is_stopped(redis):
    with pytest.raises(LastingError, match="took more than"), survivable(redis, "page", 0.05):
        while True:
            pass


def test_a_collector_that_is_taken_off_the_topic_leaves_nothing_behind(crawler, site):
    topic = crawler.topic("feed", site.publish_feed(STORIES))
    crawler.run(topic)
    crawler.run(crawler.topic("feed", site.publish_feed([], "/empty.xml")))
    assert crawler.coverage(topic).collectors[0].found == 0


def test_collectors_are_checked_and_personal_use_terms_are_returned(tmp_path):
    topic = Topic(name="ferry", query="ferry")
    assert check_collectors(topic) == []
    for name in ("bing-news", "google-news"):
        (notice,) = check_collectors(replace(topic, collectors=(Collector("source", name),)))
        assert "personal, non-commercial" in notice
    for fields, message in (
        ({"query": ""}, "gdelt needs a query"),
        ({"query": "NOT ferry"}, "must be present"),
        ({"collectors": (Collector("source", "bing"),)}, "choose from gdelt"),
        ({"collectors": (Collector("file", str(tmp_path / "a.csv")),)}, "no such file"),
    ):
        with pytest.raises(InputError, match=message):
            check_collectors(replace(topic, **fields))


def test_scrapy_crawl_fills_the_inbox_and_its_own_export(crawler, site, tmp_path):
    assert {"feed", "gdelt"} < set(python(crawler, "-m", "scrapy", "list").stdout.split())
    arguments = [f"-aurl={site.publish_feed(STORIES)}", "-aquery=ferry", "-asince=2024-03-02"]
    export = tmp_path / "articles.json"
    result = python(crawler, "-m", "scrapy", "crawl", "feed", *arguments, "-o", str(export))
    assert (result.returncode, "Warning" in result.stderr) == (0, False)
    assert sorted(item["title"] for item in json.loads(export.read_text())) == titles(STORIES[1:])
    assert crawler.titles(load_topic(crawler.redis, "ferry")) == titles(STORIES[1:])


def test_scrapy_crawl_without_arguments_says_what_it_needs(crawler):
    result = python(crawler, "-m", "scrapy", "crawl", "feed")
    assert (result.returncode, "Traceback" in result.stderr) == (1, False)
    assert "-a topic=NAME" in result.stderr
