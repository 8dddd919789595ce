"""What every collector must do. A new one adds its way of being set up to COLLECTORS."""

import csv
import json
from datetime import UTC, datetime, timedelta
from functools import partial

import pytest
from msgspec.structs import replace
from scrapy.settings import Settings
from scrapy.spiderloader import SpiderLoader

from crawler.catalogue import SOURCES
from crawler.uploads import add_upload
from pipeline.records.article import Article
from pipeline.records.window import Window
from store.coverage import explain_url, source_health
from store.crawl_state import crawl_progress
from tests.crawler import services
from tests.crawler.conftest import titles
from tests.crawler.stand_in import Answer, Story


def days_ago(count):
    return f"{datetime.now(UTC) - timedelta(days=count):%Y-%m-%d}"


WANTED = [Story("a", days_ago(2)), Story("b", days_ago(3)), Story("c", days_ago(5))]
STORIES = [*WANTED, Story("other", days_ago(3), "harvest"), Story("old", days_ago(20))]


def feed(crawler, site, folder):
    return crawler.topic("feed", site.publish_feed(STORIES))


def major_feeds(crawler, site, folder):
    crawler.configure(default_feeds=(site.publish_feed(STORIES),))
    return crawler.topic("source", "major-feeds")


def opml(crawler, site, folder):
    feeds = site.publish_feed(STORIES[1:], "/1.xml"), site.publish_feed(STORIES[::4], "/2.xml")
    outlines = "".join(f'<outline xmlUrl="{url}"/>' for url in feeds)
    (folder / "feeds.opml").write_text(f"<opml><body>{outlines}</body></opml>")
    return crawler.topic("opml", folder / "feeds.opml")


def urls(crawler, site, folder):
    site.publish(STORIES)
    (folder / "pages.txt").write_text("\r\n".join(site.url + story.path for story in STORIES))
    return crawler.topic("urls", folder / "pages.txt")


def url(crawler, site, folder):
    reviews = [
        {"@type": "Review", "name": each.title, "reviewBody": each.text, "datePublished": each.day}
        for each in STORIES
        if each.subject == "ferry"
    ]
    site.routes["/reviews"] = f'<script type="application/ld+json">{json.dumps(reviews)}</script>'
    return crawler.topic("url", f"{site.url}/reviews")


def whole_site(crawler, site, folder):
    site.publish(STORIES)
    site.routes |= {"/": "<html></html>", "/sitemap.xml": services.sitemap(site, STORIES)}
    return crawler.topic("site", site.url)


def file(crawler, site, folder):
    with (folder / "rows.csv").open("w", newline="") as rows:
        csv.writer(rows).writerows(
            [("title", "text", "date", "url")]
            + [(each.title, each.text, each.day, site.url + each.path) for each in STORIES]
        )
    return crawler.topic("file", folder / "rows.csv")


def upload(crawler, site, folder):
    topic = crawler.topic("upload", "rows.csv")
    articles = [
        Article(id=s.slug, title=s.title, text=s.text, published=s.day, url=site.url + s.path)
        for s in STORIES
    ]
    add_upload(crawler.redis, topic, "rows.csv", articles)
    return topic


def service(name, crawler, site, folder):
    setting = name.replace("-", "_")
    site.publish_feed(STORIES)
    site.routes |= {"/": "<html></html>", **getattr(services, setting)(site, STORIES)}
    crawler.configure(**{f"{setting}_url": site.url})
    return crawler.topic("source", name)


COLLECTORS = {
    **{name: partial(service, name) for name in SOURCES},
    "feed": feed,
    "major-feeds": major_feeds,
    "opml": opml,
    "site": whole_site,
    "url": url,
    "urls": urls,
    "file": file,
    "upload": upload,
}


@pytest.fixture(params=COLLECTORS)
def topic(request, crawler, site, tmp_path):
    crawler.configure(allowed_hosts=(site.host,))
    return replace(COLLECTORS[request.param](crawler, site, tmp_path), window=Window(last="7d"))


def test_every_spider_is_under_contract():
    spiders = SpiderLoader.from_settings(Settings({"SPIDER_MODULES": ["crawler.spiders"]}))
    assert sorted(spiders.list()) == sorted(COLLECTORS)


def test_keeps_what_matches_accounts_for_the_rest_and_stores_nothing_twice(crawler, site, topic):
    receipt = crawler.run(topic)

    articles = crawler.inbox(topic)
    assert crawler.titles(topic) == titles(WANTED)
    assert {each.day for each in articles} == {story.day for story in WANTED}
    assert all("town hall" in each.text and "<" not in each.text for each in articles)
    assert (receipt.analysed, receipt.error, receipt.gaps) == (3, None, [])
    assert receipt.found == 3 + receipt.off_topic + receipt.out_of_window > 3
    assert crawler.coverage(topic).complete
    assert crawl_progress(crawler.redis, topic.name).found == receipt.found
    assert articles[0].id in [fate.article for fate in explain_url(crawler.redis, articles[0].url)]

    pages_fetched = len(site.asked("/news/report"))
    assert crawler.run(topic) == receipt
    assert crawler.inbox(topic) == articles
    assert len(site.asked("/news/report")) == pages_fetched


def test_a_failure_is_one_line_and_never_no_news(crawler, site, topic, tmp_path):
    site.routes = dict.fromkeys(site.routes, Answer(status=500))
    for each in tmp_path.glob("*.csv"):
        each.unlink()
    crawler.redis.flushall()

    receipt = crawler.run(topic)

    assert not receipt.covered
    assert not crawler.coverage(topic).complete
    assert receipt.error
    assert "\n" not in receipt.error
    assert str(tmp_path) not in receipt.error
    assert [(each.failures, each.error) for each in source_health(crawler.redis)] == [
        (1, receipt.error)
    ]
