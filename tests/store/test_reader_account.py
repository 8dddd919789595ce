import re

import pytest
from redis import Redis
from redis.exceptions import AuthenticationError, NoPermissionError

from store.reader_account import READER, grant_reader
from tests.made_up import publish_news, steady_news

READS = {b"string": "GET", b"hash": "HGETALL", b"set": "SMEMBERS", b"stream": "XLEN"}


def signed_in(url, password):
    return Redis.from_url(re.sub("//.*@", f"//{READER}:{password}@", url))


@pytest.fixture
def reader(redis, redis_url):
    publish_news(redis, steady_news())
    grant_reader(redis, "earlier")
    grant_reader(redis, "sesame")
    with signed_in(redis_url, "sesame") as client:
        yield client
    redis.acl_deluser(READER)


def test_it_reads_every_public_key_and_no_other(redis, reader):
    for key in redis.scan_iter():
        if key.startswith(b"newsviews:v1:"):
            assert reader.execute_command(READS[redis.type(key)], key)
        else:
            with pytest.raises(NoPermissionError):
                reader.type(key)
    both = reader.pipeline().get("newsviews:v1:topic:port:report").xread({"newsviews:v1:events": 0})
    assert all(both.execute())


@pytest.mark.parametrize(
    "command",
    ["SET newsviews:v1:x 1", "DEL newsviews:v1:topics", "KEYS *", "SCAN 0", "CONFIG GET dir"],
)
def test_it_can_neither_write_nor_list(reader, command):
    with pytest.raises(NoPermissionError):
        reader.execute_command(*command.split())


def test_a_replaced_password_stops_working(reader, redis_url):
    with pytest.raises(AuthenticationError):
        signed_in(redis_url, "earlier").ping()
