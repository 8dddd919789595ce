import random

import numpy as np
import pytest
from msgspec.structs import replace

from benchmarks.clusters import grouping_score, summary_score
from pipeline.clusters import stories
from pipeline.clusters.stories import StoryFinder
from pipeline.copies import fold_copies
from pipeline.records.article import Article
from pipeline.records.method import Method

FLOOD = ["flood-1", "flood-2", "flood-3"]
STRIKE = ["strike-1", "strike-2", "strike-3"]


def members(clusters):
    return sorted(sorted(cluster.articles) for cluster in clusters)


def test_reports_of_one_event_are_a_story_and_a_lone_article_is_in_none(find, events):
    found = find(events)
    assert members(found.stories) == members(found.themes) == [FLOOD, STRIKE]


def test_the_same_subject_years_apart_is_another_story(find, events):
    events = [replace(a, published="2019-11-20") if a.id == "flood-3" else a for a in events]
    found = find(events)
    assert members(found.stories) == [FLOOD[:2], STRIKE]
    assert FLOOD in members(found.themes)


def test_undated_articles_are_grouped_by_their_text(find, events):
    assert members(find([replace(a, published=None) for a in events]).stories) == [FLOOD, STRIKE]


def test_a_title_can_place_an_article(find, events):
    brief = Article(id="brief", text="Details will follow shortly.", published="2024-03-04")
    assert members(find([*events, brief]).stories) == [FLOOD, STRIKE]
    titled = replace(brief, title="Citylink tram drivers strike in Korsk over pensions")
    assert members(find([*events, titled]).stories) == [["brief", *STRIKE], FLOOD]


def test_a_story_is_labelled_with_its_most_telling_headline(find, events):
    titles = {
        "flood-1": "A night to forget for all",
        "flood-2": "Arle floods Wendham as barrier fails",
    }
    found = find([replace(article, title=titles.get(article.id, "")) for article in events])
    assert found.stories[0].label == titles["flood-2"]
    assert set(found.stories[1].label.split(", ")) <= {*found.stories[1].keywords}


def test_copies_are_listed_but_neither_quoted_nor_ranked(find, events):
    events = [replace(a, url=f"https://news.example/{a.id}") for a in events if a.id != "strike-3"]
    copies = [replace(events[3], id=f"z{number}") for number in range(5)]
    flood, strike = find([*events, *copies]).stories
    assert (flood.size, strike.size) == (3, 7)
    assert {quote.article for quote in strike.summary} <= set(STRIKE)


def test_reviews_have_themes_but_no_stories(find, events):
    found = find([replace(article, kind="review") for article in events])
    assert (found.stories, members(found.themes)) == ([], [FLOOD, STRIKE])


def test_every_story_lies_within_its_theme(find, ferry):
    found = find(ferry)
    themes = {theme.id: set(theme.articles) for theme in found.themes}
    assert 2 <= len(themes) <= 8
    assert all(set(story.articles) <= themes[story.theme] for story in found.stories)
    assert sum(map(len, themes.values())) == len(set().union(*themes.values()))


def test_input_order_changes_nothing(find, ferry):
    first, second = find(ferry), find(random.Random(1).sample(ferry, len(ferry)))
    assert (first.stories, first.themes) == (second.stories, second.themes)
    assert first.summary == second.summary


@pytest.mark.parametrize("method", ["default", "paper"])
@pytest.mark.parametrize(
    ("ids", "expected"),
    [([], []), (["flood-1"], []), (["flood-1", "comet-1"], []), (FLOOD[:2], [FLOOD[:2]])],
)
def test_zero_one_or_two_articles(find, events, method, ids, expected):
    found = find([article for article in events if article.id in ids], Method(name=method))
    assert members(found.stories) == members(found.themes) == expected
    assert bool(found.summary) == bool(ids)


@pytest.mark.parametrize("text", ["", "?!", "It is.", "42 17", "東京で地震がありました。"])
def test_texts_with_little_in_them(supplied, text):
    cluster = supplied(a=[text, text], b=["Rain fell."]).a
    assert cluster.label.startswith("a")
    assert 0 <= cluster.cohesiveness <= 1
    assert all(key in text for key in [*cluster.keywords, *cluster.keyphrases])


def test_linking_in_parts_finds_the_same_stories(find, ferry, monkeypatch):
    finder = StoryFinder(fold_copies(ferry).originals, (model := find(ferry).model).vectors)

    def groups():
        return sorted(sorted(group.tolist()) for group in finder.group(np.arange(len(model.ids))))

    whole = groups()
    monkeypatch.setattr(stories, "_LINKED_AT_ONCE", 4)
    monkeypatch.setattr(stories, "_SEARCHED_AT_ONCE", 5)
    assert groups() == whole


@pytest.mark.usefixtures("shared")
@pytest.mark.parametrize(
    ("corpus", "level", "target"),
    [("stories/roundups", "stories", 0.87), ("stories/big-events", "themes", 0.88)],
)
def test_groups_agree_with_editors(find, corpus, level, target):
    def group(articles):
        found = {a: c.id for c in getattr(find(articles), level) for a in c.articles}
        return [found.get(article.id, article.id) for article in articles]

    assert grouping_score(corpus, group) >= target


@pytest.mark.usefixtures("shared")
def test_summaries_agree_with_editors(find):
    assert summary_score(lambda articles: " ".join(q.text for q in find(articles).summary)) >= 0.17
