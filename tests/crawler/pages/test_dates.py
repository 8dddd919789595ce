import pytest

from crawler.pages.dates import parse_published
from crawler.pages.extract import extract_page
from tests.crawler.pages.sample_pages import (
    PUBLISHED,
    STORY,
    TITLE,
    URL,
    json_ld,
    page,
    paragraphs,
    story,
    teasers,
)

DAY, MOMENT = "2021-03-04", "2021-03-04T09:30:00Z"


@pytest.mark.parametrize(
    "text",
    [
        "2021-03-04", " 2021/3/4 ", "20210304", "2021-03-04 00:00:00", "4 March 2021", "4-Mar-21",
        "Thursday, March 4th, 2021", "Mar. 4, 2021", "4. März 2021", "4 de marzo de 2021",
        "04.03.2021", "2021年3月4日", "4 марта 2021", "Published 4 MARCH 2021 by Ida",
    ],
)  # fmt: skip
def test_days(text):
    assert parse_published(text) == DAY


@pytest.mark.parametrize(
    "text",
    [
        "2021-03-04T09:30:00Z", "2021-03-04T10:30:00.123+01:00", "2021-03-03T23:30:00-1000",
        "2021-03-04 09:30", "20210304T093000Z", "1614850200", "1614850200000",
        "Thu, 04 Mar 2021 09:30:00 GMT", "Thu, 4 Mar 21 04:30 EST", "4 Mar 2021 10:30:00 +0100",
        "March 4, 2021 at 1:30 a.m. PST", "Thu Mar 04 09:30:00 +0000 2021",
        "2021-03-04 09:30:00 UTC", "Thu Mar 04 2021 10:30:00 GMT+0100 (CET)",
    ],
)  # fmt: skip
def test_moments_are_given_in_utc(text):
    assert parse_published(text) == MOMENT


@pytest.mark.parametrize(
    "text",
    ["", "soon", "2021", "March 2021", "4 March", "09:30", "2021-02-30", "0001-01-01T00:00:00Z",
     "1970-01-01T00:00:00Z", "03/04/2021", "3 hours ago"],
)  # fmt: skip
def test_what_settles_no_day_is_not_completed_from_the_clock(text):
    assert parse_published(text) is None


def test_numbers_follow_the_stated_order_unless_only_one_is_possible():
    assert parse_published("03/04/2021", day_first=False) == DAY
    assert parse_published("04/03/21", day_first=True) == DAY
    assert parse_published("03/14/2021", day_first=True) == "2021-03-14"


def test_an_impossible_time_leaves_the_day():
    assert parse_published("4 March 2021 25:61") == DAY


def dated(html, url=URL):
    article = extract_page(html, url)
    return article.published, article.date_origin


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        (
            page(head=json_ld([{"@type": "NewsArticle", "datePublished": MOMENT}])),
            (MOMENT, "json-ld"),
        ),
        (page(head=f'<meta name="DC.date.issued" content="{DAY}">'), (DAY, "meta")),
        (
            page(head="<script type='application/ld+json'>{broken</script>" + PUBLISHED),
            (MOMENT, "meta"),
        ),
        (
            page(story(top=f'<time itemprop="datePublished" datetime="{DAY}"></time>')),
            (DAY, "microdata"),
        ),
        (page(story(top=f'<time datetime="{MOMENT}">Thursday</time>')), (MOMENT, "dateline")),
        (page(story(top="<p>By Ida Moss, 4 March 2021</p>")), (DAY, "dateline")),
        (page(story(top='<p class="date">March 4, 2021.</p>')), (DAY, "dateline")),
        (page(story(top="<p>Published 4 March 2021, updated 9 March 2021</p>")), (DAY, "dateline")),
        (
            page(story(top=f"Updated <time>9 March 2021</time> <time>{DAY}</time>")),
            (DAY, "dateline"),
        ),
        (page(story(top='<p class="date">04/03/2021</p>'), language="fr"), (DAY, "dateline")),
        (page(story(top='<p class="date">03/04/2021</p>'), language="en-US"), (DAY, "dateline")),
    ],
)
def test_a_date_records_where_it_was_read(html, expected):
    assert dated(html) == expected


@pytest.mark.parametrize(
    "path", ["2021/03/04/ferry", "2021/mar/04/ferry", "ferry-2021-03-04", "20210304/x"]
)
def test_a_whole_day_in_the_url_dates_a_page(path):
    assert dated(page(), f"https://a.example/{path}") == (DAY, "url")


@pytest.mark.parametrize(
    "path", ["2021/03/1204567/x", "2021/03/12-hurt", "id/202103041", "2021/03/"]
)
def test_an_articles_number_in_the_url_is_no_day(path):
    assert dated(page(), f"https://a.example/{path}") == (None, None)


def test_the_meta_tag_wins_over_the_url():
    assert dated(page(head=PUBLISHED), "https://a.example/2021/12/04/x") == (MOMENT, "meta")


def test_a_date_in_the_future_is_passed_over():
    head = json_ld({"@type": "NewsArticle", "datePublished": "2999-01-01"}) + PUBLISHED
    assert dated(page(head=head)) == (MOMENT, "meta")


@pytest.mark.parametrize(
    "html",
    [
        page(),
        page(head=f'<meta property="article:modified_time" content="{MOMENT}">'),
        page(f'<div class="top"><span class="date">4 March 2021</span></div>{story()}'),
        page(f"<header><time>{DAY}</time></header><h1>{TITLE}</h1>{paragraphs()}"),
        page(f'<span class="date">{DAY}</span><h1>{TITLE}</h1>{paragraphs()}'),
        page(story(paragraphs(["The strike began on 4 March 2021.", *STORY]))),
        page(story(paragraphs([f"It began on <time>{DAY}</time> at the quay.", *STORY]))),
        page(story(paragraphs() + f'<div class="comment"><time>{DAY}</time></div>')),
        page(story(paragraphs() + teasers(f'<li><a href="{{link}}">x</a><time>{DAY}</time></li>'))),
    ],
)
def test_other_dates_on_a_page_do_not_date_the_article(html):
    assert dated(html) == (None, None)
