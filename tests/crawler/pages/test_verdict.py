import pytest

from crawler.pages.extract import NotArticle, extract_page
from tests.crawler.pages.sample_pages import (
    PUBLISHED,
    STORY,
    URL,
    json_ld,
    page,
    paragraphs,
    story,
    teasers,
)

CARDS = [
    '<article><h2><a href="{link}">{headline}</a></h2><time>4 March 2021</time>'
    '<p>{teaser}</p></article>',
    '<h2><a href="{link}">{headline}</a></h2><p>{teaser}</p>',
    '<li><a href="{link}">{headline}</a><p>{teaser}</p></li>',
    '<a href="{link}"><h3>{headline}</h3><p>{teaser}</p></a>',
    '<div><h3>{headline}</h3><p>{teaser}</p><a href="{link}">Read more</a></div>',
    '<div><h3>{headline}</h3><p>{teaser} <a href="{link}">Read more</a></p></div>',
    '<p><a href="{link}">{headline}</a> {teaser}</p>',
    '<div><h2><a href="{link}">{headline}</a></h2>' + "<p>{teaser} {link}</p>" * 6 + "</div>",
    '<li><a href="{link}">{headline}</a></li>',
]  # fmt: skip
CONSENT = [
    "We use cookies and data to deliver and maintain our services, to track outages and to "
    "protect against spam, fraud and abuse.",
    "Non-personalised content is influenced by things like what you are viewing and your location.",
    "If you choose to “Accept all”, we will also use cookies and data to develop new services.",
]
BRIEF = "The coast road is closed at Skerry Point after a rockfall, police said on Monday."


def reason(html, url=URL):
    result = extract_page(html, url)
    assert isinstance(result, NotArticle), result.text
    return result.reason


@pytest.mark.parametrize(
    "html",
    [
        page(f"<h1>Before you continue</h1>{paragraphs(CONSENT)}", title="Before you continue"),
        page(story(paragraphs(CONSENT)), PUBLISHED),
        page(story("") + f"<div>{paragraphs(CONSENT)}</div>", PUBLISHED),
        page(story("") + f'<div id="consent-box">{paragraphs(CONSENT)}</div>', PUBLISHED),
        page(paragraphs(["Wir und unsere Partner verwenden Cookies, um Werbung zu zeigen. " * 4])),
        page(paragraphs([f"{text} Purpose {n}." for n in range(20) for text in CONSENT])),
    ],
)
def test_a_consent_wall_is_no_article(html):
    assert reason(html) == "consent wall"


def test_a_redirect_to_a_consent_host_is_no_article_in_any_language():
    assert reason(page(), "https://consent.search.example/m?continue=x") == "consent wall"


@pytest.mark.parametrize(
    ("main", "head"),
    [
        (story(paragraphs([STORY[0], "Subscribe now to continue reading."])), ""),
        (story(paragraphs([STORY[0]] * 12 + ["Already a subscriber? Log in."])), ""),
        (story(paragraphs(STORY[:2])) + "<div>This article is for subscribers only.</div>", ""),
        (story(paragraphs([STORY[0], "You have reached your limit of free articles."])), ""),
        (story(paragraphs([STORY[0], "Subscribe now for unlimited access."])), ""),
        (story(paragraphs([STORY[0], "Cet article est réservé aux abonnés."])), ""),
        (story(paragraphs([STORY[0][:-1] + "…"]) + '<div class="paywall"></div>'), ""),
        (story(paragraphs(STORY[:1])), json_ld({"@type": "Article", "isAccessibleForFree": False})),
    ],
)
def test_a_paywall_stub_is_no_article(main, head):
    assert extract_page(page(main, head + PUBLISHED), URL) == NotArticle(
        "paywall stub", published="2021-03-04T09:30:00Z"
    )


@pytest.mark.parametrize("card", CARDS, ids=range(len(CARDS)))
@pytest.mark.parametrize("head", ["", PUBLISHED], ids=["plain", "marked as an article"])
@pytest.mark.parametrize("blurb", ["", f"<p>{'All the latest from the harbour towns. ' * 4}</p>"])
def test_a_section_page_is_no_article(card, head, blurb):
    html = page(f"<main><h1>Local</h1>{blurb}{teasers(card)}</main>", head, "Local | Harbour Post")
    assert reason(html) in ("section page", "no article text")


def test_a_section_or_home_page_is_no_article_even_without_links():
    cards = teasers("<article><h2>{headline}</h2><p>{teaser}</p></article>")
    assert reason(page(f"<h1>World</h1>{cards}", title="World")) == "section page"
    assert reason(page(paragraphs(), title="Harbour Post"), "https://a.example") == "section page"


def test_articles_listed_in_json_ld_do_not_make_a_section_an_article():
    listed = [{"@type": "NewsArticle", "headline": f"Plan number {n}"} for n in range(5)]
    head = json_ld({"@type": "ItemList", "itemListElement": listed})
    assert reason(page(f"<h1>Local</h1>{teasers(CARDS[2])}", head, "Local")) == "section page"


@pytest.mark.parametrize(
    ("title", "text"),
    [
        ("404 Not Found", STORY[0]),
        ("Harbour Post", "Sorry, the page you are looking for has moved or no longer exists. " * 2),
        (
            "Harbour Post",
            "Please enable JavaScript and cookies in order to go on to the site. " * 2,
        ),
    ],
)
def test_an_error_page_is_no_article(title, text):
    assert reason(page(paragraphs([text]), title=title)) == "error page"


@pytest.mark.parametrize("html", ["", "<frameset></frameset>", page(""), b"\x89PNG\r\n\x00\x01"])
def test_a_page_without_text_is_no_article(html):
    assert reason(html) == "no article text"


@pytest.mark.parametrize(
    "texts",
    [
        [BRIEF],
        ["The road is shut.", "Use the ferry."],
        [BRIEF, "Subscribe to our newsletter for more local news."],
        ["The regulator fined a shop for its cookie banner, which hid the button to refuse."],
        ["“We use cookies to keep the lights on,” the firm’s founder said of the consent ruling."],
        ["The Post put up a paywall on Monday, and readers must subscribe to read more than three "
         "stories a month."],
        ["We baked four hundred cookies for the lifeboat fund, and sold them all before noon."],
        ["Residents must register to access the beach car park from June, the council decided."],
        ["港湾当局は月曜日、離島へのフェリーの運航を再開すると発表した。"],
    ],
)  # fmt: skip
@pytest.mark.parametrize("after", ["", *(f"<div>{teasers(card)}</div>" for card in CARDS[:4])])
def test_a_short_article_is_an_article(texts, after):
    masthead = '<header><a href="/login">Already a subscriber? Log in</a></header>'
    html = page(masthead + story(paragraphs(texts)) + after, PUBLISHED)
    assert extract_page(html, URL).text == "\n\n".join(texts)


def test_a_whole_article_on_a_paid_site_is_an_article():
    texts = [f"{text} Part {number}." for number in range(3) for text in STORY]
    main = story(f'<div class="paywall">{paragraphs(texts)}</div><p>Already a subscriber?</p>')
    head = json_ld({"@type": "NewsArticle", "isAccessibleForFree": "False"})
    assert extract_page(page(main, head), URL).text == "\n\n".join(texts)


@pytest.mark.parametrize("link", ["https://shop.example/item-{}", "#entry-{}"])
def test_a_list_article_with_linked_headings_is_an_article(link):
    items = "".join(
        f'<div><h2><a href="{link.format(number)}">Choice {number}</a></h2><p>{text}</p></div>'
        for number, text in enumerate(STORY)
    )
    text = extract_page(page(story(items)), URL).text
    assert all(paragraph in text for paragraph in STORY)


def test_an_article_with_links_between_its_paragraphs_is_an_article():
    inside = "".join(
        f'<p>{text}</p><p><a href="/news/{n}">Read also: an earlier report</a></p>'
        for n, text in enumerate(STORY)
    )
    assert extract_page(page(story(inside)), URL).text == "\n\n".join(STORY)


def test_one_sentence_under_a_headline_is_an_article():
    assert extract_page("<h1>Road shut</h1><p>The coast road is shut.</p>", URL).text


def test_binary_data_is_no_article():
    assert reason(bytes(range(256)) * 20) == "it is binary data, not a web page"


@pytest.mark.parametrize("offer", ["Subscribe to read.", "Premium. Please subscribe or log in."])
def test_a_curt_offer_marks_a_stub(offer):
    assert reason(page(story(paragraphs([BRIEF, offer])))) == "paywall stub"
