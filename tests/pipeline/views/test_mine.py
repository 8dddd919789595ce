import random
from datetime import date
from itertools import combinations

import pytest
from msgspec import structs

from benchmarks.corpora import as_articles, read_tasks
from benchmarks.views import our_views, score, set_scores
from newsviews.demo.fiction import fictional_articles
from pipeline.analysis import analyze
from pipeline.records.article import Article
from pipeline.records.quote import Span
from pipeline.views import mine, offer
from pipeline.views.vectors import NO_GROUP

FERRY = [a for a in fictional_articles(date(2030, 5, 20)) if "ferry" in a.text.lower()]
REMARKS = {
    "battery": [
        "The battery is excellent.",
        "I love the long battery life.",
        "Battery life is terrible.",
        "The awful battery dies after two hours.",
    ],
    "screen": [
        "The screen is beautiful in sunlight.",
        "A great screen with sharp colours.",
        "The screen is excellent for photos.",
    ],
    "delivery": [
        "Delivery was horrible and late.",
        "The courier lost my parcel, a bad delivery.",
        "Poor delivery, the parcel arrived crushed.",
    ],
}


def reviews():
    """Everyone mentions the battery. Happy buyers add the screen, unhappy ones the delivery."""
    return [
        Article(
            id=f"{number:02}",
            text=f"{REMARKS['battery'][number % 4]} {REMARKS[other][number % 3]}",
            rating=rating,
        )
        for number, (other, rating) in enumerate([("screen", 5.0)] * 9 + [("delivery", 2.0)] * 6)
    ]


def view_named(report, word):
    (view,) = (view for view in report.views if word in view.label.lower())
    return view


@pytest.fixture(scope="module")
def report():
    return analyze(FERRY, query="ferry").report


def test_the_issues_of_a_topic_come_out_as_views(report):
    said = [" ".join(quote.text for quote in view.quotes) for view in report.views[:12]]
    issues = ("hospital", "bridge", "electric", "crew", "bookings")
    homes = {max(said, key=lambda text: text.count(issue)) for issue in issues}
    assert len(homes) == len(issues)


def test_labels_are_distinct_phrases_from_the_text_and_not_the_search_term(report):
    labels = [view.label.lower() for view in report.views]
    text = " ".join(article.text for article in FERRY).lower()
    assert len(set(labels)) == len(labels)
    assert all(label in text and label != "ferry" and len(label.split()) <= 6 for label in labels)


def test_a_sentence_is_in_one_view_or_is_an_outlier(report):
    spans = [span for view in report.views for span in view.sentences] + report.outliers
    assert len({(span.article, span.start) for span in spans}) == len(spans)


def test_quotes_are_members_from_different_outlets(report):
    texts = {article.id: article.text for article in FERRY}
    for view in report.views:
        members = {(span.article, span.start) for span in view.sentences}
        assert 1 <= len(view.quotes) <= 5
        assert all((quote.article, quote.start) in members for quote in view.quotes)
        assert all(q.text == texts[q.article][q.start : q.end] for q in view.quotes)
        assert all(first.text != second.text for first, second in combinations(view.quotes, 2))
        assert sum(view.tones.values()) == len(view.sentences)
    assert all(len({quote.source for quote in view.quotes}) > 1 for view in report.views[:5])


def test_neither_the_order_of_articles_nor_the_query_changes_the_views(report):
    shuffled = random.Random(1).sample(FERRY, len(FERRY))
    again = analyze(shuffled).report
    assert (again.views, again.outliers) == (report.views, report.outliers)


def test_forty_copies_add_outlets_and_leave_the_order_alone(report):
    release = next(a for a in FERRY if a.id == report.views[-1].sentences[0].article)
    copies = [
        structs.replace(
            release,
            id=f"copy{number}",
            source=f"Outlet {number}",
            text=f"{release.text}\n\nEdited by desk {number}.",
            published="2030-05-21",
        )
        for number in range(40)
    ]
    flooded = analyze(FERRY + copies, query="ferry").report
    assert [(v.label, v.reports) for v in flooded.views] == [
        (v.label, v.reports) for v in report.views
    ]
    assert flooded.views[-1].outlets == report.views[-1].outlets + 40


def test_a_claim_that_one_source_makes_is_an_outlier():
    claim = "Auditors found that the ferry's owner hid 4 million in a Bermuda trust for racehorses."
    scoop = Article(id="scoop", text=f"{claim} The ferry is still in dry dock.", source="Scoop")
    outliers = analyze([*FERRY, scoop]).report.outliers
    assert claim in [quote.text for quote in outliers]


def test_a_word_that_unrelated_sentences_share_ranks_below_the_issues():
    asides = [
        "A trombone was reported stolen from the bandstand.",
        "The dentist takes trombone lessons in winter.",
        "Customs seized a trombone full of diamonds.",
        "His grandmother painted a trombone on the kitchen ceiling.",
        "The museum bought a medieval trombone at auction.",
        "A goat chewed the trombone during the wedding.",
        "Astronauts carried a plastic trombone into orbit.",
        "The novel ends with a trombone in a cornfield.",
        "Plumbers mistook the trombone for a drainpipe.",
    ]
    pages = [
        structs.replace(article, text=f"{aside} {article.text}")
        for article, aside in zip(FERRY[::3], asides, strict=False)
    ]
    changed = {article.id for article in pages}
    report = analyze(pages + [article for article in FERRY if article.id not in changed]).report
    trombone = view_named(report, "trombone")
    assert trombone.reports == len(asides)
    assert trombone.rank > 12


def test_reviews_give_aspects_with_shares_ratings_and_both_sides():
    report = analyze(reviews()).report
    battery, screen = view_named(report, "battery"), view_named(report, "screen")
    assert (battery.rank, battery.share, battery.tone) == (1, 1, "mixed")
    assert {quote.tone for quote in battery.quotes} >= {"positive", "negative"}
    assert (screen.share, screen.mean_rating, screen.tone) == (0.6, 5, "positive")


@pytest.mark.parametrize(
    "texts",
    [[], [""], ["!!!"], ["It is."], ["Ferry."], ["Ferry."] * 2, ["12 34", "56"], ["Good"] * 20],
)
def test_next_to_no_text_gives_at_most_one_view(texts):
    articles = [Article(id=str(number), text=text) for number, text in enumerate(texts)]
    assert len(analyze(articles, query="ferry").report.views) <= 1


@pytest.mark.parametrize("count", [1, 2])
def test_one_or_two_articles_still_give_views(count):
    views = analyze(FERRY[:count]).report.views
    assert views
    assert all(view.label and view.quotes for view in views)


def test_a_view_that_loses_all_its_sentences_to_the_outliers_is_dropped(monkeypatch):
    def take_the_last_view(offer, sentences, vectors, placing):
        last = placing.views == placing.views.max()
        placing.views[last] = NO_GROUP
        return offer.members(sentences[last], placing.views[last], placing.fits[last])

    whole = analyze(reviews()).report
    monkeypatch.setattr(mine, "find_outliers", take_the_last_view)
    assert len(analyze(reviews()).report.views) == len(whole.views) - 1


def test_articles_beyond_the_first_block_join_the_views(monkeypatch):
    monkeypatch.setattr(offer, "BLOCK_SENTENCES", 120)
    views = analyze(FERRY).report.views
    assert sum(len(view.sentences) for view in views) > 120


def test_the_metric_counts_a_span_in_no_view_as_a_group_of_its_own():
    gold = [{"start": 10 * n, "end": 10 * n + 9, "label": n // 2} for n in range(4)]
    rows = [{"id": "a", "gold": gold}]
    assert score(rows, [[Span("a", 0, 21)], [Span("a", 21, 40)]]) == 1
    assert score(rows, []) == 0


def test_views_agree_with_people(shared):
    scores = set_scores(our_views)
    assert sum(scores) / len(scores) >= 0.32


def test_real_news_has_no_furniture_in_its_quotes(shared):
    report = analyze(as_articles(read_tasks("topics/search-terms")["ebola"])).report
    quotes = [quote.text for view in report.views for quote in view.quotes]
    assert len(report.views) > 20
    assert not [text for text in quotes if "Hide Caption" in text or "contributed to this" in text]
