import pytest

from benchmarks.corpora import read_rows
from crawler.pages.extract import extract_page
from crawler.pages.markup import html_text
from pipeline.urls import article_id
from tests.crawler.pages.sample_pages import (
    PUBLISHED,
    STORY,
    TEXT,
    TITLE,
    URL,
    json_ld,
    page,
    paragraphs,
    story,
    teasers,
)

CARD = '<div><h3><a href="{link}">{headline}</a></h3><p>{teaser}</p></div>'
COOKIES = "We use cookies and similar tools to measure our audience and to show you adverts. " * 12


def test_a_plain_page_gives_every_field():
    head = PUBLISHED + '<meta name="author" content="By Ida Moss">'
    article = extract_page(page(head=head), URL + "?utm_source=feed")
    assert (article.title, article.text, article.author) == (TITLE, TEXT, "Ida Moss")
    assert (article.id, article.url) == (article_id(URL), URL)
    assert article.source == "harbour-post.example"
    assert (article.published, article.date_origin) == ("2021-03-04T09:30:00Z", "meta")


@pytest.mark.parametrize(
    "main",
    [
        story("".join(f"<div>{text}</div>" for text in STORY)),
        story("<br><br>".join(STORY)),
        story("".join(f"<section><div><p>{text}</p></div></section>" for text in STORY)),
        story("".join(f"<p><span>{text}</span></p>" for text in STORY)),
        f"<h1>{TITLE}</h1>{paragraphs()}",
        f"<form><table><tr><td><h1>{TITLE}</h1>{paragraphs()}</td></tr></table></form>",
        story(f'<div class="sidebar-right"><div class="ad-slots">{paragraphs()}</div></div>'),
        story(f"{paragraphs(STORY[:2])}<figure><figcaption>{STORY[0][::-1]}</figcaption></figure>"
              f"<script>track()</script>{paragraphs(STORY[2:])}"),
        story(paragraphs() + '<p><a href="/x">Read more: how the strike began</a></p>'),
        story(paragraphs() + '<div class="newsletter"><p>Get our best stories by email.</p></div>'),
        story(paragraphs() + "<p>We use cookies to improve this site.</p>"),
        story() + f"<div>{teasers(CARD, 20)}</div>",
        story() + f'<div id="comments">{paragraphs([text[::-1] for text in STORY] * 9)}</div>',
        f'<div class="cookie-banner"><p>{COOKIES}</p><p>{COOKIES}!</p></div>{story()}',
        f"<div><p>{COOKIES}</p><p>{COOKIES}!</p><p>{COOKIES}?</p></div>{story()}",
        story(paragraphs() + paragraphs() + paragraphs(STORY[:1])),
        story("".join(f'<div class="text-widget"><p>{text}</p></div>' for text in STORY)),
    ],
    ids=[
        "divs", "line breaks", "wrapped paragraphs", "spans", "bare", "table in a form",
        "wrapper named like furniture", "caption and script", "link", "sign-up", "cookie line",
        "teasers", "long comments", "long cookie banner", "unnamed cookie banner", "repeats",
        "page builder",
    ],
)  # fmt: skip
def test_the_text_is_the_story_alone(main):
    assert extract_page(page(main), URL).text == TEXT


def test_marked_up_words_stay_in_their_sentence():
    line = '<p>On <span class="date">Monday</span> the <a href="/b">board</a>’s H<sub>2</sub>O.</p>'
    text = extract_page(page(story(paragraphs() + line)), URL).text
    assert text == TEXT + "\n\nOn Monday the board’s H2O."


def test_a_page_drawn_by_scripts_gives_its_declared_text():
    head = json_ld({"@type": "NewsArticle", "headline": TITLE, "articleBody": TEXT})
    assert extract_page(page('<div id="app"></div>', head), URL).text == TEXT


@pytest.mark.parametrize(
    ("main", "title"),
    [
        (story(), f"{TITLE} | Harbour Post"),
        (story(), "Ferries: all you need to know"),
        ("<h1>Harbour Post</h1>" + story(), f"{TITLE} - News - Harbour Post"),
        (f"<h1>Local news</h1><h2>{TITLE}</h2>{paragraphs()}", f"Harbour Post: {TITLE}"),
        (
            f"<h1>The Isles Daily Gazette</h1><h2>{TITLE}</h2>{paragraphs()}",
            f"{TITLE} | Isles Daily Gazette",
        ),
        (paragraphs(), f"{TITLE} – Harbour Post"),
    ],
)
def test_the_title_is_the_headline_without_the_sites_name(main, title):
    assert extract_page(page(main, title=title), URL).title == TITLE


def test_outlet_and_authors_come_from_linked_json_ld_items():
    graph = [
        {"@type": "NewsArticle", "publisher": {"@id": "#p"}, "author": [{"@id": "#a"}, "Jo Lind"]},
        {"@type": "Organization", "@id": "#p", "name": "Harbour Post"},
        {"@type": "Person", "@id": "#a", "name": "Ida Moss"},
    ]
    article = extract_page(page(head=json_ld({"@graph": graph})), "")
    assert (article.source, article.author) == ("Harbour Post", "Ida Moss, Jo Lind")


@pytest.mark.parametrize(
    ("url", "source"), [(URL, "harbour-post.example"), ("http://127.0.0.1:81/a-b", "The Post")]
)
def test_a_declared_name_is_the_outlet_only_where_there_is_no_domain(url, source):
    head = '<meta property="og:site_name" content="The Post">'
    assert extract_page(page(head=head), url).source == source


@pytest.mark.parametrize(
    ("fetched", "canonical", "expected"),
    [
        ("https://a.example/p/77", "/news/ferry-strike", "https://a.example/news/ferry-strike"),
        ("https://a.example/a-b?from=top", "/a-b", "https://a.example/a-b"),
        ("https://a.example/news/a-b", "/", None),
        ("https://a.example/world-news/a-b", "/world-news/", None),
        ("https://a.example/local-news/view.php?id=7", "/local-news/view.php", None),
        ("https://a.example/news/a-b", "https://wire.example/a-b", None),
        ("https://a.example/news/a-b", "javascript:void(0)", None),
    ],
)
def test_a_canonical_link_is_followed_only_where_it_names_this_article(
    fetched, canonical, expected
):
    article = extract_page(page(head=f'<link rel="canonical" href="{canonical}">'), fetched)
    assert (article.url, article.id) == (expected or fetched, article_id(expected or fetched))


GERMAN = (
    "Die Fähre fährt ab Montag wieder, und die Bürger müssen für größere Fracht nicht zahlen. " * 3
)


@pytest.mark.parametrize(
    ("head", "header", "encoding"),
    [
        ('<meta charset="ISO-8859-1">', None, "latin-1"),
        (
            '<meta http-equiv="Content-Type" content="text/html; charset=iso-8859-1">',
            None,
            "latin-1",
        ),
        ('<meta charset="utf-8">', "iso-8859-1", "latin-1"),
        ('<meta charset="no-such-charset">', "x-unknown", "utf-8"),
        ("", None, "utf-8"),
        ("", None, "cp1252"),
        ("", "iso-8859-1", "utf-16"),
    ],
)
def test_umlauts_survive_however_the_encoding_is_declared(head, header, encoding):
    body = page(story(paragraphs([GERMAN])), head).encode(encoding)
    assert extract_page(body, URL, encoding=header).text == GERMAN.strip()


def test_undecodable_bytes_cost_only_themselves():
    body = page(head='<meta charset="utf-8">').encode().replace(b"Skerry", b"Sk\xff\xferry")
    assert extract_page(body, URL).text == TEXT.replace("Skerry", "Sk\ufffd\ufffdrry")


@pytest.mark.parametrize(
    ("fragment", "text"),
    [
        ("<p>One &amp; two</p><ul><li>Three</li></ul>", "One & two\n\nThree"),
        ("a <i>b</i>c<br>d<style>p {}</style>", "a bc\n\nd"),
        ("wrapped\nline\n\nnext", "wrapped line\n\nnext"),
        ("Q&A first\n\nnext", "Q&A first\n\nnext"),
        ("p < 0.05", "p < 0.05"),
        ("", ""),
    ],
)
def test_html_text(fragment, text):
    assert html_text(fragment) == text


def test_real_articles_keep_their_text_when_served_as_pages(shared):
    from html import escape

    for row in read_rows("topics/search-terms"):
        lines = [" ".join(line.split()) for line in row["text"].splitlines() if line.strip()]
        article = extract_page(page(story(paragraphs(map(escape, lines))), PUBLISHED), URL)
        kept = set(article.text.split("\n\n"))
        assert sum(len(line) for line in lines if line in kept) > 0.85 * sum(map(len, lines))
