import pytest

from crawler.pages.ratings import parse_rating
from crawler.pages.reviews import extract_reviews
from tests.crawler.pages.sample_pages import json_ld, page

SHOP = "https://shop.example/kettle"
REVIEW = {
    "@type": "Review",
    "name": "Quick",
    "reviewBody": "Boils fast &amp; pours well.<br>Loud.",
    "author": {"@type": "Person", "name": "Ida"},
    "datePublished": "March 4, 2021",
    "reviewRating": {"ratingValue": "8", "bestRating": 10},
}
MICRODATA = """<div itemscope itemtype="https://schema.org/Product"><h1 itemprop="name">Kettle</h1>
    <div itemprop="review" itemscope itemtype="https://schema.org/Review">
    <span itemprop="author" itemscope><span itemprop="name">Ida</span></span>
    <b itemprop="name">Quick</b><meta itemprop="datePublished" content="2021-03-04">
    <div itemprop="reviewRating" itemscope><span itemprop="ratingValue">4</span></div>
    <div itemprop="description"><p>Boils fast &amp; pours well.</p><p>Loud.</p></div></div></div>"""


def product(*reviews):
    return json_ld({"@type": "Product", "name": "Kettle", "review": list(reviews)})


@pytest.mark.parametrize(
    "html",
    [
        page("", product(REVIEW)),
        page("", json_ld({"@graph": [REVIEW | {"author": "Ida"}]})),
        page(MICRODATA),
        page(MICRODATA, product(REVIEW)),
    ],
    ids=["in a product", "in a graph", "microdata", "both"],
)
def test_a_review_is_one_article_however_it_is_marked_up(html):
    [review], _ = extract_reviews(html, SHOP)
    assert (review.title, review.text) == ("Quick", "Boils fast & pours well.\n\nLoud.")
    assert (review.author, review.published, review.rating) == ("Ida", "2021-03-04", 4)
    assert (review.kind, review.source) == ("review", "shop.example")


def test_the_same_words_from_different_people_are_different_reviews():
    authors = ["Ida", "Jo", None, None, "Anonymous", "Anonymous"]
    reviews, _ = extract_reviews(product(*(REVIEW | {"author": name} for name in authors)), SHOP)
    assert len({review.id for review in reviews}) == len({review.url for review in reviews}) == 6


@pytest.mark.parametrize("later", ["?page=2", "/page/2", "/comment-page-2/"])
def test_a_review_keeps_its_id_on_a_later_page_but_not_under_another_product(later):
    def identifier(url):
        return extract_reviews(product(REVIEW), url)[0][0].id

    assert identifier(SHOP) == identifier(SHOP + later) != identifier(SHOP + "-xl")
    assert identifier(SHOP + "?item=1") != identifier(SHOP + "?item=2")


def test_ratings_without_text_and_fact_checks_are_no_reviews():
    claim = REVIEW | {"@type": ["ClaimReview", "Review"]}
    html = product({"@type": "Review", "reviewRating": {"ratingValue": 5}}, claim)
    assert extract_reviews(html + '<a rel="next" href="?page=2">2</a>', SHOP) == ([], None)


@pytest.mark.parametrize(
    ("link", "expected"),
    [
        ('<link rel="next" href="?page=2">', SHOP + "?page=2"),
        ('<a href="/">Home</a><a href="?page=2">Next page ›</a>', SHOP + "?page=2"),
        ('<a href="?page=2" aria-label="Next"><svg></svg></a>', SHOP + "?page=2"),
        ('<a href="/toaster">Next day delivery</a>', None),
        ('<a rel="next" href="/toaster">Toaster</a>', None),
        ('<a rel="next" href="#top">Next</a>', None),
        ('<a rel="next" href="https://other.example/kettle?page=2">Next</a>', None),
    ],
)
def test_the_next_page_continues_these_reviews(link, expected):
    assert extract_reviews(page(link, product(REVIEW)), SHOP)[1] == expected


@pytest.mark.parametrize(
    ("text", "rating"),
    [("4", 4), ("4,5", 4.5), ("9/10", 4.5), ("4.0 out of 5 stars", 4), ("3 stars", 3), ("8", 8),
     ("4 stars out of 5", 4), ("★★★☆☆", 3), ("5E+00", 5), ("nan", None), ("2024-01-15", None)],
)  # fmt: skip
def test_ratings(text, rating):
    assert parse_rating(text) == rating


def test_recorded_pages_give_their_reviews(shared):
    for path in shared.glob("services/replies/reviews/*.html"):
        reviews, _ = extract_reviews(path.read_bytes(), SHOP)
        # One page has ratings only.
        assert bool(reviews) == ("polishfoodies" not in path.name), path
        assert all(review.author and review.published for review in reviews), path
