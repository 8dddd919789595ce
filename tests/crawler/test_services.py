"""Each search service's caps, errors and throttling."""

import json
from datetime import date

import pytest
from msgspec.structs import replace

from crawler.network.errors import LastingError
from crawler.pages.feeds import parse_feed
from crawler.spiders import arxiv, bing_news, europepmc, openalex
from crawler.spiders.gdelt import listed_urls
from pipeline.records.window import Window
from store.page_cache import Reply
from tests.crawler import services
from tests.crawler.conftest import counts, titles
from tests.crawler.stand_in import Answer, Story, in_turn, rss

STORIES = [Story(str(day), f"2024-03-{day:02}") for day in range(1, 11)]
GDELT, ARXIV = "/api/v2/doc/doc", "/api/query"


def many(number):
    return [Story(f"n{each}", f"2024-03-{each % 10 + 1:02}") for each in range(number)]


def stand_in(crawler, site, name, stories, **fields):
    setting = name.replace("-", "_")
    site.publish(stories)
    site.routes |= getattr(services, setting)(site, stories)
    crawler.configure(**{f"{setting}_url": site.url})
    return crawler.topic("source", name, **fields)


def test_gdelt_splits_a_capped_window_and_resumes_after_a_long_refusal(crawler, site):
    topic = stand_in(crawler, site, "gdelt", stories := many(270))
    search = site.routes[GDELT]
    site.routes[GDELT] = in_turn(search, search, Answer("", 429))

    receipt = crawler.run(topic, wait_seconds=0.5)
    assert (receipt.covered, receipt.error) == (True, None)
    (gap,) = receipt.gaps
    assert (gap.since, gap.until, "throttled" in gap.reason) == ("2024-03-01", "2024-03-06", True)

    site.routes[GDELT] = search
    earlier = len(site.asked(GDELT))
    assert crawler.run(topic).gaps == []
    assert crawler.titles(topic) == titles(stories)
    assert [each.query["enddatetime"][:8] for each in site.asked(GDELT)[earlier:]] == ["20240306"]
    assert len(site.asked("/news/")) == 270


def test_gdelt_names_a_day_that_stays_capped(crawler, site):
    window = Window(since=date(2024, 3, 5), until=date(2024, 3, 5))
    topic = stand_in(crawler, site, "gdelt", [STORIES[4]] * 251, window=window)
    for _ in range(2):
        (gap,) = crawler.run(topic).gaps
        assert (gap.since, gap.until, "capped" in gap.reason) == ("2024-03-05", "2024-03-05", True)


def test_gdelt_waits_out_each_form_of_refusal(crawler, site):
    topic = stand_in(crawler, site, "gdelt", STORIES)
    refusals = (Answer("", 429), "Please limit requests to one every 5 seconds", "<html>", "")
    site.routes[GDELT] = in_turn(*refusals, site.routes[GDELT])
    assert crawler.run(topic).analysed == 10
    assert site.asked(GDELT)[0].query["query"] == "ferry sourcelang:english"


def test_gdelt_that_only_refuses_covers_nothing_and_names_the_days(crawler, site):
    topic = stand_in(crawler, site, "gdelt", STORIES)
    site.routes[GDELT] = Answer("", 429)
    receipt = crawler.run(topic, wait_seconds=0)
    assert (receipt.covered, "throttled" in receipt.error) == (False, True)
    assert [(gap.since, gap.until) for gap in receipt.gaps] == [("2024-03-01", "2024-03-10")]


def test_gdelt_is_not_asked_twice_about_a_bad_query(crawler, site):
    topic = stand_in(crawler, site, "gdelt", STORIES)
    site.routes[GDELT] = "Your query was too short or too long.\n"
    receipt = crawler.run(topic)
    assert receipt.error == "GDELT refused the search: Your query was too short or too long."
    assert (len(site.requests), receipt.gaps) == (1, [])


def test_gdelt_is_not_asked_about_the_time_before_its_archive(crawler, site):
    window = Window(since=date(2014, 9, 1), until=date(2014, 10, 31))
    receipt = crawler.run(stand_in(crawler, site, "gdelt", STORIES, window=window))
    assert (receipt.covered, site.requests) == (False, [])
    assert [(gap.since, gap.until) for gap in receipt.gaps] == [("2014-09-01", "2014-10-31")]


def test_gdelt_s_time_of_sighting_is_no_date_of_publication(crawler, site):
    topic = stand_in(crawler, site, "gdelt", STORIES[:1])
    site.routes[STORIES[0].path] = STORIES[0]._replace(day=None).html()
    assert counts(crawler.run(topic)) == {"undated": 1}
    including = replace(topic, window=replace(topic.window, include_undated=True))
    assert counts(crawler.run(including)) == {"analysed": 1}
    assert crawler.inbox(topic)[0].published is None


def test_broken_json_costs_gdelt_no_result():
    body = rb"""{"articles": [{"url": "http:\/\/a.org/caf\u00e9", "url_mobile": "http://m.a.org",
        "title": "a \x bad "escape"}, { "url": "http://b.org/", "title": "C:\"}]}"""
    assert listed_urls(body) == ["http://a.org/café", "http://b.org/"]


def test_bing_pages_until_nothing_is_new_and_names_what_is_beyond_its_reach(crawler, site):
    topic = stand_in(crawler, site, "bing-news", many(25), window=Window(since=date(2024, 3, 1)))
    site.routes["/news/search"] = in_turn("<!DOCTYPE html>Blocked", site.routes["/news/search"])
    receipt = crawler.run(topic)
    assert (receipt.analysed, [gap.since for gap in receipt.gaps]) == (25, ["2024-03-01"])
    pages = [request.query["first"] for request in site.asked("/news/search")]
    assert pages == ["1", "1", "11", "21", "31"]


def test_google_items_are_traced_by_headline_and_the_rest_are_counted(crawler, site):
    topic = stand_in(crawler, site, "google-news", STORIES[:4])
    site.routes["/"] = '<link rel="alternate" type="application/rss+xml" href="/latest">'
    site.routes["/latest"] = rss([site.item(STORIES[0]).replace("Report", "REPORT:")])
    site.routes["/news-sitemap.xml"] = services.sitemap(site, STORIES[1:3], news=True)
    receipt = crawler.run(topic)
    assert counts(receipt) == {"analysed": 3, "failed": 1}
    assert receipt.gaps[0].reason.startswith("1 unresolved")
    assert not site.asked("/rss/articles")


def test_google_splits_a_capped_window(crawler, site):
    topic = stand_in(crawler, site, "google-news", stories := many(120))
    site.routes["/sitemap.xml"] = services.sitemap(site, stories, news=True)
    receipt = crawler.run(topic)
    assert (counts(receipt), receipt.gaps) == ({"analysed": 120}, [])


@pytest.mark.parametrize(
    ("name", "number"), [("arxiv", 2100), ("europepmc", 1100), ("openalex", 250)]
)
def test_abstracts_are_read_over_pages_and_stretches(crawler, site, name, number):
    topic = stand_in(crawler, site, name, many(number))
    receipt = crawler.run(topic)
    assert (counts(receipt), receipt.gaps) == ({"analysed": number}, [])
    assert {article.kind for article in crawler.inbox(topic)} == {"abstract"}


def test_arxiv_is_asked_again_after_an_empty_page_despite_its_robots_txt(crawler, site):
    topic = stand_in(crawler, site, "arxiv", STORIES)
    site.routes["/robots.txt"] = "User-agent: *\nDisallow: /"
    refusal = Answer("Rate exceeded.", 429)
    site.routes[ARXIV] = in_turn(refusal, services.arxiv_feed(10), site.routes[ARXIV])
    assert crawler.run(topic).analysed == 10


def test_europe_pmc_s_error_with_status_200_is_an_error(crawler, site):
    topic = stand_in(crawler, site, "europepmc", STORIES)
    site.routes["/europepmc/webservices/rest/search"] = json.dumps({"errCode": 404, "errMsg": "No"})
    assert crawler.run(topic).error == "Europe PMC refused the search: No"


def test_openalex_s_spent_budget_ends_the_run_and_its_key_stays_secret(crawler, site):
    topic = stand_in(crawler, site, "openalex", STORIES)
    crawler.configure(openalex_key="s3cret", pause_scale=1)
    site.routes["/works"] = Answer("", 429, {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset": 9000})
    receipt = crawler.run(topic)
    assert "9000 s" in receipt.error
    assert "s3cret" not in repr(receipt)
    assert [request.query["api_key"] for request in site.asked("/works")] == ["s3cret"]


def test_recorded_replies(shared):
    def body(name):
        return (shared / "services" / "replies" / name).read_bytes()

    def arxiv_reply(name, status=200):
        return arxiv.read_results(Reply(url="", status=status, headers={}, body=body(name)))

    assert len(set(listed_urls(body("no-licence/gdelt_artlist_250.json")))) == 250
    (entry,) = parse_feed(body("bing/search_2021_one_item.xml"), "http://localhost/").entries
    assert "bing.com" not in bing_news.as_lead(entry).url
    _, papers = arxiv_reply("arxiv/search_page1.xml")
    assert [bool(each.article.text and each.published) for each in papers] == [True] * 10
    assert arxiv_reply("arxiv/empty.xml") == (0, [])
    with pytest.raises(LastingError, match="incorrect id format"):
        arxiv_reply("arxiv/error_400.xml", 400)
    papers = europepmc.read_results(body("europepmc/search_core.json")).leads
    assert (len(papers), sum(bool(each.article.text) for each in papers)) == (25, 21)
    assert not any("<h4>" in each.article.text for each in papers)
    assert europepmc.read_results(body("europepmc/empty.json")) == (0, [], None)
    works = openalex.read_results(body("openalex/search.json")).leads
    assert sorted(bool(each.article.text) for each in works) == [False, False, True]
