from datetime import date

import pytest
from msgspec.structs import replace
from selectolax.lexbor import LexborHTMLParser

from pipeline.records.method import Method
from pipeline.records.topic import Collector, Topic
from pipeline.records.window import Window
from store.topics import find_topic, list_topics, load_topic, save_topic

FEED = "http://127.0.0.1:9/feed.xml"
REVIEWS = b"review,stars,branch\nThe soup was cold.,2,North\n,5,South\nKind staff.,5,South\n"


@pytest.fixture
def operators_topic(redis, tmp_path):
    """With everything that only the command line or a topic file can set."""
    file = tmp_path / "private-folder" / "archive.csv"
    file.parent.mkdir()
    file.write_bytes(REVIEWS)
    topic = Topic(
        name="port",
        query="port",
        window=Window(last="30d"),
        collectors=(
            Collector("feed", "http://me:hunter2@127.0.0.1:9/rss?key=hunter3", trusted=True),
            Collector("file", str(file), trusted=True),
        ),
        method=Method(name="paper", top_sentences=25, reference=str(file), language="de"),
        schedule="0 7 * * 1-5",
        timezone="Europe/Paris",
        retention="90d",
    )
    save_topic(redis, topic)
    return topic


def as_sent(html):
    """What a browser would send of a form that nobody has touched."""
    form = LexborHTMLParser(html).css_first("form.fields")
    inputs = form.css("input:not([type=radio], [type=checkbox]), input[checked]")
    fields = {one.attributes["name"]: one.attributes["value"] or "" for one in inputs}
    fields |= {one.attributes["name"]: one.text() for one in form.css("textarea")}
    chosen = form.css_first("option[selected]") or form.css_first("option")
    return fields | {"method": chosen.attributes["value"]}


def test_a_new_topic_is_hourly_untrusted_and_queued(web, redis):
    reply = web.post("/api/topics", json={"query": "Ferry strike", "last": "3d", "feeds": [FEED]})
    assert reply.status_code == 201
    assert reply.json()["progress"]["stage"] == "queued"
    assert load_topic(redis, "ferry-strike") == Topic(
        name="ferry-strike",
        query="Ferry strike",
        window=Window(last="3d"),
        collectors=(Collector("feed", FEED, trusted=False),),
        schedule="1h",
    )
    assert "already" in web.post("/api/topics", json={"query": "ferry strike"}).json()["error"]


@pytest.mark.parametrize(
    "fields",
    [
        {"files": ["articles.csv"]},
        {"collectors": [{"kind": "feed", "target": FEED, "trusted": True}]},
        {"method": {"reference": "articles.csv"}},
        {"reference": "articles.csv"},
        {"sentence_model": "folder"},
        {"feeds": ["file:///articles.xml"]},
        {"urls": ["articles.html"]},
        {"sources": ["file"]},
        {"timezone": "../UTC"},
        {"name": "../port"},
        {"since": "2024-02-30"},
        {"schedule": "often"},
    ],
)
def test_paths_trust_and_bad_settings_are_refused(web, redis, fields):
    assert web.post("/api/topics", json={"query": "port", **fields}).status_code == 400
    assert list_topics(redis) == []


def test_credentials_and_folders_are_not_shown(web, operators_topic):
    for path in ("/", "/topics/port/edit", "/api/topics", "/health", "/api/health", "/metrics"):
        text = web.get(path).text
        assert "hunter" not in text
        assert "private-folder" not in text
    assert "http://127.0.0.1:9/rss" in web.get("/topics/port/edit").text


def test_the_form_keeps_what_the_operator_set(web, redis, operators_topic):
    form = as_sent(web.get("/topics/port/edit").text)
    assert web.post("/topics/port/edit", data=form).status_code == 303
    assert load_topic(redis, "port") == operators_topic
    web.post("/topics/port/edit", data=form | {"query": "dock", "feeds": FEED, "schedule": ""})
    collectors = (*operators_topic.collectors, Collector("feed", FEED))
    assert load_topic(redis, "port") == replace(
        operators_topic, query="dock", collectors=collectors, schedule=None
    )


def test_the_peak_is_offered_as_the_window(web, redis, operators_topic):
    form = as_sent(web.get("/topics/port/edit?since=2024-03-06&until=2024-03-07").text)
    assert load_topic(redis, "port") == operators_topic
    web.post("/topics/port/edit", data=form)
    assert load_topic(redis, "port").window == Window(
        since=date(2024, 3, 6), until=date(2024, 3, 7)
    )


def test_a_patch_changes_only_what_it_names(web, redis, operators_topic):
    feed = web.get("/api/topics/port").json()["collectors"][0]["id"]
    web.patch(
        "/api/topics/port", json={"since": "2024-03-01", "remove": [feed], "method": "default"}
    )
    assert load_topic(redis, "port") == replace(
        operators_topic,
        window=Window(since=date(2024, 3, 1)),
        collectors=operators_topic.collectors[1:],
        method=Method(reference=operators_topic.method.reference, language="de"),
    )


def test_a_refused_form_comes_back_as_it_was_filled_in(web):
    sent = {"query": "port", "window": "days", "since": "2024-03-09", "until": "2024-03-01"}
    reply = web.post("/add", data=sent | {"feeds": FEED})
    assert reply.status_code == 400
    assert "the window is reversed" in reply.text
    assert as_sent(reply.text).items() >= (sent | {"feeds": FEED}).items()


def test_pause_resume_and_remove(web, redis, port):
    assert web.post("/api/topics/port/pause").json()["status"]["state"] == "paused"
    assert ">Resume<" in web.get("/").text
    web.post("/topics/port/resume")
    assert not load_topic(redis, "port").paused
    assert web.post("/api/topics/port/refresh").json()["progress"]["busy"]
    assert web.delete("/api/topics/port").status_code == 204
    assert find_topic(redis, "port") is None


def test_the_preview_tries_the_query_on_stored_articles(web, port):
    preview = web.get("/api/preview", params={"query": "strike tariffs"}).json()
    assert (preview["reads_as"], preview["tried"], preview["matched"]) == (
        "strike AND tariffs",
        40,
        7,
    )
    assert "<b>7</b>" in web.get("/preview?topic=port&query=strike tariffs").text
    assert "bracket" in web.get("/preview?query=(strike").text


def test_an_upload_reports_skipped_rows_and_never_joins_another_topic(web, redis):
    files = {"file": ("../../My Reviews.csv", REVIEWS)}
    first = web.post("/api/uploads", files=files).json()
    assert (first["topic"], first["articles"], first["skipped"]) == ("my-reviews", 2, 1)
    assert load_topic(redis, "my-reviews").collectors == (Collector("upload", "My Reviews.csv"),)
    second = web.post("/uploads", files=files)
    assert "line 3" in second.text
    assert "/topics/my-reviews-2" in second.text
    assert web.post("/api/uploads", files=files, data={"name": "my-reviews"}).status_code == 400


def test_an_upload_leaves_the_default_collectors_on(web):
    web.post("/api/topics", json={"query": "soup"})
    web.post("/api/topics/soup/uploads", files={"file": ("more.csv", REVIEWS)})
    names = [one["name"] for one in web.get("/api/topics/soup").json()["collectors"]]
    assert names == ["gdelt", "major-feeds", "more.csv"]


def test_a_file_that_cannot_be_read_names_the_field_that_helps(web, redis):
    files = {"file": ("odd.csv", b"a,b\n1,2\n3,4\n")}
    refused = web.post("/uploads", files=files)
    assert refused.status_code == 400
    assert "the text column field" in refused.text
    assert list_topics(redis) == []
    assert web.post("/api/uploads", files=files, data={"text_column": "b"}).status_code == 201
