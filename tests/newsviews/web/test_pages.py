from datetime import timedelta
from urllib.parse import urldefrag, urljoin
from xml.etree import ElementTree

import feedparser
import pytest
from msgspec.structs import replace
from selectolax.lexbor import LexborHTMLParser

from store.agenda import STAGES
from store.heartbeats import SCHEDULER, beat
from store.topic_status import record_failure, set_next_run
from tests.made_up import NOW, article, steady_news

MARKUP = '"><script>alert(1)</script><img src=x>\x1b'


def walk(web):
    """One page of each kind that links lead to from the home page."""
    pages, waiting = {}, ["/"]
    while waiting:
        url = waiting.pop(0)
        kind = "".join(letter for letter in url if not letter.isdigit())
        if kind in pages:
            continue
        reply = web.get(url)
        assert reply.status_code == 200, url
        is_page = reply.headers["Content-Type"].startswith("text/html")
        pages[kind] = LexborHTMLParser(reply.text if is_page else "")
        links = (urljoin(url, link.attributes["href"]) for link in pages[kind].css("[href]"))
        waiting += [urldefrag(link).url for link in links if link.startswith("/")]
    return pages


def test_with_no_topics_the_home_page_invites_one(web):
    assert {"/add", "/uploads", "/health", "/static/style.css"} <= walk(web).keys()


@pytest.mark.parametrize("count", [0, 1, 2])
def test_the_smallest_topics_have_working_pages(web, publish_news, count):
    publish_news([article(number, "strike", day=None) for number in range(count)])
    assert ("No article matched" in walk(web)["/topics/port"].text()) == (count == 0)


def test_a_topic_with_articles_and_no_views_has_working_pages(web, publish_news):
    publish_news(steady_news(("strike",)), left_out=("strike",))
    assert "No issue is raised" in walk(web)["/topics/port"].text()


def test_on_every_page_text_stays_text_and_fields_have_labels(web, publish_news):
    news = [
        replace(one, title=MARKUP, source=MARKUP, url="javascript:alert(1)", text=one.text + MARKUP)
        for one in steady_news()
    ]
    publish_news(news + steady_news(days=30)[40:], copy_of={"a1": "a0"})
    web.post("/api/topics/port/feedback", json={"kind": "rename", "view": "v1", "label": MARKUP})
    pages = walk(web)
    assert {"/topics/port/views/v/merge", "/topics/port/clusters/s"} <= pages.keys()
    assert "<script>alert(1)</script>" in pages["/topics/port/views/v"].css_first("h1").text()
    for url, page in pages.items():
        assert {one.attributes["src"] for one in page.css("[src]")} <= {
            "/static/script.js",
            "/static/icon.svg",
        }, url
        assert not page.css("script:not([src]), [href^='javascript']"), url
        for field in page.css("input:not([type=hidden], [aria-label]), select, textarea"):
            assert field.parent.tag == "label" or page.css(f"label[for={field.id}]"), url


def test_pages_say_what_is_not_running(web, redis):
    assert "<b>No worker is running</b>, so" in web.get("/").text
    for stage in STAGES[1:]:
        beat(redis, stage)
    assert "for the crawl queue" in web.get("/add").text
    beat(redis, STAGES[0])
    assert "No scheduler is running" in web.get("/").text
    beat(redis, SCHEDULER)
    assert "is running" not in web.get("/").text


def test_a_stale_or_failing_topic_says_so_above_its_last_report(web, redis, port):
    set_next_run(redis, "port", NOW)
    assert "This report is stale" in web.get("/topics/port").text
    record_failure(redis, "port", "no collector could cover the window")
    page = web.get("/topics/port").text
    assert "no collector could cover the window" in page
    assert "40 independent reports" in page


def test_the_controls_of_a_view(web, port):
    def send(view, form, **fields):
        reply = web.post(f"/topics/port/views/{view}/{form}", data=fields, follow_redirects=True)
        return LexborHTMLParser(reply.text)

    assert "Voted down" in send("v1", "feedback", kind="vote", amount=-1).text()
    assert "Unpin" in send("v3", "feedback", kind="pin").text()
    hidden = send("v2", "feedback", kind="hide")
    assert "1 hidden" in web.get("/topics/port").text
    assert 'id="view-v2"' in web.get("/topics/port?hidden=true").text
    send("v2", "undo", entry=hidden.css_first(".actions [name=entry]").attributes["value"])
    assert 'id="view-v2"' in web.get("/topics/port").text
    merged = send("v2", "feedback", kind="merge", into="v1")
    assert merged.css_first("#sentences h2 small").text() == "60"


def test_clusters_are_found_by_word(web, port):
    word = web.get("/api/topics/port/stories").json()["items"][0]["keywords"][0]
    assert LexborHTMLParser(web.get(f"/topics/port/search?words={word}").text).css(".cluster .bar")
    assert "No theme or story" in web.get("/topics/port/search?words=zeppelin").text


def test_the_feed_has_the_newest_views_first_as_plain_text(start_dashboard, publish_news):
    web = start_dashboard(web_url="https://views.example/")
    publish_news(steady_news())
    later = [article(100 + n, "spill", day=21) for n in range(4)]
    publish_news(steady_news() + later, now=NOW + timedelta(days=2))
    web.post("/api/topics/port/feedback", json={"kind": "rename", "view": "v4", "label": MARKUP})
    document = web.get("/topics/port/feed.atom").content
    assert not ElementTree.fromstring(document).findall(".//{*}script")
    newest, *others = feedparser.parse(document).entries
    assert (newest.title, newest.title_detail.type) == (MARKUP[:-1], "text/plain")
    assert newest.link == "https://views.example/topics/port/views/v4"
    assert len({entry.id for entry in others}) == 3
