import numpy as np
import pytest

from pipeline.paper.grouping import group_sentences
from pipeline.paper.importance import Importance
from pipeline.paper.sweep import SWEEP, choose_top_sentences
from pipeline.records.article import Article
from pipeline.records.sweep import SweepRow
from pipeline.text.corpus import build_corpus

# Pochampally and Karlapalem: each set's n from table 3, and its mean and median cohesions from
# table 5.
TABLES = {
    "meltdown": (25, "17.58 17.6 32.52 36.87 11.23 11.23 10.78 10.78 12.5 16.74 4.43 4.69"),
    "swine flu india": (25, "18.86 15.63 15.6 15.6 10.98 4.97 14.16 5.12 10.03 5.12 11.42 4.79"),
    "gaza": (30, "13.32 4.52 17.34 14.82 19.38 21.56 18.53 15.07 7.11 5.1 11.44 4.75"),
    "the lost symbol": (20, "23.32 24.04 16.55 16.3 20.37 16.86 7.18 5.07 13.13 11.25 8.46 4.54"),
    "hotel taj krishna": (20, "10.61 10.61 7.34 5.58 5.48 5.58 17.25 5.58 12.02 6.59 10.64 5.11"),
    "hotel marriott": (25, "10.51 5.18 19.83 15.23 14.94 10.21 14.55 10.37 14 10.33 7.87 4.47"),
    "fifa vuvuzela": (35, "11.52 5.09 13.55 4.72 11.9 4.73 14.74 4.73 8.35 4.59 7 4.5"),
    "gulf oil spill": (30, "10.52 10.72 13.95 10.55 14.54 16.3 12.94 10.61 10.92 4.58 11.81 4.72"),
}


def row(size, mean, median, views=3):
    return SweepRow(
        top_sentences=size, mean_cohesion=mean, median_cohesion=median, views=views, outliers=10
    )


def importance_of(*texts, unusable=()):
    corpus = build_corpus([Article(id=text, text=text) for text in texts], "en")
    return Importance(corpus, ~np.isin(np.arange(len(corpus.sentences)), unusable))


def matrix(size, rest, pairs):
    similarities = np.full((size, size), rest)
    for (first, second), value in pairs.items():
        similarities[first, second] = similarities[second, first] = value
    np.fill_diagonal(similarities, 1)
    return similarities


@pytest.mark.parametrize("name", TABLES)
def test_the_rule_turns_table_5_into_table_3(name):
    chosen, figures = TABLES[name]
    cohesions = list(map(float, figures.split()))
    assert choose_top_sentences(map(row, SWEEP, cohesions[::2], cohesions[1::2])) == chosen


def test_the_rule_passes_over_rows_with_no_views_and_rows_past_35():
    assert choose_top_sentences([row(20, 0, 0, views=0), row(25, 2, 1), row(40, 9, 9)]) == 25


def test_importance_is_the_product_of_tf_idf_over_the_length():
    importance = importance_of(
        "The cats chase mice. A cat sleeps.", "Mice hide. Advert here.", unusable=[3]
    )
    cat, chase, mice, sleep = 2 / 5 * 2, 1 / 5 * 2, 1 / 5 * 1, 1 / 5 * 2
    expected = [cat * chase * mice / 3, cat * sleep / 2, (1 / 2 * 1) * (1 / 2 * 2) / 2, 0]
    assert np.exp(importance.logarithms) == pytest.approx(expected)
    assert importance.top_sentences(20).tolist() == [2, 1, 0]
    assert [(term.word, term.idf) for term in importance.terms(0)] == [
        ("cats", 2),
        ("chase", 2),
        ("mice", 1),
    ]


def test_long_sentences_keep_their_order_and_fragments_come_last():
    def sentence(words):
        return " ".join(f"W{words}x{number}" for number in range(words))

    importance = importance_of("\n".join(["Bravo.", sentence(400), sentence(300), "It is."]))
    assert importance.top_sentences(20).tolist() == [2, 1, 0]


def test_views_rank_by_cohesion_and_outliers_by_importance():
    pairs = {(1, 2): 0.9, (3, 5): 0.8, (3, 7): 0.7, (5, 7): 0.6}
    views, cohesions, outliers = group_sentences(matrix(10, 0.1, pairs))
    assert [view.tolist() for view in views] == [[3, 5, 7], [1, 2]]
    assert cohesions == pytest.approx([(0.8 + 0.7 + 0.6) / 3, 0.9 / 2])
    assert outliers.tolist() == [0, 4, 6, 8, 9]


def test_sentences_close_to_everything_do_not_gather_into_a_view():
    hubs = {(hub, other): 0.6 for hub in (0, 1) for other in range(2, 8)}
    pairs = {**hubs, (0, 1): 0.7, (2, 3): 0.65, (4, 5): 0.62}
    views = group_sentences(matrix(8, 0.1, pairs)).views
    assert [view.tolist() for view in views] == [[2, 3], [4, 5]]


@pytest.mark.parametrize("size", [1, 2, 7])
def test_unrelated_sentences_are_all_outliers(size):
    views, _, outliers = group_sentences(matrix(size, 0.0, {}))
    assert (views, outliers.tolist()) == ([], list(range(size)))
