import json
import multiprocessing
import subprocess
import sys
from datetime import UTC, date, datetime
from pathlib import Path

import pytest
from msgspec.structs import replace
from rq.job import Job
from rq.serializers import JSONSerializer

from pipeline.errors import ServiceError
from pipeline.records.topic import Collector
from store.agenda import STAGES, load_agenda
from store.articles import count_articles, load_articles
from store.backup import back_up, restore
from store.queues import enqueue, stage_queue
from store.reports import load_report
from store.status import system_status
from store.topic_status import load_status
from tests.waiting import free_port, until
from workers.curation import remove_article
from workers.run import run_now
from workers.topics import add_topic, edit_topic, keep_topic, remove_topic


@pytest.fixture
def report(store, ferry):
    keep_topic(store.redis, ferry)
    run_now(store, "ferry")
    return load_report(store.redis, "ferry")


def state(redis):
    return load_status(redis, "ferry", datetime.now(UTC)).state


def test_a_run_keeps_exactly_what_matches_and_a_second_changes_nothing(store, report, fiction):
    wanted = [
        article.title
        for article in fiction
        if "ferry" in f"{article.title} {article.text}".lower()
        and "2024-03-01" <= article.day <= "2024-03-15"
    ]
    assert sorted(article.title for article in report.articles) == sorted(wanted)
    assert json.loads(store.redis.get("newsviews:v1:topic:ferry:report"))["views"]
    assert state(store.redis) == "ok"
    run_now(store, "ferry")
    assert (load_report(store.redis, "ferry"), state(store.redis)) == (report, "quiet")
    assert count_articles(store.redis, "ferry") == len(wanted)
    assert multiprocessing.active_children() == []
    assert {(queue.queued, queue.failed) for queue in system_status(store.redis).queues} == {(0, 0)}


def test_an_outage_is_a_failure_and_the_last_good_report_stays(store, report, site):
    site.shutdown()
    site.server_close()
    with pytest.raises(ServiceError, match=r"no collector could cover the window.*feed\.xml"):
        run_now(store, "ferry")
    assert (load_report(store.redis, "ferry"), state(store.redis)) == (report, "failing")


def test_a_first_run_with_no_answer_publishes_nothing_and_leaves_other_topics_alone(store, ferry):
    add_topic(store.redis, replace(ferry, name="other"))
    dead = Collector("feed", f"http://127.0.0.1:{free_port()}/feed", trusted=True)
    keep_topic(store.redis, replace(ferry, collectors=(dead,)))
    with pytest.raises(ServiceError):
        run_now(store, "ferry")
    assert not store.redis.exists("newsviews:v1:topic:ferry:report")
    assert load_agenda(store.redis, "other").due == ["crawl"]


def test_an_edit_narrows_the_report_and_deletes_nothing(store, report, ferry):
    window = replace(ferry.window, since=date(2024, 3, 5))
    edit_topic(store.redis, replace(ferry, query="ferry council", window=window))
    run_now(store, "ferry", collect=False)
    wanted = {
        article.id
        for article in load_articles(store.redis, "ferry")
        if "council" in f"{article.title} {article.text}".lower().replace("councillor", "")
        and article.day >= "2024-03-05"
    }
    assert {article.id for article in load_report(store.redis, "ferry").articles} == wanted != set()
    edit_topic(store.redis, ferry)
    run_now(store, "ferry", collect=False)
    assert load_report(store.redis, "ferry").articles == report.articles


def test_a_removed_article_leaves_the_quotes_and_stays_out(store, report, ferry):
    quoted = report.views[0].quotes[0]
    remove_article(store.redis, "ferry", quoted.url)
    run_now(store, "ferry", collect=False)
    public = b"".join(
        store.redis.mget(list(store.redis.scan_iter("newsviews:v1:*", _type="string")))
    )
    assert quoted.article.encode() not in public
    edit_topic(store.redis, replace(ferry, query="ferry OR ferry"))
    run_now(store, "ferry")
    assert count_articles(store.redis, "ferry") == len(report.articles) - 1


def test_remove_keeps_articles_and_ids_until_it_purges(store, report, ferry):
    remove_topic(store.redis, "ferry")
    assert store.redis.keys("newsviews:v1:topic*") == []
    keep_topic(store.redis, ferry)
    run_now(store, "ferry")
    assert load_report(store.redis, "ferry").views == report.views
    remove_topic(store.redis, "ferry", purge=True)
    assert store.redis.keys("newsviews:*:ferry:*") == []
    # Nothing remembers the pages as seen.
    keep_topic(store.redis, ferry)
    run_now(store, "ferry")
    assert load_report(store.redis, "ferry").articles == report.articles


def test_a_restored_topic_goes_on_where_it_was(store, report, site, tmp_path):
    back_up(store.redis, tmp_path / "backup")
    store.redis.flushall()
    restore(store.redis, tmp_path / "backup")
    site.requests.clear()
    run_now(store, "ferry")
    assert load_report(store.redis, "ferry") == report
    assert not [path for path in site.requests if path.startswith("/news/")]


def test_rq_sees_json_jobs_and_one_delivered_again_changes_nothing(store, start, settle, ferry):
    redis = store.redis
    add_topic(redis, ferry)
    (job,) = stage_queue(redis, "crawl").jobs
    assert json.loads(job.data) == ["workers.jobs.run_stage", None, ["crawl", "ferry"], {}]
    start(store.settings, *STAGES)
    settle(redis)
    rq = Path(sys.executable).with_name("rq")
    shown = subprocess.check_output([rq, "info", "--url", store.url], text=True)
    assert "3 workers, 3 queues" in shown

    before = load_report(redis, "ferry"), load_agenda(redis, "ferry")
    for stage in STAGES:
        enqueue(redis, "ferry", stage, urgent=False)
    again = Job.fetch(job.id, redis, serializer=JSONSerializer)
    stage_queue(redis, "crawl").enqueue_job(again)
    until(lambda: again.is_finished and not any(stage_queue(redis, one).count for one in STAGES))
    assert (load_report(redis, "ferry"), load_agenda(redis, "ferry")) == before
    # RQ keeps jobs for up to a year unless told otherwise.
    until(lambda: all(0 < redis.ttl(key) <= 3600 for key in redis.keys("rq:job:*")))
