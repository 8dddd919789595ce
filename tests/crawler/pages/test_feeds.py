import io
import json

import feedparser
import pytest

from crawler.pages.feeds import parse_feed
from crawler.pages.opml import parse_opml
from pipeline.errors import InputError

FEED = "https://a.example/feeds/all"
MOMENT = "2021-03-04T09:30:00Z"


def rss(*items, declaration=""):
    inside = "".join(f"<item>{item}</item>" for item in items)
    return (
        f'{declaration}<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/" '
        f'xmlns:dc="http://purl.org/dc/elements/1.1/"><channel><title>Post</title>{inside}'
        "</channel></rss>"
    )


def atom(entry, head=""):
    return f'<feed xmlns="http://www.w3.org/2005/Atom">{head}<entry>{entry}</entry></feed>'


def entries(text):
    return parse_feed(text.encode(), FEED).entries


RSS = rss(
    "<title>Fish &amp; ships</title><link>/news/1</link><dc:creator>Ida</dc:creator>"
    "<pubDate>Thu, 04 Mar 2021 04:30:00 EST</pubDate><description>In &lt;b&gt;short</description>"
    "<content:encoded><![CDATA[<p>One.</p><script>x()</script><p>1 &lt; 2</p>]]></content:encoded>"
)
ATOM = atom(
    '<title type="html">Fish &amp;amp; &lt;i&gt;ships</title><link rel="enclosure" href="/a.mp3"/>'
    '<link href="/news/1"/><published>2021-03-04T10:30:00+01:00</published>'
    "<author><name>Ida</name><email>ida@a.example</email></author><summary>In short</summary>"
    '<content type="text">One.\n\n1 &lt; 2</content>'
)
JSON_ITEM = {
    "id": 1,
    "url": "/news/1",
    "title": "Fish & ships",
    "date_published": MOMENT,
    "authors": [{"name": "Ida"}],
    "summary": "In short",
    "content_text": "One.\n\n1 < 2",
}


@pytest.mark.parametrize("feed", [RSS, ATOM, "\ufeff" + json.dumps({"items": [JSON_ITEM, None]})])
def test_every_format_gives_the_same_entry(feed):
    [entry] = entries(feed)
    assert (entry.url, entry.title) == ("https://a.example/news/1", "Fish & ships")
    assert (entry.published, entry.author) == (MOMENT, "Ida")
    assert (entry.summary, entry.text) == ("In short", "One.\n\n1 < 2")


def test_entries_that_share_a_guid_or_a_link_are_all_kept():
    same_guid = [f"<guid>1</guid><link>https://a.example/{n}</link>" for n in range(10)]
    assert len({entry.url for entry in entries(rss(*same_guid))}) == 10
    same_both = [f"<guid>1</guid><link>https://a.example/</link><title>{n}</title>" for n in "abc"]
    assert [entry.title for entry in entries(rss(*same_both))] == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("item", "url"),
    [
        ("<guid>https://a.example/1</guid>", "https://a.example/1"),
        (
            "<guid>https://a.example/old</guid><link>https://a.example/1</link>",
            "https://a.example/1",
        ),
        ("<guid>story-1</guid>", None),
        ("<link>javascript:alert(1)</link>", None),
        ("<link>file:///etc/hosts</link>", None),
        ("<link>https://a.example/?a=1&amp;b=2</link>", "https://a.example/?a=1&b=2"),
    ],
)
def test_an_entrys_url_is_a_web_address_or_nothing(item, url):
    assert entries(rss(item))[0].url == url


def test_the_time_of_an_edit_is_not_the_date_of_publication():
    [entry] = entries(atom(f"<updated>{MOMENT}</updated>"))
    assert (entry.published, entry.updated) == (None, MOMENT)


@pytest.mark.parametrize(
    ("item", "published"),
    [
        (f"<dc:date>{MOMENT}</dc:date>", MOMENT),
        ("<pubDate>2021-03-04</pubDate>", "2021-03-04"),
        ("<pubDate>Do, 04 Mär 2021 10:30:00 +0100</pubDate>", MOMENT),
        ("<pubDate>yesterday</pubDate>", None),
        ("<title>Undated</title>", None),
    ],
)
def test_dates_in_rss(item, published):
    assert entries(rss(item))[0].published == published


def test_a_summary_is_not_full_text():
    assert entries(rss("<description>In short</description>"))[0].text == ""


def test_a_feed_that_is_not_well_formed_keeps_its_entries():
    broken = rss("<title>A & B\x0c</title>", "<title>C&nbsp;D&#55357;&#56832;</title>")[:-12]
    assert [entry.title for entry in entries("\n " + broken)] == ["A & B", "C D"]


@pytest.mark.parametrize(
    ("declaration", "header"),
    [('<?xml version="1.0" encoding="windows-1251"?>', None), ("", "windows-1251")],
)
def test_the_encoding_may_be_declared_in_either_place(declaration, header):
    body = rss("<title>Паром</title>", declaration=declaration).encode("cp1251")
    assert parse_feed(body, FEED, encoding=header).entries[0].title == "Паром"


def test_the_next_page_is_found():
    older = "https://a.example/feeds/all?page=2"
    assert (
        parse_feed(atom("", '<link rel="next" href="?page=2"/>').encode(), FEED).next_url == older
    )
    assert parse_feed(b'{"items": [], "next_url": "?page=2"}', FEED).next_url == older


def test_an_empty_feed_is_a_feed():
    assert entries(rss()) == []


@pytest.mark.parametrize(
    "body", ["", "<html><body>Too many requests</body></html>", "{", '{"a": 1}']
)
def test_what_is_no_feed_is_refused(body):
    with pytest.raises(InputError, match="feed"):
        entries(body)


def test_a_body_is_never_taken_for_the_name_of_a_file(tmp_path):
    (tmp_path / "feed.xml").write_text(RSS)
    with pytest.raises(InputError):
        entries(str(tmp_path / "feed.xml"))


def test_entities_do_not_multiply():
    levels = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">\n' for n in range(6))
    [entry] = entries(
        rss("<title>&e6;</title>", declaration=f'<!DOCTYPE rss [\n<!ENTITY e0 "ha">\n{levels}]>')
    )
    assert len(entry.title) < 100


def test_a_long_entity_is_not_expanded():
    declaration = f'<!DOCTYPE rss [\n<!ENTITY e "{"a" * 5000}">\n]>'
    [entry] = entries(rss(f"<title>{'&e;' * 100}</title>", declaration=declaration))
    assert len(entry.title) < 1000


def test_opml_gives_each_web_feed_once():
    opml = b"""<?xml version="1.0"?><opml><head><title/></head><body><outline text="News & more">
        <outline xmlUrl="https://a.example/feed?a=1&amp;b=2"/><outline xmlUrl="file:///etc/hosts"/>
        <outline xmlurl=" https://b.example/?x=1&copy=2 "/>
        <outline xmlUrl="https://a.example/feed?a=1&amp;b=2"/></outline></body></opml>"""
    assert parse_opml(opml) == ["https://a.example/feed?a=1&b=2", "https://b.example/?x=1&copy=2"]
    with pytest.raises(InputError, match="not an OPML file"):
        parse_opml(RSS.encode())


def test_a_long_opml_list_is_read_whole():
    outlines = "".join(f'<outline xmlUrl="https://a.example/{n}"/>' for n in range(5000))
    assert len(parse_opml(f"<opml><body>{outlines}</body></opml>".encode())) == 5000


def test_real_feeds_lose_no_entry_link_or_date(shared):
    for path in sorted(shared.glob("corpora/feeds/*/*.[!t]*"))[::4]:
        ours = parse_feed(path.read_bytes(), FEED).entries
        theirs = feedparser.parse(io.BytesIO(path.read_bytes()), sanitize_html=False).entries
        assert ours if path.suffix == ".json" else len(ours) == len(theirs), path
        for entry, other in zip(ours, theirs, strict=False):
            assert entry.url or not other.get("link", "").startswith("http"), path
            assert entry.published or not other.get("published_parsed"), path
