"""Real processes are killed at chosen moments. Each time, the end is that of a clean run."""

import logging
import os
import signal
import socket
import threading
import time
from contextlib import suppress
from functools import partial
from importlib import import_module

import psutil
import pytest
from msgspec.structs import replace
from rq.job import Job

from pipeline.errors import ServiceError
from pipeline.records.topic import Collector
from store.agenda import STAGES, load_agenda
from store.articles import load_articles
from store.backup import back_up
from store.connection import open_store
from store.heartbeats import live_processes
from store.leases import is_held
from store.quarantine import list_quarantined
from store.queues import latest_job, stage_queue
from store.reports import load_report
from store.status import system_status
from tests.waiting import has_ended, until
from workers import analysing, stage_worker
from workers.curation import replay_quarantined
from workers.processes import fork, stop
from workers.run import run_now
from workers.supervisor import run_everything
from workers.topics import add_topic, keep_topic, remove_topic

# Where a process is killed: just before its nth call of a function.
MOMENTS = [
    ("workers.stage_worker", "StageWorker.execute_job", 1),
    ("store.inbox", "push_packed", 12),
    ("workers.crawling", "finish_crawl", 1),
    ("workers.ingesting", "acknowledge", 1),
    ("workers.analysing", "publish", 1),
    ("workers.analysing", "save_model", 1),
    ("workers.analysing", "finish_analysis", 1),
    ("workers.scheduler", "dispatch", 1),
]


def outcome(redis, name="ferry"):
    views = load_report(redis, name).views
    return load_articles(redis, name), [(view.label, view.sentences) for view in views]


def assert_ends_like_a_clean_run(store, ferry):
    articles, _ = outcome(store.redis)
    run_now(store, "ferry", rebuild=True)
    keep_topic(store.redis, replace(ferry, name="clean"))
    run_now(store, "clean")
    assert (articles, outcome(store.redis)[1]) == outcome(store.redis, "clean")
    assert len(articles) > 30
    assert list_quarantined(store.redis, "ferry") == []


@pytest.fixture
def trap(monkeypatch, tmp_path):
    """Has the first process to reach a moment do something. Gives the file that proves it did."""

    def plant(module, path, nth, act):
        *owners, name = path.split(".")
        owner = getattr(import_module(module), *owners) if owners else import_module(module)
        real, calls, sprung = getattr(owner, name), [], tmp_path / f"{module}.{path}"

        def trapped(*arguments, **options):
            calls.append(1)
            if len(calls) == nth:
                with suppress(FileExistsError):
                    sprung.touch(exist_ok=False)
                    act()
            return real(*arguments, **options)

        monkeypatch.setattr(owner, name, trapped)
        return sprung

    return plant


@pytest.mark.parametrize("victim", ["the job", "its worker too"])
def test_kills_at_every_stage(store, ferry, settle, trap, victim):
    def die():
        if victim != "the job" and os.getppid() in {p.pid for p in live_processes(store.redis)}:
            os.kill(os.getppid(), signal.SIGKILL)
        os.kill(os.getpid(), signal.SIGKILL)

    traps = [trap(*moment, die) for moment in MOMENTS]
    store = replace(store, settings=replace(store.settings, lease_seconds=2))
    add_topic(store.redis, ferry)
    everything = fork(partial(run_everything, store, {}))
    try:
        settle(store.redis)
        assert [sprung.name for sprung in traps if not sprung.exists()] == []
        assert_ends_like_a_clean_run(store, ferry)
    finally:
        stop([everything])


def test_what_a_killed_job_had_started_goes_with_it(store, ferry, trap, tmp_path):
    def fork_and_die():
        if not (child := os.fork()):
            time.sleep(3600)
        (tmp_path / "child").write_text(str(child))
        os.kill(os.getpid(), signal.SIGKILL)

    trap(*MOMENTS[4], fork_and_die)
    keep_topic(store.redis, ferry)
    run_now(store, "ferry")
    with suppress(psutil.NoSuchProcess):
        assert has_ended(psutil.Process(int((tmp_path / "child").read_text())))


def test_deleted_jobs(store, ferry, start, settle):
    redis = store.redis
    add_topic(redis, ferry)
    start(store.settings, "scheduler")
    deletions = {
        "crawl": lambda job_id: redis.delete(Job.key_for(job_id)),
        "ingest": lambda job_id: stage_queue(redis, "ingest").empty(),
        "analyze": lambda job_id: redis.delete(stage_queue(redis, "analyze").key),
    }
    for stage, delete in deletions.items():
        delete(until(partial(latest_job, redis, "ferry", stage)))
        start(store.settings, stage)
    settle(redis)
    assert_ends_like_a_clean_run(store, ferry)


@pytest.mark.parametrize("moment", [MOMENTS[1], MOMENTS[4]], ids=["crawl", "publish"])
@pytest.mark.usefixtures("_warm")
def test_a_killed_redis(settings, ferry, trap, moment):
    with open_store(replace(settings, redis_url=None, lease_seconds=10)) as store:
        server = store.redis.info()["process_id"]
        sprung = trap(*moment, lambda: os.kill(server, signal.SIGKILL))
        keep_topic(store.redis, ferry)
        run_now(store, "ferry")
        assert sprung.exists()
        assert store.redis.info()["process_id"] != server
        assert_ends_like_a_clean_run(store, ferry)


@pytest.mark.usefixtures("_warm")
def test_a_full_redis_pauses_the_work_and_says_so(settings, ferry, trap, caplog, tmp_path):
    with open_store(replace(settings, redis_url=None)) as store:
        trap(*MOMENTS[1], lambda: store.redis.config_set("maxmemory", 1))

        def make_room():
            until(lambda: "is full" in caplog.text)
            # The operator can still look, and free memory.
            assert system_status(store.redis).memory.limit_bytes == 1
            back_up(store.redis, tmp_path / "backup")
            remove_topic(store.redis, "spare", purge=True)
            store.redis.config_set("maxmemory", 0)

        keep_topic(store.redis, replace(ferry, name="spare"))
        keep_topic(store.redis, ferry)
        threading.Thread(target=make_room, daemon=True).start()
        with caplog.at_level(logging.WARNING):
            run_now(store, "ferry")
        assert "resumed" in caplog.text
        assert_ends_like_a_clean_run(store, ferry)


def test_articles_that_crash_or_hang_are_quarantined_and_replayed(
    store, ferry, fiction, monkeypatch
):
    def hang():
        # Winds the running time limit on, as a short one would fail the innocent on a busy machine.
        signal.setitimer(signal.ITIMER_REAL, signal.getitimer(signal.ITIMER_REAL)[0] / 1000)
        time.sleep(3600)

    faults = {
        fiction[3].title: lambda: 1 / 0,
        fiction[12].title: lambda: os.kill(os.getpid(), signal.SIGKILL),
        fiction[20].title: hang,
    }
    real = analysing.analyze

    def fragile(articles, *arguments, **options):
        for article in articles:
            faults.get(article.title, int)()
        return real(articles, *arguments, **options)

    monkeypatch.setattr(analysing, "analyze", fragile)
    keep_topic(store.redis, ferry)
    run_now(store, "ferry")
    errors = {record.title: record.error for record in system_status(store.redis).quarantine}
    assert [errors[title] for title in faults] == [
        "analysis raised ZeroDivisionError('division by zero')",
        "analysis was killed by SIGKILL",
        "analysis ran out of time",
    ]
    stored = load_articles(store.redis, "ferry")
    published = {article.title for article in load_report(store.redis, "ferry").articles}
    assert published == {article.title for article in stored} - faults.keys()

    monkeypatch.undo()
    replay_quarantined(store.redis, "ferry")
    run_now(store, "ferry", collect=False)
    assert len(load_report(store.redis, "ferry").articles) == len(stored)


@pytest.mark.parametrize("step", ["analyze", "publish"])
def test_a_step_that_always_fails_blames_no_article(store, ferry, monkeypatch, step):
    real = getattr(analysing, step)

    def broken(*arguments, **options):
        # Loading the models, which passes no options, still works.
        return real(*arguments) if step == "analyze" and not options else 1 / 0

    monkeypatch.setattr(analysing, step, broken)
    last_day = replace(ferry.window, since=ferry.window.until)
    keep_topic(store.redis, replace(ferry, window=last_day))
    with pytest.raises(ServiceError, match="ZeroDivisionError"):
        run_now(store, "ferry")
    assert list_quarantined(store.redis, "ferry") == []
    assert store.redis.hget("newsviews:v1:topic:ferry:status", "state") == b"failing"


@pytest.mark.parametrize("places", [1, 2])
def test_a_backfill_does_not_hold_up_a_live_topic(store, ferry, start, settle, monkeypatch, places):
    monkeypatch.setitem(stage_worker._MAX_RUNNING, "crawl", places)
    monkeypatch.setattr(stage_worker, "_LONG_CRAWL_SECONDS", 2)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        slow = Collector("feed", f"http://127.0.0.1:{silent.getsockname()[1]}/", trusted=True)
        add_topic(store.redis, replace(ferry, name="backfill", collectors=(slow,)))
        add_topic(store.redis, ferry)
        start(store.settings, *STAGES)
        settle(store.redis)
        assert load_report(store.redis, "ferry").views
        until(lambda: is_held(store.redis, "backfill", "crawl"))
        assert load_agenda(store.redis, "backfill").collected == 0
        remove_topic(store.redis, "backfill", purge=True)
        assert not is_held(store.redis, "backfill", "crawl")
        assert store.redis.keys("newsviews:*:topic:backfill:*") == []


@pytest.mark.parametrize(("ending", "status"), [(signal.SIGTERM, 0), (signal.SIGKILL, -9)])
def test_up_restarts_a_dead_child_and_leaves_none_however_it_ends(store, ending, status):
    everything = fork(partial(run_everything, store, {}))
    children = psutil.Process(everything.pid).children
    first = until(lambda: len(found := children()) == 4 and found)
    first[0].kill()
    second = until(lambda: len(set(found := children()) - set(first)) == 1 and found)
    os.kill(everything.pid, ending)
    until(lambda: all(map(has_ended, second)))
    everything.join()
    assert everything.exitcode == status
