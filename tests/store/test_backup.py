import pytest
from redis import Redis

from pipeline.errors import InputError
from pipeline.records.topic import Topic
from store.agenda import busy_topics
from store.backup import back_up, restore
from store.embedded import embedded_server
from store.keys import EVENTS, LIVE, public_topic_key, topic_key
from store.topics import list_topics, save_topic


@pytest.fixture
def backup(redis, tmp_path):
    save_topic(redis, Topic(name="ferry", query="ferry"))
    redis.set(public_topic_key("ferry", "report"), b"\xff\x00")
    redis.set(topic_key("ferry", "brief"), "x", ex=500)
    redis.hset(topic_key("ferry", "hash"), mapping={f"f{n}": n for n in range(1500)})
    redis.zadd(topic_key("ferry", "dates"), {"a": 1700000000.123456, "b": float("-inf")})
    redis.rpush(topic_key("gone", "list"), "b", "a", "b")
    for number in (1, 2, 3):
        redis.xadd(EVENTS, {"n": number}, id=f"{number}-0")
    redis.xgroup_create(EVENTS, "hook", "0")
    redis.xreadgroup("hook", "sender", {EVENTS: ">"}, count=2)
    redis.xack(EVENTS, "hook", "1-0")
    redis.set(LIVE + "lease", "x")
    redis.set("theirs", "old")
    assert back_up(redis, tmp_path / "backup").topics == 1
    return tmp_path / "backup"


def test_everything_reaches_another_make_of_server(redis, backup, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with embedded_server(tmp_path / "other") as url, Redis.from_url(url) as other:
        other.xgroup_create(EVENTS, "hook", mkstream=True)
        restore(other, backup)
        assert list_topics(other) == list_topics(redis)
        assert other.get(public_topic_key("ferry", "report")) == b"\xff\x00"
        assert 0 < other.ttl(topic_key("ferry", "brief")) <= 500
        for read in (
            lambda client: client.hgetall(topic_key("ferry", "hash")),
            lambda client: client.zrange(topic_key("ferry", "dates"), 0, -1, withscores=True),
            lambda client: client.lrange(topic_key("gone", "list"), 0, -1),
            lambda client: client.xrange(EVENTS),
        ):
            assert read(other) == read(redis)
        [(_, unacknowledged)] = other.xreadgroup("hook", "sender", {EVENTS: ">"})
        assert [entry for entry, _ in unacknowledged] == [b"2-0", b"3-0"]
        assert not other.exists(LIVE + "lease", "theirs")
        assert busy_topics(other) == ["ferry"]
    assert backup.stat().st_mode & 0o077 == 0


def test_a_store_in_use_is_replaced_only_on_request_and_only_our_keys(redis, backup):
    save_topic(redis, Topic(name="later", query="later"))
    redis.set("theirs", "new")
    with pytest.raises(InputError, match="--replace"):
        restore(redis, backup)
    assert len(list_topics(redis)) == 2
    restore(redis, backup, replace=True)
    assert [topic.name for topic in list_topics(redis)] == ["ferry"]
    assert redis.get("theirs") == b"new"


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: b"name,text\n",
        lambda data: data[: len(data) // 2],
        lambda data: data[:-12],
        lambda data: data[:900] + bytes([data[900] ^ 1]) + data[901:],
    ],
)
def test_a_damaged_file_changes_nothing(redis, backup, damage):
    backup.write_bytes(damage(backup.read_bytes()))
    save_topic(redis, Topic(name="later", query="later"))
    with pytest.raises(InputError, match="not a newsviews backup"):
        restore(redis, backup, replace=True)
    assert len(list_topics(redis)) == 2


def test_missing_paths_are_named(redis, tmp_path):
    with pytest.raises(InputError, match="cannot write"):
        back_up(redis, tmp_path / "absent" / "backup")
    with pytest.raises(InputError, match="cannot read"):
        restore(redis, tmp_path / "absent")
