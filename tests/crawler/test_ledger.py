"""Findings over time, and the receipt that is drawn from them."""

from datetime import UTC, datetime, timedelta

import pytest
from msgspec.structs import replace

from crawler.crawl import Crawl
from crawler.judging import Verdict
from crawler.ledger import Ledger
from pipeline.records.article import Article
from pipeline.records.report import ListedArticle
from pipeline.records.topic import Collector, Topic
from pipeline.records.window import Window
from store.articles import store_articles
from store.coverage import load_coverage
from store.crawl_state import collector_key
from store.inbox import inbox_key
from store.outcomes import Lead
from store.page_cache import Page, load_cached, sample_cached_articles, save_cached
from tests.crawler.conftest import counts

NOW = datetime.now(UTC)
FEED = Collector("feed", "https://example.org/feed")
TOPIC = Topic(name="ferry", query="ferry", window=Window(last="7d"), collectors=(FEED,))


@pytest.fixture
def ledger_on(redis, settings):
    def ledger_on(day):
        crawl = Crawl(redis, settings, TOPIC, 0)
        crawl.now += timedelta(days=day)
        return Ledger(crawl, collector_key(FEED))

    return ledger_on


def verdict(key, outcome, day=0):
    article = Article(id=key, text=key, published=f"{NOW + timedelta(days=day):%Y-%m-%d}")
    return Verdict(Lead(key=key, url=f"https://example.org/{key}"), outcome, article=article)


def listed(identifier, copy_of=None):
    blank = dict.fromkeys(("url", "source", "published"))
    return ListedArticle(id=identifier, title="", tone="neutral", copy_of=copy_of, **blank)


def test_kept_articles_that_are_not_in_the_report_still_add_up(redis, ledger_on):
    verdicts = [verdict(key, "kept") for key in ("first", "copy", "corrected", "stored", "removed")]
    ledger_on(0).record([*verdicts, verdict("aged", "kept", day=-9)])
    store_articles(redis, TOPIC.name, [verdicts[3].article], NOW)
    report = [listed("first"), listed("copy", "first"), listed("corrected~1f")]

    def receipt(topic):
        return counts(load_coverage(redis, topic, report, NOW).collectors[0])

    certain = {"analysed": 2, "folded": 1, "out_of_window": 1}
    assert receipt(TOPIC) == certain | {"pending": 2}
    redis.delete(inbox_key(TOPIC.name))
    assert receipt(TOPIC) == certain | {"pending": 1, "failed": 1}
    assert receipt(replace(TOPIC, query="boat")) == certain | {"off_topic": 1, "failed": 1}


def test_a_rolling_window_that_comes_to_an_article_reopens_it(ledger_on):
    early = verdict("early", "out_of_window", day=2)
    ledger_on(0).record([early])
    assert ledger_on(1).unfinished() == []
    assert ledger_on(2).unfinished() == [early.lead]


def test_findings_expire_once_the_window_has_passed_them(ledger_on):
    ledger_on(0).record([verdict("a", "kept"), verdict("b", "off_topic"), verdict("c", "kept", 5)])
    ledger_on(0).record([verdict("unfetched", "pending")])
    assert ledger_on(6).expired() == set()
    assert ledger_on(9).expired() == {"a", "b"}


def test_the_page_cache_stays_within_its_size_and_keeps_the_newest(redis):
    urls = [f"https://example.org/{number}" for number in range(200)]
    for url in urls + urls[-1:] * 100:
        save_cached(redis, url, Page(url=url, article=Article(id=url, text="")), max_bytes=5000)
    left = [url for url in urls if load_cached(redis, Page, url)]
    assert 20 < len(left) < 100
    assert left == urls[-len(left) :]
    assert [article.id for article in sample_cached_articles(redis, 3)] == urls[-3:]
