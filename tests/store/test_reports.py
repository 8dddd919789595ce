import pytest
from msgspec.structs import replace

from pipeline.errors import InputError, NotFoundError
from pipeline.lineage.follow import with_history
from store import reports
from store.topics import save_topic
from tests.made_up import TOPIC, article, publish_news, report_of, steady_news

WINDOWS = [(0, 20), (0, 50), (49, 2), (50, 50), (33, 170), (199, 20), (200, 5), (999, 5), (3, 0)]


@pytest.fixture
def whole(redis):
    articles = steady_news(("dredging", "strike", "tariffs", "écluse", "fog"), days=100)
    publish_news(redis, articles, copy_of={"a7": "a5", "a9": "a5"})
    report = reports.load_report(redis, "port")
    made = with_history(report_of(articles, copy_of={"a7": "a5", "a9": "a5"}))
    for part in ("articles", "views", "stories", "themes", "totals"):
        assert getattr(report, part) == getattr(made, part)
    return report


def test_every_page_is_a_slice_of_the_whole(redis, whole):
    for offset, limit in WINDOWS:

        def check(page, items, offset=offset, limit=limit):
            assert (page.items, page.total) == (items[offset : offset + limit], len(items))

        check(reports.page_articles(redis, "port", offset, limit), whole.articles)
        for view in whole.views:
            check(reports.page_sentences(redis, "port", view.id, offset, limit), view.sentences)
        for cluster in (whole.themes[0], whole.stories[0]):
            check(reports.page_members(redis, "port", cluster.id, offset, limit), cluster.articles)
        for theme in (None, "t1"):
            page = reports.page_stories(redis, "port", offset, limit, theme=theme)
            ids = replace(page, items=[story.id for story in page.items])
            check(ids, [story.id for story in whole.stories])


def test_cards_have_no_long_lists_and_share_the_overviews_bins(redis, whole):
    overview = reports.load_overview(redis, "port")
    assert (overview.leading, sum(overview.volume.values())) == ("dredging", 200)
    cards = reports.page_views(redis, "port").items + reports.page_themes(redis, "port").items
    cards.append(reports.load_cluster_card(redis, "port", "s2"))
    for card, full in zip(cards, [*whole.views, *whole.themes, whole.stories[1]], strict=True):
        assert not getattr(card, "sentences", None) and not getattr(card, "articles", None)
        assert set(card.history.volume) <= {first for first, _ in overview.bins}
        assert sum(card.history.volume.values()) == sum(full.history.volume.values())


def test_an_article_and_its_copies_are_found_by_id(redis, whole):
    assert [reports.load_listed(redis, "port", one.id) for one in whole.articles] == whole.articles
    assert [copy.id for copy in reports.copies_of(redis, "port", "a5")] == ["a7", "a9"]
    assert reports.copies_of(redis, "port", "a6") == []


@pytest.mark.parametrize(
    "read",
    [
        reports.load_view_card,
        reports.page_sentences,
        reports.load_cluster,
        reports.load_cluster_card,
        reports.page_members,
        reports.load_listed,
    ],
)
def test_what_is_missing_is_named(redis, read):
    with pytest.raises(NotFoundError, match="no topic named"):
        read(redis, "port", "s999")
    save_topic(redis, TOPIC)
    with pytest.raises(NotFoundError, match="no report yet"):
        read(redis, "port", "s999")
    publish_news(redis, steady_news())
    with pytest.raises(NotFoundError, match="s999"):
        read(redis, "port", "s999")


def test_a_negative_offset_is_refused(redis, whole):
    with pytest.raises(InputError, match="negative"):
        reports.page_views(redis, "port", -1)


def test_a_topic_with_no_articles_has_an_empty_report(redis):
    publish_news(redis, [])
    assert reports.load_head(redis, "port").views == []
    assert reports.load_report(redis, "port").totals.articles == 0
    assert reports.page_stories(redis, "port").total == 0
    assert reports.search_clusters(redis, "port", "strike").total == 0


def test_search_needs_every_word_and_puts_key_words_first(redis):
    """More stories than a list holds, so common words are bitmaps and rare ones are not."""
    issues = [("strike", "port"), ("strike",), ("Écluses", "strike")]
    articles = [
        article(2 * day + n, *issues[2 if day == 250 else int(day % 4 > 0)], day=day)
        for day in range(300)
        for n in range(2)
    ]
    publish_news(redis, articles)

    def found(words, offset=0, limit=500):
        page = reports.search_clusters(redis, "port", words, offset, limit)
        return [cluster.id for cluster in page.items if cluster.id != "t1"]

    assert found("the ecluse, STRIKES") == ["s251"]
    assert found("strike submarine") == found("the") == found("") == []
    with_key_word = [f"s{day + 1}" for day in range(0, 300, 4)]
    assert found("strike port")[:75] == with_key_word
    assert sorted(found("strike port")) == sorted(f"s{n}" for n in range(1, 301))
    assert found("strike port", 10, 5) == with_key_word[10:15]
