import os
import signal
import threading
import time

from store.connection import connect
from store.leases import is_held, lease, revoke
from tests.waiting import until
from workers.processes import fork


def holder(url, seconds):
    def hold():
        with lease(connect(url), "ferry", "crawl", seconds, lambda: os._exit(7)):
            time.sleep(300)

    return fork(hold)


def test_a_lease_has_one_holder_at_a_time(redis):
    lost = threading.Event()
    with lease(redis, "ferry", "crawl", 30, lost.set) as first:
        with lease(redis, "ferry", "crawl", 30, lost.set) as second:
            assert (first, second) == (True, False)
        assert is_held(redis, "ferry", "crawl")
    with lease(redis, "ferry", "crawl", 30, lost.set) as third:
        assert third
    assert not lost.is_set()


def test_a_killed_holder_frees_it_long_before_it_expires(redis, redis_url):
    child = holder(redis_url, 3600)
    until(lambda: is_held(redis, "ferry", "crawl"))
    child.kill()
    until(lambda: not is_held(redis, "ferry", "crawl"))
    with lease(redis, "ferry", "crawl", 30, print) as taken:
        assert taken


def test_a_frozen_holder_loses_it_and_stops_on_waking(redis, redis_url):
    child = holder(redis_url, 0.5)
    until(lambda: is_held(redis, "ferry", "crawl"))
    os.kill(child.pid, signal.SIGSTOP)
    until(lambda: not is_held(redis, "ferry", "crawl"))
    os.kill(child.pid, signal.SIGCONT)
    assert until(lambda: child.exitcode) == 7


def test_revoking_stops_the_holder(redis, redis_url):
    child = holder(redis_url, 3600)
    until(lambda: is_held(redis, "ferry", "crawl"))
    revoke(redis, "ferry", "crawl")
    assert not is_held(redis, "ferry", "crawl")
    assert until(lambda: child.exitcode) == 7
