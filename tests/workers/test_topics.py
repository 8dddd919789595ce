from datetime import date

import pytest
from msgspec.structs import replace

from pipeline.errors import InputError, NotFoundError
from pipeline.records.method import Method
from pipeline.records.topic import Collector, Topic
from pipeline.records.window import Window
from store.agenda import load_agenda
from store.topics import list_topics, load_topic
from workers.topic_file import apply_topics, read_topic_file
from workers.topics import add_topic, edit_topic, keep_topic, remove_topic

FERRY = Topic(name="ferry", query="ferry")
FILE = """
[topics.ferry]
query = "ferry OR harbour"
since = 2024-03-01
until = "2024-03-15"
feed = "https://example.org/feed.xml"
every = "0 7 * * *"
timezone = "Europe/Paris"

[topics.reviews]
file = ["reviews.csv"]
every = "never"
files.columns.text = "Comment"
"""


@pytest.fixture
def topic_file(tmp_path):
    (tmp_path / "reviews.csv").write_text("Comment\nGood soup.\n")
    (tmp_path / "topics.toml").write_text(FILE, encoding="utf-8-sig", newline="\r\n")
    return tmp_path / "topics.toml"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"query": ""}, "empty"),
        ({"query": "ferry AND ("}, "query"),
        ({"method": Method(language="klingon")}, "klingon"),
        ({"schedule": "sometimes"}, "interval"),
        ({"collectors": (Collector("file", "/no/such.csv"),)}, "no such file"),
        ({"window": Window(last="30d"), "retention": "7d"}, "cut into the window"),
    ],
)
def test_a_topic_that_could_not_run_is_never_saved(redis, change, cause):
    with pytest.raises(InputError, match=cause):
        add_topic(redis, replace(FERRY, **change))
    assert redis.keys() == []


def test_a_name_is_reused_only_with_the_same_settings(redis):
    add_topic(redis, monitored := replace(FERRY, schedule="1h"))
    keep_topic(redis, FERRY)
    for attempt in (add_topic, keep_topic):
        with pytest.raises(InputError, match="topic edit"):
            attempt(redis, replace(FERRY, query="boat"))
    assert list_topics(redis) == [monitored]


def test_only_an_edit_of_substance_asks_for_work(redis):
    keep_topic(redis, FERRY)
    edit_topic(redis, replace(FERRY, schedule="2h"))
    assert load_agenda(redis, "ferry").due == []
    edit_topic(redis, replace(FERRY, query="boat"))
    assert load_agenda(redis, "ferry").due == ["crawl"]


def test_removal_spares_topics_with_similar_names(redis):
    add_topic(redis, FERRY)
    add_topic(redis, other := replace(FERRY, name="ferry-2"))
    before = set(redis.keys("*ferry-2:*"))
    with pytest.raises(InputError):
        remove_topic(redis, "*", purge=True)
    remove_topic(redis, "ferry", purge=True)
    assert (list_topics(redis), set(redis.keys("*ferry-2:*"))) == ([other], before)
    assert redis.keys("*:ferry:*") == []
    assert redis.llen("rq:queue:crawl") == 1
    with pytest.raises(NotFoundError):
        remove_topic(redis, "ferry", purge=True)


def test_a_file_is_read_with_paths_beside_it(topic_file):
    ferry, reviews = read_topic_file(topic_file)
    assert ferry.window == Window(since=date(2024, 3, 1), until=date(2024, 3, 15))
    assert ferry.collectors == (Collector("feed", "https://example.org/feed.xml", trusted=True),)
    assert reviews.collectors[0].target == str(topic_file.with_name("reviews.csv").resolve())
    assert (reviews.schedule, reviews.files.columns) == (None, {"text": "Comment"})


def test_apply_repeats_harmlessly_and_removes_only_with_prune(redis, topic_file):
    add_topic(redis, replace(FERRY, name="old"))
    wanted = read_topic_file(topic_file)
    first = apply_topics(redis, wanted)
    assert (first.added, first.unlisted, first.removed) == (["ferry", "reviews"], ["old"], [])
    wanted[0] = replace(wanted[0], query="ferry")
    second = apply_topics(redis, wanted, prune=True)
    assert (second.changed, second.unchanged, second.removed) == (["ferry"], ["reviews"], ["old"])
    assert list_topics(redis) == wanted


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "topics"),
        ("[topics.a\n", "line 1"),
        ('[topics.a]\nqeury = "x"', "topic a: .*qeury"),
        ('[topics.a]\nquery = "x"\nsince = "2024-02-30"', "topic a: .*since"),
        ('[topics.A]\nquery = "x"', "not a topic name"),
        ('[topics.a]\nquery = "x"\n[topics.b]\nquery = "x"\nevery = "soon"', "topic b"),
    ],
)
def test_a_faulty_file_changes_nothing(redis, topic_file, text, cause):
    add_topic(redis, FERRY)
    topic_file.write_text(text)
    with pytest.raises(InputError, match=cause):
        apply_topics(redis, read_topic_file(topic_file), prune=True)
    assert list_topics(redis) == [load_topic(redis, "ferry")]
