import json

import pytest

from newsviews.demo.site import serve_site


@pytest.fixture
def newsviews(newsviews, redis, redis_url):
    newsviews.environment["NEWSVIEWS_REDIS_URL"] = redis_url
    return newsviews


def test_a_topic_is_added_edited_paused_and_removed(newsviews, site):
    added = newsviews("topic", "add", "ferry", "--feed", site.feed_url + "?key=secret")
    assert "No scheduler is running" in added.stderr
    shown = newsviews.json("topic", "show", "ferry")
    assert (shown["schedule"], shown["collectors"]) == ("1h", [f"feed {site.feed_url}"])

    edited = newsviews.json("topic", "edit", "ferry", "--last", "14d", "--cron", "0 7 * * 1")
    assert (edited["window"], edited["schedule"]) == ("last 14d", "0 7 * * 1")
    assert (edited["query"], edited["collectors"]) == ("ferry", shown["collectors"])
    assert newsviews.json("topic", "pause", "ferry")["state"] == "paused"
    assert newsviews.json("topic", "resume", "ferry")["paused"] is False
    assert "ferry" in newsviews("topic", "list").stdout
    newsviews("topic", "remove", "ferry")
    assert "no topic named 'ferry'" in newsviews.refusal("topic", "show", "ferry")


def test_apply_removes_nothing_without_prune(newsviews, tmp_path):
    newsviews("topic", "add", "bridge")
    (tmp_path / "topics.toml").write_text('[topics.ferry]\nquery = "ferry"\n')
    newsviews("topic", "apply", "topics.toml")
    assert [topic["name"] for topic in newsviews.json("topic", "list")] == ["bridge", "ferry"]
    newsviews("topic", "apply", "topics.toml", "--prune")
    assert [topic["name"] for topic in newsviews.json("topic", "list")] == ["ferry"]


def test_a_published_topic_can_be_questioned(newsviews, site):
    newsviews("topic", "add", "ferry", "--last", "14d", "--feed", site.feed_url)
    report = newsviews.json("topic", "refresh", "ferry")
    first, article = report["views"][0], report["articles"][0]

    assert first["label"] in newsviews("topic", "show", "ferry").stdout
    assert first["label"] in newsviews("changes", "ferry", "--since", "20d").stdout
    assert first["label"] in newsviews("export", "ferry").stdout
    assert newsviews.json("export", "ferry") == report
    texts = newsviews("export", "ferry", "--format", "jsonl").stdout.splitlines()
    assert [json.loads(line)["id"] for line in texts] == [one["id"] for one in report["articles"]]
    assert "patients" in newsviews("search", "ferry", "patient").stdout
    assert newsviews.json("search", "ferry", "zeppelin") == []
    assert "ferry: analysed" in newsviews("why", article["url"]).stdout
    assert "1 topic, 34 articles" in newsviews("status").stdout
    assert newsviews.json("quarantine", "list") == []

    newsviews("backup", "all.backup")
    newsviews("forget", "ferry", article["url"])
    assert article["id"] not in newsviews("export", "ferry", "--json").stdout
    assert "--replace" in newsviews.refusal("restore", "all.backup")
    newsviews("restore", "all.backup", "--replace")
    assert newsviews.json("export", "ferry") == report


def test_an_outage_is_not_read_as_a_quiet_day(newsviews, fiction):
    with serve_site(fiction) as site:
        newsviews("run", "ferry", "--feed", site.feed_url)
    newsviews("topic", "refresh", "ferry", code=1)
    assert "ferry is failing" in newsviews("changes", "ferry").stderr
