"""Polling, the identity of entries, and what counts as seen."""

import json
from datetime import UTC, date, datetime, timedelta

import pytest
from msgspec.structs import replace

from pipeline.records.coverage import Gap
from pipeline.records.topic import Collector
from pipeline.records.window import Window
from store.articles import store_articles
from store.coverage import explain_url
from store.page_cache import Reply, load_cached, save_cached
from tests.crawler.conftest import MARCH, counts, titles, wait_until
from tests.crawler.stand_in import Answer, Story, in_turn, rss

STORIES = [Story("a", "2024-03-01"), Story("b", "2024-03-04"), Story("c", "2024-03-10")]


def full_text(story):
    return f"<content:encoded><![CDATA[{story.body}]]></content:encoded>"


def test_each_kind_of_loss_has_its_count_and_its_reason(crawler, site):
    lost = {
        "blocked": Story("private"),
        "failed": Story("gone"),
        "not_article": Story("blank"),
        "undated": Story("timeless", None),
        "out_of_window": Story("late", "2024-03-11"),
        "off_topic": Story("other", subject="harvest"),
    }
    topic = crawler.topic("feed", site.publish_feed([*STORIES, *lost.values()]))
    site.routes["/robots.txt"] = f"User-agent: *\nDisallow: {lost['blocked'].path}"
    site.routes[lost["blocked"].path] = "must not be asked for"
    site.routes[lost["not_article"].path] = Answer(b"%PDF-1.7", 200, {"Content-Type": "a/pdf"})
    del site.routes[lost["failed"].path]

    assert counts(crawler.run(topic)) == dict.fromkeys(lost, 1) | {"analysed": 3}
    assert not site.asked(lost["blocked"].path)
    for outcome, story in lost.items():
        (fate,) = explain_url(crawler.redis, f"{site.url}{story.path}?utm_source=x")
        assert (fate.outcome, fate.topic, bool(fate.reason)) == (outcome, "ferry", True)


def test_a_feed_that_starts_inside_the_window_names_the_days_that_it_misses(crawler, site):
    topic = crawler.topic("feed", site.publish_feed(STORIES[1:]))
    receipt = crawler.run(topic)
    assert (receipt.covered, receipt.error) == (True, None)
    assert [(gap.since, gap.until) for gap in receipt.gaps] == [("2024-03-01", "2024-03-03")]
    assert not crawler.coverage(topic).complete


def test_a_feed_of_later_news_does_not_cover_the_window(crawler, site):
    receipt = crawler.run(crawler.topic("feed", site.publish_feed([Story("new", "2025-01-01")])))
    assert (receipt.covered, counts(receipt)) == (False, {"out_of_window": 1})
    assert receipt.gaps == [
        Gap(since="2024-03-01", until="2024-03-10", reason=receipt.gaps[0].reason)
    ]
    assert not site.asked("/news/")


def test_earlier_polls_still_count_towards_the_reach(crawler, site):
    topic = crawler.topic("feed", site.publish_feed(STORIES[:2]))
    crawler.run(topic)
    site.publish_feed(STORIES[2:])
    receipt = crawler.run(topic)
    assert (counts(receipt), receipt.gaps) == ({"analysed": 3}, [])


def test_older_pages_of_a_feed_are_read_until_the_window_is_reached(crawler, site):
    site.publish(STORIES)
    for number, story in enumerate(reversed(STORIES)):
        item = {"id": "1", "url": site.url + story.path, "date_published": f"{story.day}T12:00:00Z"}
        site.routes[f"/{number}"] = json.dumps({"items": [item], "next_url": f"/{number + 1}"})
    receipt = crawler.run(crawler.topic("feed", f"{site.url}/0"))
    assert (counts(receipt), receipt.gaps, site.asked("/3")) == ({"analysed": 3}, [], [])


def test_the_feeds_text_and_date_serve_where_the_page_has_none(crawler, site):
    broken, undated = STORIES[:2]
    site.routes["/feed"] = rss([site.item(broken, extra=full_text(broken)), site.item(undated)])
    site.routes[broken.path] = Answer(status=403)
    site.routes[undated.path] = undated._replace(day=None).html()
    topic = crawler.topic("feed", f"{site.url}/feed")
    crawler.run(topic)
    assert sorted((each.day, each.date_origin) for each in crawler.inbox(topic)) == [
        (broken.day, "feed"),
        (undated.day, "feed"),
    ]


def test_a_teaser_in_the_feed_does_not_stand_in_for_a_page_that_fails(crawler, site):
    teaser = "<content:encoded>The ferry: subscribe to read on.</content:encoded>"
    whole = f"<description>{STORIES[1].text * 2}</description>"
    site.routes["/feed"] = rss(
        [site.item(STORIES[0], extra=teaser), site.item(STORIES[1], extra=whole)]
    )
    receipt = crawler.run(crawler.topic("feed", f"{site.url}/feed"))
    assert counts(receipt) == {"analysed": 1, "failed": 1}


def test_entries_that_share_a_guid_are_all_kept(crawler, site):
    site.publish(STORIES)
    site.routes["/feed"] = rss(site.item(each, extra="<guid>same</guid>") for each in STORIES)
    topic = crawler.topic("feed", f"{site.url}/feed")
    crawler.run(topic)
    assert crawler.titles(topic) == titles(STORIES)


def test_entries_that_share_guid_and_link_are_all_kept_once(crawler, site):
    site.routes["/feed"] = rss(
        site.item(each, extra=f"<guid>same</guid>{full_text(each)}").replace(each.path, "/")
        for each in STORIES
    )
    topic = crawler.topic("feed", f"{site.url}/feed")
    crawler.run(topic)
    assert counts(crawler.run(topic)) == {"analysed": 3}
    assert crawler.titles(topic) == titles(STORIES)


def test_an_edited_headline_with_a_new_url_is_the_same_article(crawler, site):
    story = STORIES[0]
    topic = crawler.topic("feed", site.publish_feed([story]))
    crawler.run(topic)
    site.routes["/news/edited"] = story.html().replace(story.title, "A better headline")
    site.routes["/feed.xml"] = rss([site.item(story).replace(story.path, "/news/edited")])
    assert crawler.run(topic).analysed == 1
    assert len({article.id for article in crawler.inbox(topic)}) == 1


def test_a_corrected_page_is_read_again_once(crawler, site):
    story = STORIES[0]
    topic = crawler.topic("feed", site.publish_feed([story]))
    crawler.run(topic)
    site.routes[story.path] = story.html().replace("two hours", "three hours")
    site.routes["/feed.xml"] = rss([site.item(story, extra="<updated>2024-03-02</updated>")])
    crawler.run(topic)
    crawler.run(topic)
    first, second = crawler.inbox(topic)
    assert (first.id, "three hours" in second.text) == (second.id, True)
    assert len(site.asked(story.path)) == 2


def test_both_validators_go_back_unchanged_and_304_loses_nothing(crawler, site):
    validators = {"ETag": 'W/"7"', "Last-Modified": "Sun, 10 Mar 2024 12:00:00 GMT"}
    topic = crawler.topic("feed", site.publish_feed(STORIES))
    site.routes["/feed.xml"] = in_turn(
        Answer(site.routes["/feed.xml"], headers=validators), Answer(status=304)
    )
    assert crawler.run(topic) == crawler.run(topic)
    headers = site.asked("/feed.xml")[1].headers
    assert [headers["If-None-Match"], headers["If-Modified-Since"]] == list(validators.values())


def always_304(site, headers):
    body = site.routes["/feed.xml"]

    def route(request):
        conditional = request.headers["If-Modified-Since"] or request.headers["If-None-Match"]
        return Answer(status=304) if conditional else Answer(body, headers=headers)

    site.routes["/feed.xml"] = route


def test_a_last_modified_in_the_future_does_not_freeze_the_feed(crawler, site):
    for stories in (STORIES[:1], STORIES):
        topic = crawler.topic("feed", site.publish_feed(stories))
        always_304(site, {"Last-Modified": "Tue, 01 Jan 2041 00:00:00 GMT"})
        assert crawler.run(topic).analysed == len(stories)


def test_a_server_that_always_says_unchanged_is_asked_outright_now_and_then(crawler, site):
    topic = crawler.topic("feed", url := site.publish_feed(STORIES[:1]))
    always_304(site, {"ETag": "1"})
    crawler.run(topic)
    site.publish_feed(STORIES)
    always_304(site, {"ETag": "1"})
    cached = load_cached(crawler.redis, Reply, url)
    save_cached(crawler.redis, url, replace(cached, fetched=cached.fetched - 86_400), 10**6)
    assert crawler.run(topic).analysed == 3


def test_a_feed_that_never_answers_holds_up_neither_the_others_nor_the_next_poll(crawler, site):
    crawler.configure(fetch_seconds=1)
    site.routes["/hangs"] = lambda request: site.closing.wait() and ""
    feeds = (f"{site.url}/hangs", site.publish_feed(STORIES))
    topic = replace(
        crawler.topic("feed", site.url), collectors=tuple(Collector("feed", f, True) for f in feeds)
    )
    assert crawler.run(topic).error == f"{site.host} gave no whole answer in 1 s"
    assert crawler.titles(topic) == titles(STORIES)
    site.publish_feed(STORIES, "/hangs")
    assert crawler.run(topic).error is None


def test_a_page_that_failed_is_not_seen_even_after_it_leaves_the_feed(crawler, site):
    topic = crawler.topic("feed", site.publish_feed(STORIES))
    site.routes[STORIES[1].path] = Answer(status=500)
    assert counts(crawler.run(topic)) == {"analysed": 2, "failed": 1}
    assert not crawler.coverage(topic).complete
    site.publish(STORIES)
    site.publish_feed(STORIES[:1])
    assert counts(crawler.run(topic)) == {"analysed": 3}
    assert crawler.coverage(topic).complete


def test_what_one_topic_has_seen_hides_nothing_from_another_and_is_fetched_once(crawler, site):
    harvest = Story("other", subject="harvest")
    first = crawler.topic("feed", site.publish_feed([*STORIES, harvest]))
    topics = [first, replace(first, name="twin"), replace(first, name="crops", query="harvest")]
    for process in [crawler.start(topic) for topic in topics]:
        process.join()
    expected = [titles(STORIES), titles(STORIES), [harvest.title]]
    assert [crawler.titles(topic) for topic in topics] == expected
    paths = [request.path for request in site.requests]
    assert len(paths) == len(set(paths)) == 6


def test_an_edited_topic_judges_again_what_has_left_the_feed(crawler, site):
    harvest, late = Story("other", subject="harvest"), Story("late", "2024-04-01", "harvest")
    topic = crawler.topic("feed", site.publish_feed([harvest, late]))
    crawler.run(topic)
    site.publish_feed([])
    edited = replace(topic, query="harvest", window=Window(since=date(2024, 3, 1)))
    assert counts(crawler.run(edited)) == {"analysed": 2}
    assert len(site.asked(harvest.path)) == 1


def test_a_killed_crawl_resumes_with_the_same_articles(crawler, site):
    stories = [Story(str(number)) for number in range(30)]
    topic = crawler.topic("feed", site.publish_feed(stories))
    site.routes[stories[9].path] = lambda request: site.closing.wait() and ""
    process = crawler.start(topic)
    wait_until(lambda: site.asked(stories[9].path) and len(crawler.inbox(topic)) > 5)
    process.kill()
    process.join()
    assert crawler.coverage(topic).collectors[0].pending
    assert not crawler.coverage(topic).complete

    site.publish(stories)
    site.publish_feed([])
    assert counts(crawler.run(topic)) == {"analysed": 30}
    assert crawler.titles(topic) == titles(stories)


def test_a_quiet_feed_covers_a_live_window(crawler, site):
    old = Story("a", f"{datetime.now(UTC) - timedelta(days=30):%Y-%m-%d}")
    topic = crawler.topic("feed", site.publish_feed([old]), window=Window())
    assert crawler.run(topic).covered
    assert crawler.coverage(topic).complete


def test_a_web_page_in_place_of_a_feed_is_named_and_secrets_are_not(crawler, site):
    site.routes["/feed"] = "<html><body>Sign in</body></html>"
    receipt = crawler.run(crawler.topic("feed", f"http://ann:pw@{site.host}/feed?key=secret"))
    assert (receipt.name, receipt.error) == (f"{site.url}/feed", "not an RSS, Atom or JSON feed")
    assert site.asked("/feed")[0].headers["Authorization"] == "Basic YW5uOnB3"


def test_half_an_emoji_in_a_json_feed_costs_no_article(crawler, site):
    items = [
        {"id": each.slug, "content_text": f"{each.text} \ud83d", "date_published": each.day}
        for each in STORIES
    ]
    site.routes["/feed"] = json.dumps({"items": items})
    assert crawler.run(crawler.topic("feed", f"{site.url}/feed")).analysed == 3


def test_one_dead_feed_in_a_list_is_a_gap(crawler, site, tmp_path):
    feeds = site.publish_feed(STORIES), f"{site.url}/gone"
    outlines = "".join(f'<outline xmlUrl="{url}"/>' for url in feeds)
    (tmp_path / "a.opml").write_text(f"<opml>{outlines}</opml>")
    crawler.configure(allowed_hosts=(site.host,))
    receipt = crawler.run(crawler.topic("opml", tmp_path / "a.opml"))
    assert (receipt.name, receipt.analysed, receipt.error) == ("a.opml", 3, None)
    assert [gap.reason for gap in receipt.gaps] == [
        f"{site.url}/gone: the server answered HTTP 404 Not Found"
    ]


@pytest.mark.parametrize(
    "days",
    [
        ["2024-02-20", "2024-03-09", "2024-03-08", "2024-03-07"],
        ["2024-03-08", "2023-06-01", "2024-03-07", "2024-03-09", "2024-03-08", "2024-03-09"],
    ],
    ids=["on top", "long before"],
)
def test_a_pinned_old_entry_does_not_stretch_the_reach(crawler, site, days):
    stories = [Story(str(number), day) for number, day in enumerate(days)]
    receipt = crawler.run(crawler.topic("feed", site.publish_feed(stories)))
    assert [(gap.since, gap.until) for gap in receipt.gaps] == [("2024-03-01", "2024-03-06")]


def test_a_broken_link_to_older_entries_is_only_a_gap(crawler, site):
    site.publish(STORIES)
    item = {"url": site.url + STORIES[1].path}
    site.routes["/feed"] = json.dumps({"items": [item], "next_url": "/gone"})
    receipt = crawler.run(crawler.topic("feed", f"{site.url}/feed"))
    assert (receipt.covered, receipt.error, receipt.analysed) == (True, None, 1)
    assert "/gone were not read" in receipt.gaps[0].reason


def test_a_feed_without_dates_stays_covered_in_a_refresh(crawler, site):
    window = replace(MARCH, include_undated=True)
    topic = crawler.topic("feed", site.publish_feed([Story("a", None)]), window=window)
    assert crawler.run(topic) == (receipt := crawler.run(topic))
    assert (receipt.covered, "no dates" in receipt.gaps[0].reason) == (True, True)


def test_a_page_without_a_title_takes_that_of_its_entry(crawler, site):
    topic = crawler.topic("feed", site.publish_feed(STORIES[:1]))
    site.routes[STORIES[0].path] = STORIES[0].body
    crawler.run(topic)
    assert crawler.titles(topic) == [STORIES[0].title]


def test_the_articles_of_a_removed_feed_still_have_a_receipt_and_a_fate(crawler, site):
    crawler.run(first := crawler.topic("feed", site.publish_feed(STORIES)))
    store_articles(crawler.redis, first.name, crawler.inbox(first), datetime.now(UTC))
    crawler.run(edited := crawler.topic("feed", site.publish_feed(STORIES[:1], "/new.xml")))
    assert [(each.name, counts(each)) for each in crawler.coverage(edited).collectors] == [
        (f"{site.url}/new.xml", {"analysed": 1}),
        ("former collectors", {"analysed": 2}),
    ]
    (fate,) = explain_url(crawler.redis, site.url + STORIES[2].path)
    assert fate.collector == "former collectors"
