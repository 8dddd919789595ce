import random

import pytest
from msgspec.structs import replace

from benchmarks.corpora import as_articles, read_tasks
from benchmarks.measure import adjusted_rand_index
from pipeline.clean import usable_sentences
from pipeline.clusters import extend as extending
from pipeline.clusters.extend import extend_clusters
from pipeline.copies import fold_copies
from pipeline.records.article import publication_order
from pipeline.records.method import Method
from pipeline.text.corpus import build_corpus


def extend(previous, articles, method=Method()):
    folding = fold_copies(articles)
    corpus = build_corpus([a for a in folding.originals if a.id not in previous.model.ids], "en")
    return extend_clusters(previous, corpus, usable_sentences(corpus), folding, method)


def without(articles, *ids):
    return [article for article in articles if article.id not in ids]


def members(clusters):
    return sorted(cluster.articles for cluster in clusters)


def test_no_change_changes_nothing(find, ferry):
    before = find(ferry)
    after = extend(before, ferry)
    assert (after.stories, after.themes, after.summary) == (
        before.stories,
        before.themes,
        before.summary,
    )


def test_a_new_article_joins_its_story_and_other_stories_stay_as_they_were(find, events):
    before = find(without(events, "flood-3"))
    after = extend(before, events)
    assert members(after.stories) == members(after.themes) == members(find(events).stories)
    assert before.stories[0] in after.stories


def test_a_lone_article_and_a_new_one_open_a_story(find, events):
    after = extend(find(without(events, "flood-2", "flood-3")), without(events, "flood-3"))
    assert ["flood-1", "flood-2"] in members(after.stories)


def test_a_story_left_with_one_article_ends(find, events):
    after = extend(find(events), without(events, "flood-1", "flood-2"))
    assert members(after.stories) == members(after.themes) == [["strike-1", "strike-2", "strike-3"]]


def test_every_article_can_leave(find, events):
    after = extend(find(events), [])
    assert (after.stories, after.themes, after.summary, after.model.ids) == ([], [], [], [])


def test_the_users_clusters_are_updated_too(find, events):
    method = Method(clusters_from="source")
    after = extend(find(without(events, "flood-3", "strike-3"), method), events, method)
    assert members(after.stories) == members(find(events, method).stories)


def test_an_original_that_becomes_a_copy_is_no_longer_quoted(find, events):
    events = [replace(article, url=f"https://news.example/{article.id}") for article in events]
    earlier = replace(events[0], id="first", published="2024-03-03")
    after = extend(find(events), [earlier, *events])
    assert ["first", "flood-1", "flood-2", "flood-3"] in members(after.stories)
    summaries = [after.summary, *(cluster.summary for cluster in [*after.stories, *after.themes])]
    assert "flood-1" not in {quote.article for summary in summaries for quote in summary}


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("most_reread", [4, 40])
def test_nothing_refers_to_an_article_that_has_left(find, ferry, monkeypatch, seed, most_reread):
    monkeypatch.setattr(extending, "_MOST_REREAD", most_reread)
    chance = random.Random(seed)
    found = find(ferry)
    for _ in range(3):
        present = chance.sample(ferry, len(ferry) - 3)
        found, folding = extend(found, present), fold_copies(present)
        originals = {article.id for article in folding.originals}
        assert found.summary and {quote.article for quote in found.summary} <= originals
        for level in (found.stories, found.themes):
            listed = [id_ for cluster in level for id_ in cluster.articles]
            assert len(listed) == len(set(listed)) and set(listed) <= set(folding.articles)
            for cluster in level:
                assert {q.article for q in cluster.summary} <= originals & set(cluster.articles)


@pytest.mark.usefixtures("shared")
def test_an_update_finds_nearly_the_stories_of_a_build(find):
    articles = sorted(
        as_articles(read_tasks("stories/roundups")["politics"]), key=publication_order
    )

    def stories(found):
        story_of = {id_: story.id for story in found.stories for id_ in story.articles}
        return [story_of.get(article.id, article.id) for article in articles]

    updated = extend(find(without(articles, *(a.id for a in articles[::7]))), articles)
    assert adjusted_rand_index(stories(find(articles)), stories(updated)) > 0.9
