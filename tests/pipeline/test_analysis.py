import random
from datetime import date

import pytest
from msgspec.structs import replace

from newsviews.demo.fiction import fictional_articles
from pipeline import parallel
from pipeline.analysis import analyze, batch, decode_model, encode_model
from pipeline.records.article import Article, publication_order
from pipeline.records.method import Method

ARTICLES = sorted(fictional_articles(date(2024, 6, 30)), key=publication_order)


def assert_sound(report, articles):
    """What the docs promise of every report."""
    texts = {article.id: article.text for article in articles}
    assert sorted(article.id for article in report.articles) == sorted(texts)
    originals = {article.id for article in report.articles if article.copy_of is None}
    assert {article.copy_of for article in report.articles} <= originals | {None}
    assert [view.rank for view in report.views] == list(range(1, len(report.views) + 1))
    assert len({view.label for view in report.views}) == len(report.views)
    members = [span for view in report.views for span in view.sentences]
    assert len(set(members)) == len(members)
    assert {span.article for span in members} <= originals
    assert all(1 <= len(view.quotes) <= 5 for view in report.views)
    assert all(sum(view.tones.values()) == len(view.sentences) for view in report.views)
    summaries = [report.summary, *(one.summary for one in report.stories + report.themes)]
    assert all(sum(len(quote.text.split()) for quote in one) <= 130 for one in summaries)
    for quotes in (report.outliers, *summaries, *(view.quotes for view in report.views)):
        for quote in quotes:
            assert quote.article in originals
            assert quote.text == texts[quote.article][quote.start : quote.end]


@pytest.mark.parametrize("count", [0, 1, 2, 5, len(ARTICLES)])
def test_any_number_of_articles_gives_a_sound_report(count):
    report = analyze(ARTICLES[:count], query="ferry").report
    assert_sound(report, ARTICLES[:count])
    assert report.totals.articles == count
    assert bool(report.summary) == bool(count)


@pytest.mark.parametrize("seed", range(10))
def test_odd_texts_give_a_sound_report(seed):
    chance = random.Random(seed)
    words = [
        "ferry",
        "Hull",
        "the",
        "not",
        "good",
        "😀",
        "é",
        "日本語",
        "42",
        "“",
        "”",
        ".",
        ". ",
        "\n",
    ]
    articles = [
        Article(id=str(number), text=" ".join(chance.choices(words, k=chance.randrange(1, 200))))
        for number in range(chance.randrange(1, 12))
    ]
    assert_sound(analyze(articles).report, articles)


def test_the_order_of_the_articles_changes_nothing():
    shuffled = random.Random(1).sample(ARTICLES, len(ARTICLES))
    assert analyze(shuffled).report == analyze(ARTICLES).report


def test_two_processes_give_the_same_report_as_one(monkeypatch):
    alone = analyze(ARTICLES).report
    monkeypatch.setattr(parallel, "WORTH_A_FORK_CHARACTERS", 1)
    assert analyze(ARTICLES).report == alone


def test_a_stored_model_is_updated_with_articles_that_came_and_went():
    first = analyze(ARTICLES[:-3], query="ferry")
    previous = decode_model(encode_model(first.model))
    updated = analyze(ARTICLES[1:], query="ferry", previous=previous)
    assert updated.model.changes == 4
    assert_sound(updated.report, ARTICLES[1:])
    cited = {span.article for view in updated.report.views for span in view.sentences}
    assert ARTICLES[-1].id in cited


def test_a_topic_is_rebuilt_once_a_fifth_has_changed():
    previous = analyze(ARTICLES[:25]).model
    assert analyze(ARTICLES, previous=previous).report == analyze(ARTICLES).report


def test_a_model_from_another_version_is_not_used():
    model = analyze(ARTICLES[:3]).model
    assert decode_model(encode_model(replace(model, version=0))) is None
    assert decode_model(b"not a model") is None


def test_a_huge_batch_describes_every_cluster_and_says_that_views_are_sampled(monkeypatch):
    monkeypatch.setattr(batch, "_MOST_CHARACTERS", 10_000)
    monkeypatch.setattr(batch, "_SAMPLED_CHARACTERS", 10_000)
    report = analyze(ARTICLES, Method(clusters_from="source")).report
    assert_sound(report, ARTICLES)
    assert {story.name for story in report.stories} == {article.source for article in ARTICLES}
    assert 0 < report.totals.sampled < len(ARTICLES)
