import json
import re

import pytest
from redis import Redis

from benchmarks.corpora import as_articles, read_rows
from newsviews.demo.site import serve_site


def essence(report):
    """What builds must agree on: all but ids of views, times and coverage."""
    views = [(view["label"], view["quotes"], view["sentences"]) for view in report["views"]]
    stories = [(story["label"], story["articles"]) for story in report["stories"]]
    return report["articles"], views, stories, report["outliers"], report["summary"]


def test_a_query_goes_from_a_feed_to_ranked_views_in_redis(newsviews, site, redis, redis_url):
    newsviews.environment["NEWSVIEWS_REDIS_URL"] = redis_url
    result = newsviews("run", "ferry", "--last", "14d", "--feed", site.feed_url)

    report = json.loads(Redis.from_url(redis_url).get("newsviews:v1:topic:ferry:report"))
    first = report["views"][0]
    assert f"1. {first['label']}" in result.stdout
    assert first["quotes"][0]["url"] in result.stdout
    assert "Collecting" in result.stderr
    (receipt,) = report["coverage"]["collectors"]
    counts = {name: receipt[name] for name in ("analysed", "folded", "off_topic", "out_of_window")}
    assert counts == {"analysed": 31, "folded": 3, "off_topic": 3, "out_of_window": 6}


def test_a_second_run_fetches_and_stores_nothing_twice(newsviews, site):
    command = ("run", "ferry", "--last", "14d", "--feed", site.feed_url)
    first = newsviews.json(*command)
    site.requests.clear()
    second = newsviews.json(*command)
    assert (second["articles"], second["views"]) == (first["articles"], first["views"])
    assert not [path for path in site.requests if path.startswith("/news/")]
    assert "topic edit" in newsviews.refusal("run", "ferry", "--feed", site.feed_url)


def test_run_and_analyze_agree(newsviews, articles_file):
    through_redis = newsviews.json("run", "ferry", "--file", articles_file)
    assert essence(through_redis) == essence(
        newsviews.json("analyze", articles_file, "--query", "ferry")
    )


def test_rows_can_be_piped_in(newsviews, articles_file, fiction):
    report = newsviews.json("run", "--file", "-", "--name", "x", stdin=articles_file.read_text())
    assert len(report["articles"]) == len(fiction)


def test_real_articles_in_the_window_are_kept_and_no_others(newsviews, shared):
    articles = as_articles(read_rows("topics/search-terms")[::2])
    wanted = [
        article.title
        for article in articles
        if re.search(r"\bebola\b", f"{article.title} {article.text}", re.IGNORECASE)
        and "2014-10-01" <= article.day <= "2014-10-20"
    ]
    with serve_site(articles) as site:
        window = ("--since", "2014-10-01", "--until", "2014-10-20")
        report = newsviews.json("run", "ebola", *window, "--feed", site.feed_url)
    assert sorted(article["title"] for article in report["articles"]) == sorted(wanted)
    assert len({view["label"] for view in report["views"][:10]}) == 10


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["ferry", "--since", "2024-02-30"], "'2024-02-30' is not a real day"),
        (["ferry", "--since", "2024-03-02", "--until", "2024-03-01"], "reversed"),
        ([" "], "the query is empty"),
        ([], "give a query"),
        (["ferry", "--feed", "ftp://example.org/feed"], "http or https"),
        (["ferry", "--source", "teletext"], "not a source"),
        (["ferry", "--file", "absent.csv"], "no such file"),
        (["ferry", "--sweep"], "--method paper"),
        (["ferry", "--language", "xx"], "not a known language"),
        (["ferry", "--colour"], "--colour"),
    ],
)
def test_bad_input_gets_one_line(newsviews, arguments, cause):
    (line,) = newsviews("run", *arguments, code=2).stderr.splitlines()
    assert cause in line


def test_an_unreachable_feed_is_a_failure_and_not_a_quiet_day(newsviews, site):
    missing = f"{site.url}/absent.xml"
    line = newsviews.refusal("run", "ferry", "--feed", missing, code=1)
    assert "no collector could cover" in line
    assert "404" in line
    assert newsviews.json("topic", "list")[0]["state"] == "failing"


def test_an_unreachable_redis_is_named_without_its_password(newsviews, tmp_path):
    newsviews.environment["NEWSVIEWS_REDIS_URL"] = f"unix://:hunter2@{tmp_path}/absent.sock"
    (line,) = newsviews("run", "ferry", code=1).stderr.splitlines()
    assert "cannot be reached" in line
    assert "hunter2" not in line
