from datetime import date

import feedparser
import httpx

from crawler.pages.extract import extract_page
from newsviews.demo.fiction import NOTICE, fictional_articles
from newsviews.demo.site import serve_site

ARTICLES = fictional_articles(date(2024, 6, 30))


def test_every_article_is_in_a_feed_marked_as_fiction_and_reads_back_whole():
    with serve_site(ARTICLES, NOTICE) as site, httpx.Client() as client:
        feeds = [feedparser.parse(client.get(url).content) for url in site.feed_urls]
        pages = [client.get(entry.link) for feed in feeds for entry in feed.entries]
    assert all(NOTICE in page.text for page in pages)
    read = [extract_page(page.content, str(page.url)) for page in pages]
    assert {(one.title, one.source, one.day, *one.text.split()) for one in read} == {
        (one.title, one.source, one.day, *one.text.split()) for one in ARTICLES
    }


def test_a_feed_is_unchanged_until_articles_are_added():
    with serve_site(ARTICLES[:2]) as site, httpx.Client() as client:
        known = {"If-None-Match": client.get(site.feed_url).headers["ETag"]}
        assert client.get(site.feed_url, headers=known).status_code == 304
        site.add(ARTICLES[2:3])
        assert len(feedparser.parse(client.get(site.feed_url, headers=known).content).entries) == 3
