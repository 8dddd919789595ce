import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import pytest
from redis import Redis
from redis.exceptions import AuthenticationError, NoPermissionError, RedisError

from pipeline.errors import InputError, ServiceError
from store.connection import open_store
from store.embedded import embedded_server
from store.reader_port import offer_reader_port
from store.settings import Settings
from tests.waiting import free_port, has_ended, until

USER = """
import sys
from pathlib import Path
from store.embedded import embedded_server
with embedded_server(Path(sys.argv[1])) as url:
    print(url, flush=True)
    sys.stdin.read()
"""


def server_of(url):
    with Redis.from_url(url) as client:
        return psutil.Process(client.info()["process_id"])


@pytest.mark.parametrize("folder", ["home", 'é "odd" #1?', "long" * 40])
def test_data_outlives_the_server_which_stops_with_its_last_user(tmp_path, folder):
    with embedded_server(tmp_path / folder) as url:
        Redis.from_url(url).set("kept", "yes")
        server = server_of(url)
        with embedded_server(tmp_path / folder) as second:
            assert server_of(second) == server
        assert not has_ended(server)
    assert has_ended(server)
    with embedded_server(tmp_path / folder) as url:
        assert Redis.from_url(url).get("kept") == b"yes"


def test_users_that_come_and_go_at_once_lose_no_write(tmp_path):
    def visit(_):
        with embedded_server(tmp_path) as url, Redis.from_url(url) as client:
            return client.incr("visits")

    with ThreadPoolExecutor(3) as pool:
        assert sorted(pool.map(visit, range(24))) == list(range(1, 25))


def test_nothing_is_left_when_the_last_user_is_killed(tmp_path):
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", USER, tmp_path], stdin=pipe, stdout=pipe) as user:
        server = server_of(user.stdout.readline().decode().strip())
        keeper = server.parent()
        user.kill()
    until(lambda: has_ended(server) and has_ended(keeper))


def test_a_killed_server_comes_back_with_its_data(tmp_path):
    with embedded_server(tmp_path) as url, Redis.from_url(url) as client:
        client.pipeline().set("kept", "yes").execute()
        server = server_of(url)
        server.kill()
        until(lambda: has_ended(server))

        def read():
            with suppress(RedisError):
                return client.get("kept")

        assert until(read) == b"yes"


def test_a_server_whose_keeper_was_killed_is_still_stopped(tmp_path):
    with embedded_server(tmp_path) as url:
        server = server_of(url)
        keeper = server.parent()
        keeper.kill()
        until(lambda: has_ended(keeper))
    until(lambda: has_ended(server))


def test_the_bundled_server_stands_in_for_an_old_one_and_hands_its_data_on(tmp_path, monkeypatch):
    (tmp_path / "redis-server").write_text("#!/bin/sh\necho 'Redis server v=6.0.16'\n")
    (tmp_path / "redis-server").chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path))
    with embedded_server(tmp_path) as url, Redis.from_url(url) as client:
        assert "valkey_version" in client.info()
        client.xadd("stream", {"kept": "yes"})
        client.xgroup_create("stream", "readers", "0")
        client.xreadgroup("readers", "one", {"stream": ">"})
        client.bgrewriteaof()
        until(lambda: not client.info()["aof_rewrite_in_progress"])
    monkeypatch.undo()
    with embedded_server(tmp_path) as url:
        assert Redis.from_url(url).xlen("stream") == 1


def test_damaged_data_is_named_and_left_alone(tmp_path):
    with embedded_server(tmp_path) as url:
        Redis.from_url(url).set("kept", "yes")
    (journal,) = tmp_path.glob("appendonlydir/*.incr.aof")
    journal.write_bytes(damaged := b"rubbish\r\n" + journal.read_bytes())
    with (
        pytest.raises(ServiceError, match=r"did not start.*server\.log"),
        embedded_server(tmp_path),
    ):
        pass
    assert journal.read_bytes() == damaged


def test_the_offered_port_admits_only_the_reader(tmp_path):
    port = free_port()
    with open_store(Settings(home=str(tmp_path))) as store:
        store.redis.sadd("newsviews:v1:topics", "ferry")
        with offer_reader_port(store, port) as url:
            reader = Redis.from_url(url)
            assert reader.smembers("newsviews:v1:topics") == {b"ferry"}
            with pytest.raises(NoPermissionError):
                reader.get("newsviews:private:format")
            with pytest.raises(NoPermissionError):
                reader.delete("newsviews:v1:topics")
            with pytest.raises(AuthenticationError):
                Redis(host="127.0.0.1", port=port, retry=None).ping()
            listening = server_of(store.url).net_connections("tcp")
            assert {each.laddr.ip for each in listening} == {"127.0.0.1"}
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.1", port))


def test_a_port_in_use_is_named(tmp_path):
    with (
        open_store(Settings(home=str(tmp_path))) as store,
        socket.create_server(("127.0.0.1", 0)) as taken,
        pytest.raises(ServiceError, match="in use"),
        offer_reader_port(store, taken.getsockname()[1]),
    ):
        pass


def test_another_server_is_never_given_a_port(settings):
    with (
        open_store(settings) as store,
        pytest.raises(InputError, match="only the embedded"),
        offer_reader_port(store, free_port()),
    ):
        pass
