from datetime import date

import pytest

from benchmarks.corpora import as_articles, read_tasks
from newsviews.demo.fiction import fictional_articles
from pipeline.analysis import analyze, decode_model, encode_model
from pipeline.records.article import Article, publication_order

FERRY = sorted(fictional_articles(date(2030, 5, 20)), key=publication_order)
METEORITE = [
    "A meteorite crashed through the observatory roof. Astronomers weighed the meteorite.",
    "Astronomers say the meteorite came from Mars. The meteorite left a crater by the observatory.",
    "Collectors bid for meteorite fragments. The observatory will display the meteorite.",
]


def refresh(before, articles):
    return analyze(articles, previous=decode_model(encode_model(before.model)))


def sentences_by_label(analysis):
    return {view.label: set(view.sentences) for view in analysis.report.views}


@pytest.fixture(scope="module")
def built():
    return analyze(FERRY)


def test_a_refresh_with_nothing_new_changes_nothing(built):
    again = refresh(built, FERRY).report
    assert (again.views, again.outliers) == (built.report.views, built.report.outliers)


def test_new_sentences_join_views_and_old_ones_stay():
    before = analyze(FERRY[:-4])
    old, new = sentences_by_label(before), sentences_by_label(refresh(before, FERRY))
    assert all(old[label] <= new[label] for label in old)
    assert any(old[label] < new[label] for label in old)


def test_a_removed_article_leaves_sentences_quotes_and_the_model(built):
    gone = built.report.views[0].quotes[0].article
    after = refresh(built, [article for article in FERRY if article.id != gone])
    views = after.report.views
    assert all(view.quotes for view in views)
    assert gone not in {span.article for view in views for span in view.sentences + view.quotes}
    assert gone not in after.model.views.members.article_ids


def test_an_issue_that_arrives_one_article_at_a_time_opens_a_view(built):
    analysis, articles = built, list(FERRY)
    for number, text in enumerate(METEORITE):
        articles.append(Article(id=f"new{number}", text=text, published="2030-05-21"))
        analysis = refresh(analysis, articles)
    (opened,) = (view for view in analysis.report.views if "meteorite" in view.label.lower())
    assert opened.reports == 3
    assert sentences_by_label(built).keys() < sentences_by_label(analysis).keys()


def test_the_top_views_outlast_the_last_tenth_of_the_articles(shared):
    for rows in read_tasks("topics/search-terms").values():
        articles = sorted(as_articles(rows), key=publication_order)
        before = analyze(articles[: round(0.9 * len(articles))])
        after = refresh(before, articles)
        top = [{view.label for view in each.report.views[:10]} for each in (before, after)]
        assert len(top[0] & top[1]) >= 8
