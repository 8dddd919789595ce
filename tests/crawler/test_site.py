import gzip

import pytest

from crawler.links import announced_feeds, is_same_site
from crawler.listings.sitemap_format import parse_sitemap
from crawler.network.limits import LISTING_BYTES
from pipeline.errors import InputError
from store.page_cache import Reply
from tests.crawler import services
from tests.crawler.conftest import counts, titles
from tests.crawler.stand_in import Answer, Story

STORIES = [Story(str(day), f"2024-03-{day:02}") for day in range(1, 7)]


def links(*paths):
    return "".join(f'<a href="{path}">More</a>' for path in paths)


def index(**children):
    entries = (
        f"<sitemap><loc>/{name}</loc><lastmod>{day}</lastmod></sitemap>"
        for name, day in children.items()
    )
    return f"<sitemapindex>{''.join(entries)}<sitemap/></sitemapindex>"


def test_feeds_and_nested_sitemaps_are_joined(crawler, site, other_site):
    site.publish(STORIES)
    site.publish_feed(STORIES[3:], "/latest")
    site.routes |= {
        "/": '<link rel="alternate" type="application/rss+xml" href="latest">' + links("/section"),
        "/robots.txt": f"Sitemap: {site.url}/index",
        "/index": index(index="", inner="2025-01-01", archive="2020-01-01", abroad=""),
        "/inner": index(recent="", march="2024-04-01"),
        "/recent": services.sitemap(site, STORIES[2:4], news=True),
        "/march": gzip.compress(services.sitemap(site, STORIES[:2]).encode()),
        "/abroad": services.sitemap(other_site, STORIES),
    }
    receipt = crawler.run(crawler.topic("site", site.url))
    assert (counts(receipt), receipt.gaps) == ({"analysed": 6}, [])
    assert (len(site.asked("/news/")), len(site.asked("/index"))) == (6, 1)
    assert not site.asked("/archive") + site.asked("/section")


def test_lastmod_is_no_date_of_publication(crawler, site):
    edited_later, undated = Story("a", "2024-06-01"), Story("b")
    site.routes |= {
        "/sitemap.xml": services.sitemap(site, [edited_later, undated]),
        edited_later.path: edited_later._replace(day="2024-03-01").html(),
        undated.path: undated._replace(day=None).html(),
    }
    assert counts(crawler.run(crawler.topic("site", site.url))) == {"analysed": 1, "undated": 1}


def test_an_archive_is_read_nearest_month_first_and_pages_of_other_months_are_spared(crawler, site):
    months = [f"{year}-{month:02}" for year in range(2016, 2026) for month in range(1, 13)]
    for month in months:
        story = Story(f"x/{month}-05/y", f"{month}-05")
        site.publish([story])
        site.routes[f"/{month}.xml"] = services.sitemap(site, [story._replace(day=None)])
    site.routes["/sitemap.xml"] = index(**{f"{month}.xml": "" for month in months})
    receipt = crawler.run(crawler.topic("site", site.url))
    assert (receipt.analysed, receipt.gaps) == (1, [])
    assert len(site.asked("/news/")) <= 2


def test_a_feed_that_is_not_announced_is_found_at_a_usual_path(crawler, site):
    site.routes["/"] = "<html></html>"
    site.publish_feed(STORIES, "/rss.xml")
    assert crawler.run(crawler.topic("site", site.url)).analysed == 6


def test_wordpress_is_searched_and_no_page_is_fetched(crawler, site):
    stories = [Story(str(number)) for number in range(200)]
    site.routes |= services.wordpress(site, stories)
    site.routes["/sitemap.xml"] = services.sitemap(site, [Story("other", subject="harvest")])
    topic = crawler.topic("site", site.url, query="ferr* OR boat")
    receipt = crawler.run(topic)
    assert (counts(receipt), receipt.gaps, site.asked("/news/")) == ({"analysed": 200}, [], [])
    assert {request.query["search"] for request in site.asked("/wp-json")} == {"ferr", "boat"}
    assert crawler.inbox(topic)[0].published == "2024-03-05T12:00:00Z"


def test_a_closed_wordpress_api_leaves_the_feed(crawler, site):
    site.routes |= services.wordpress(site, STORIES) | {"/wp-json/wp/v2/posts": Answer(status=401)}
    site.publish_feed(STORIES, "/feed/")
    receipt = crawler.run(crawler.topic("site", site.url))
    assert (receipt.analysed, receipt.error, receipt.gaps) == (6, None, [])


def test_links_are_followed_to_a_bounded_depth_and_only_sections_are_revisited(
    crawler, site, other_site
):
    crawler.configure(allowed_hosts=(other_site.host,))
    first, second, too_deep, later = STORIES[:4]
    site.publish(STORIES)
    site.routes |= {
        "/": links("/section", "/", "/photo.jpg", other_site.url, "mailto:a@example.org"),
        "/sitemap.xml": "<urlset><url><loc>/section</loc></url></urlset>",
        "/section": links(first.path, f"{first.path}#comments"),
        first.path: first.html(links(second.path)),
        second.path: second.html(links(too_deep.path)),
    }
    topic = crawler.topic("site", site.url)
    assert counts(crawler.run(topic)) == {"analysed": 2, "not_article": 1}
    site.routes["/section"] += links(later.path)
    assert "links were followed" in crawler.run(topic).notes[0]
    assert crawler.titles(topic) == titles([first, second, later])
    assert (len(site.asked("/news/")), site.asked("/photo"), other_site.requests) == (3, [], [])


def test_a_sitemap_s_slips_are_forgiven_and_its_entities_are_not_expanded(tmp_path):
    (tmp_path / "secret").write_text("secret")
    body = f"""\n<?xml version="1.0"?><!DOCTYPE a [<!ENTITY e SYSTEM "{tmp_path}/secret">]><urlset>
        <url><loc> /a?x=1&y=2&amp;z=3 </loc></url><url><loc><![CDATA[/b?x=1&y=2]]></loc></url>
        <url><loc>/c&e;</loc></url><url><loc>ftp://a.org/d</loc></url><url/></urlset>"""
    pages, _ = parse_sitemap(body.encode(), "http://a.org/")
    expected = ["/a?x=1&y=2&z=3", "/b?x=1&y=2", "/c"]
    assert [page.url.removeprefix("http://a.org") for page in pages] == expected


def test_a_sitemap_that_unpacks_past_the_limit_is_refused():
    with pytest.raises(InputError, match="larger than 50 MB"):
        parse_sitemap(gzip.compress(bytes(LISTING_BYTES + 1), 1), "http://a.org/")


def test_a_site_includes_its_subdomains_only():
    assert is_same_site("http://news.a.org/x", "https://www.a.org/")
    assert not is_same_site("https://nota.org/x", "https://www.a.org/")


def test_recorded_front_pages_and_sitemaps(shared):
    def reply(name):
        body = (shared / "services" / "replies" / name).read_bytes()
        return Reply(url="https://a.org/", status=200, headers={}, body=body)

    assert "https://a.org/feeds/main" in announced_feeds(
        reply("feeds/autodiscovery_daringfireball.html")
    )
    wordpress = reply("feeds/autodiscovery_furbo.html")
    assert announced_feeds(wordpress)[0].endswith("furbo.org/feed/")
    for name in ("news_nytimes.xml", "news_wordpress_com.xml"):
        pages, _ = parse_sitemap(reply(f"sitemaps/{name}").body, "https://a.org/")
        assert pages
        assert all(page.title and page.published for page in pages)
    assert parse_sitemap(reply("sitemaps/urlset_sitemaps_org.xml.gz").body, "https://a.org/")[0]
