import pytest
from msgspec.structs import replace

from pipeline.clusters import batch, reread
from pipeline.clusters.batch import describe_batch
from pipeline.copies import fold_copies
from pipeline.errors import InputError
from pipeline.records.method import Method

BY_GROUP = Method(clusters_from="group")


@pytest.fixture
def grouped(events):
    return [replace(a, columns={"Group": a.id.split("-")[0]}) for a in events]


def members(clusters):
    return {cluster.name: cluster.articles for cluster in clusters}


def test_the_users_clusters_are_the_stories_however_small(find, grouped):
    stories = find(grouped, BY_GROUP).stories
    assert [(story.name, story.size) for story in stories] == [
        ("flood", 3),
        ("strike", 3),
        ("comet", 1),
    ]
    assert all(story.label.startswith(f"{story.name}: ") and story.summary for story in stories)


def test_a_field_can_name_the_clusters(find, events):
    assert members(find(events, Method(clusters_from="source")).stories)["outlet-2"] == [
        "flood-2",
        "strike-2",
    ]


def test_a_blank_value_is_no_cluster(find, grouped):
    grouped[-1] = replace(grouped[-1], columns={"Group": " "})
    assert set(members(find(grouped, BY_GROUP).stories)) == {"flood", "strike"}


def test_a_missing_column_is_named_with_those_that_exist(find, grouped):
    with pytest.raises(InputError, match=r"'topic'.*Group"):
        find(grouped, Method(clusters_from="topic"))


def test_a_copy_stays_in_the_cluster_that_the_user_gave_it(find, grouped):
    original = grouped[0] = replace(grouped[0], url="https://news.example/flood")
    copy = replace(original, id="reprint", columns={"Group": "reprints"})
    stories = {story.name: story for story in find([*grouped, copy], BY_GROUP).stories}
    assert "reprint" not in stories["flood"].articles
    assert stories["reprints"].articles == ["reprint"]
    assert {quote.article for quote in stories["reprints"].summary} == {"flood-1"}


def test_in_slices_words_are_still_scored_against_the_whole_collection(find, ferry, monkeypatch):
    method = Method(name="paper", clusters_from="source")
    whole = find(ferry, method)
    for module in (batch, reread):
        monkeypatch.setattr(module, "SLICE_CHARACTERS", 5000)
    sliced = describe_batch(fold_copies(ferry), method, "en")
    assert members(sliced.stories) == members(whole.stories)
    assert [s.keywords[0] for s in sliced.stories] == [s.keywords[0] for s in whole.stories]
    assert [theme.articles for theme in sliced.themes] == [theme.articles for theme in whole.themes]
    assert sliced.summary
    assert list(sliced.tones) == whole.model.ids


def test_an_empty_batch():
    assert describe_batch(fold_copies([]), BY_GROUP, "en") == ([], [], [], {})
