import json
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from msgspec.structs import replace
from redis import RedisError

from pipeline.alerts import MAX_EVENTS_OF_A_TYPE
from pipeline.records.coverage import Coverage, Receipt
from pipeline.records.event import Event, ReportData
from pipeline.records.topic import Collector, Topic
from store import events, reports
from store.crawl_state import CollectorState, Reach, collector_key, save_state
from store.reports.publication import change_report
from store.topics import delete_definition, delete_public_keys, save_topic
from tests.made_up import NOW, START, TOPIC, article, publish_news, report_of, steady_news
from workers.curation import apply_retention
from workers.publishing import alert_failing_collectors, publish

PUBLIC = "newsviews:v1:"
FOG = [article(100 + n, "fog", day=19) for n in range(3)]


def public_keys(redis):
    return {key: redis.dump(key) for key in redis.keys(PUBLIC + "*")}


def sent(redis):
    rows = [row for _, row in redis.xrange(PUBLIC + "events")]
    return [(row[b"type"].decode(), json.loads(row[b"data"])) for row in rows]


def test_a_first_report_sends_one_event(redis):
    assert publish_news(redis, steady_news() + FOG) == 1
    data = {"revision": 1, "articles": 43, "views": 4, "complete": True}
    assert sent(redis) == [("report.published", data)]


def test_a_refresh_with_nothing_new_changes_no_public_key(redis):
    publish_news(redis, steady_news())
    publish_news(redis, steady_news() + FOG)
    before = public_keys(redis)
    assert publish_news(redis, steady_news() + FOG, now=NOW + timedelta(days=3)) == 2
    assert public_keys(redis) == before


def test_a_new_receipt_is_published_without_an_event_or_a_secret(redis):
    publish_news(redis, steady_news())
    url = "https://me:hush@feeds.example/a?key=hush"
    receipt = Receipt(name=url, covered=False, error=f"{url} answered 500")
    report = replace(
        report_of(steady_news()), coverage=Coverage(complete=False, collectors=[receipt])
    )
    assert (
        publish(redis, TOPIC, report, steady_news(), NOW, reports.take_ticket(redis, "port")) == 2
    )
    assert not reports.load_head(redis, "port").coverage.complete
    assert b"hush" not in reports.load_report_json(redis, "port")
    assert len(sent(redis)) == 1


def test_a_new_view_needs_enough_independent_reports(redis):
    publish_news(redis, steady_news())
    publish_news(redis, steady_news() + FOG, copy_of={"a102": "a100"})
    assert "view.new" not in dict(sent(redis))
    more = [*steady_news(), *FOG, article(200, "fog", day=19)]
    publish_news(redis, more, copy_of={"a102": "a100"})
    assert dict(sent(redis))["view.new"] | {"outlets": 0} == {
        "view": "v4",
        "label": "fog",
        "reports": 3,
        "outlets": 0,
        "first_seen": "2024-03-20",
        "first_source": "outlet2.example",
        "others": [],
    }


def test_a_burst_of_new_views_is_capped_but_all_are_in_the_changes(redis):
    publish_news(redis, [])
    publish_news(redis, [article(n, f"issue{n // 3}z") for n in range(90)])
    assert [kind for kind, _ in sent(redis)].count("view.new") == MAX_EVENTS_OF_A_TYPE
    assert len(events.changes_since(redis, "port", NOW, subjects=["view"])) == 30


def test_changes_tell_what_is_new_since_a_time(redis):
    publish_news(redis, steady_news())
    publish_news(redis, steady_news() + FOG)
    (new,) = events.changes_since(redis, "port", NOW - timedelta(days=3), kinds=["new"])
    assert (new.subject_id, new.label, new.quote.article) == ("v4", "fog", "a100")
    assert events.changes_since(redis, "port", NOW + timedelta(seconds=1)) == []
    from_the_start = events.changes_since(redis, "port", START - timedelta(days=1), kinds=["new"])
    assert [one.subject for one in from_the_start] == ["view"] * 4 + ["story"] * 20


def test_an_earlier_analysis_never_replaces_a_later_one(redis):
    slow = reports.take_ticket(redis, "port")
    publish_news(redis, steady_news() + FOG)
    before = public_keys(redis)
    assert publish(redis, TOPIC, report_of(steady_news()), steady_news(), NOW, slow) is None
    assert public_keys(redis) == before


def test_a_removed_topic_stays_removed_and_returns_with_its_ids(redis):
    publish_news(redis, steady_news())
    under_way = reports.take_ticket(redis, "port")
    delete_definition(redis, "port")
    reports.withdraw_report(redis, "port")
    delete_public_keys(redis, "port")
    assert publish(redis, TOPIC, report_of(FOG), FOG, NOW, under_way) is None
    assert redis.keys(PUBLIC + "topic:*") == []
    assert publish_news(redis, steady_news(("tariffs", "strike"))) == 2
    assert [view.id for view in reports.load_head(redis, "port").views] == ["v3", "v2"]


def test_keys_of_views_and_stories_that_left_are_deleted(redis):
    publish_news(redis, steady_news() + FOG)
    publish_news(redis, steady_news(days=2))
    ids = {key.rsplit(b":")[-1] for key in redis.keys(PUBLIC + "topic:port:*:*")}
    assert ids == {b"v1", b"v2", b"v3", b"s1", b"s2", b"t1"}


def test_a_full_server_keeps_the_last_report_whole(redis):
    publish_news(redis, steady_news())
    before, ticket = public_keys(redis), reports.take_ticket(redis, "port")
    articles = steady_news(days=3000)
    redis.config_set("maxmemory", redis.info("memory")["used_memory"] + 300_000)
    try:
        with pytest.raises(RedisError):
            publish(redis, TOPIC, report_of(articles), articles, NOW, ticket)
    finally:
        redis.config_set("maxmemory", 0)
    assert public_keys(redis) == before


def test_a_transaction_is_not_repeated_after_its_connection_is_lost(redis):
    """Its write might have landed."""
    attempts = []

    def attempt(transaction):
        attempts.append(transaction.set("anything", 1))
        redis.client_kill_filter(_id=watcher_id())

    def watcher_id():
        return next(client["id"] for client in redis.client_list() if client["cmd"] == "watch")

    with pytest.raises(RedisError):
        change_report(redis, "port", attempt)
    assert len(attempts) == 1


def test_readers_see_only_whole_reports_while_two_workers_publish(redis):
    publish_news(redis, steady_news(days=26))

    def keep_publishing(first):
        for days in range(first, 70, 2):
            publish_news(redis, steady_news(days=days))

    revisions = []
    with ThreadPoolExecutor() as pool:
        workers = [pool.submit(keep_publishing, first) for first in (27, 28)]
        while not all(worker.done() for worker in workers):
            at_once = redis.pipeline().get(PUBLIC + "topic:port:report")
            at_once.hget(PUBLIC + "topic:port:status", "revision")
            at_once.get(PUBLIC + "topic:port:view:v1").xrange(PUBLIC + "topic:port:views")
            head, revision, view, rows = at_once.execute()
            head = json.loads(head)
            assert head["revision"] == int(revision)
            assert head["totals"]["articles"] == len(json.loads(view)["sentences"])
            assert head["totals"]["articles"] == int(rows[0][1][b"reports"])
            page = reports.page_sentences(redis, "port", "v1", 40, 500)
            assert len(page.items) == page.total - 40
            whole = reports.load_report(redis, "port")
            assert len(whole.articles) == whole.views[0].reports == 2 * len(whole.stories)
            revisions.append(head["revision"])
        for worker in workers:
            worker.result()
    assert revisions == sorted(revisions)
    assert len(set(revisions)) > 1


def test_a_collector_is_announced_once_for_each_run_of_failures(redis):
    feed = Collector("feed", "https://me:hush@feeds.example/a?key=hush")
    save_topic(redis, replace(TOPIC, collectors=(feed,)))
    for minute, failures in enumerate([1, 2, 3, 4, 5, 0, 1, 2, 3]):
        error = f"{feed.target} is down"
        state = CollectorState(scope="", reach=Reach(), failures=failures, error=error)
        save_state(redis, "port", collector_key(feed), state)
        alert_failing_collectors(redis, "port", NOW + timedelta(minutes=minute))
    name = "https://feeds.example/a"
    data = {"collector": name, "failures": 3, "error": f"{name} is down"}
    assert sent(redis) == [("collector.failing", data)] * 2


def test_changes_leave_with_the_articles_under_a_retention_rule(redis):
    publish_news(redis, steady_news())
    publish_news(redis, steady_news() + FOG)
    weekly = Topic(name="port", retention="7d")
    apply_retention(redis, weekly, NOW + timedelta(days=6))
    assert events.changes_since(redis, "port", START)
    apply_retention(redis, weekly, NOW + timedelta(days=8))
    assert events.changes_since(redis, "port", START) == []


def test_events_and_changes_are_bounded(redis):
    data = ReportData(revision=1, articles=0, views=0, complete=True)
    event = Event(id="e", type="report.published", topic="port", time="", data=data)
    with redis.pipeline() as transaction:
        events.write_events(transaction, [event] * (events.MAX_EVENTS + 500))
        transaction.execute()
    assert events.MAX_EVENTS <= redis.xlen(PUBLIC + "events") <= events.MAX_EVENTS + 100
    for days in (0, 400, 800):
        publish_news(redis, steady_news(days=days), now=NOW + timedelta(days=days))
    assert len(events.changes_since(redis, "port", START, subjects=["story"])) == events.MAX_CHANGES


def test_a_new_view_is_listed_before_later_merges_and_smaller_views(redis):
    publish_news(redis, steady_news())
    news = steady_news() + [article(100 + n, "fog", day=19) for n in range(4)]
    publish_news(redis, news)
    news.append(article(200, "ice", day=19))
    publish_news(redis, news, now=NOW + timedelta(hours=1), grouped={"strike": "dredging"})
    listed = [
        (one.label, one.kind) for one in events.changes_since(redis, "port", NOW, subjects=["view"])
    ]
    assert listed == [("fog", "new"), ("ice", "new"), ("strike", "merged")]
