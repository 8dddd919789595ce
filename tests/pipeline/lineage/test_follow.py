import random
from datetime import timedelta

import pytest
from msgspec.structs import replace

from pipeline.lineage.follow import follow, lineup_of, with_history
from tests.made_up import NOW, START, article, ids_by_label, report_of, steady_news


def after(previous, articles, now=NOW, since=None, **how):
    report = replace(report_of(articles, **how), since=since)
    texts = {one.id: one.text for one in articles}
    return follow(report, texts, previous and previous.lineage, now, rolling=bool(since))


def happened(followed, subject="view"):
    return {(one.label, one.kind) for one in followed.changes if one.subject == subject}


def test_history_names_the_first_outlet_and_counts_copies_by_day():
    articles = [
        article(1, "strike", day=2, source="late.example"),
        article(2, "strike", day=0, source="first.example"),
        article(3, "strike", day=2, source="wire.example"),
        article(4, "strike", day=None),
    ]
    history = with_history(report_of(articles, copy_of={"a3": "a2"})).views[0].history
    assert (history.first_seen, history.first_source) == ("2024-03-01", "first.example")
    assert history.volume == {"2024-03-01": 1, "2024-03-03": 2}
    assert history.by_outlet["wire.example"] == 1


def test_a_report_without_redis_equals_a_first_publication():
    articles = steady_news()
    report = with_history(report_of(articles))
    assert report == after(None, articles).report
    assert {story.theme for story in report.stories} == {report.themes[0].id}


def test_the_same_articles_change_nothing_however_much_later():
    first = after(None, steady_news())
    again = after(first, steady_news(), now=NOW + timedelta(days=300))
    assert again.report == first.report
    assert again.changes == []


def test_ids_follow_issues_and_not_ranks():
    first = after(None, steady_news())
    more = [article(100 + n, "tariffs", day=19) for n in range(50)]
    second = after(first, steady_news() + more)
    assert second.report.views[0].label == "tariffs"
    assert ids_by_label(second.report) == ids_by_label(first.report)
    assert [story.id for story in second.report.stories][:19] == [f"s{n}" for n in range(1, 20)]
    assert happened(second) >= {("tariffs", "growing")}


def test_ids_last_when_a_rolling_window_replaces_every_article():
    first = after(None, steady_news())
    later = [article(100 + n, "tariffs", "fog", "strike", day=30) for n in range(8)]
    second = after(first, later, since="2024-03-30")
    old, new = ids_by_label(first.report), ids_by_label(second.report)
    assert (new["tariffs"], new["strike"]) == (old["tariffs"], old["strike"])
    assert new["fog"] not in old.values()
    assert not {s.id for s in second.report.stories} & {s.id for s in first.report.stories}


def test_a_rolling_window_keeps_the_first_sighting_and_the_days_it_has_passed():
    articles = steady_news()
    first = after(None, articles, since="2024-03-01")
    history = after(first, articles[20:], since="2024-03-11").report.views[0].history
    assert history.first_seen == "2024-03-01"
    assert history.volume == first.report.views[0].history.volume


def test_a_view_that_drops_out_returns_under_its_id():
    first = after(None, steady_news())
    without = after(first, steady_news(), left_out={"strike"})
    assert happened(without) == set(), "its articles are still there"
    back = after(without, steady_news())
    assert ids_by_label(back.report) == ids_by_label(first.report)
    assert happened(back) == set()


def test_a_view_returns_although_most_of_it_arrived_while_it_was_away():
    first = after(None, steady_news(days=3))
    away = after(first, steady_news(days=40), left_out={"strike"})
    assert ids_by_label(after(away, steady_news(days=40)).report) == ids_by_label(first.report)


def test_a_merge_and_a_split_are_recorded_and_the_old_id_returns():
    first = after(None, steady_news())
    ids = ids_by_label(first.report)
    merged = after(first, steady_news(), grouped={"tariffs": "dredging"})
    assert [(c.subject_id, c.kind, c.others) for c in merged.changes] == [
        (ids["tariffs"], "merged", [ids["dredging"]])
    ]
    assert merged.report.views[0].history.milestones[-1].others == [ids["tariffs"]]
    assert lineup_of(merged.lineage.views).successors == {ids["tariffs"]: ids["dredging"]}
    split = after(merged, steady_news())
    assert ids_by_label(split.report) == ids
    assert [(c.subject_id, c.kind, c.others) for c in split.changes] == [
        (ids["tariffs"], "split", [ids["dredging"]])
    ]


def test_a_view_scattered_over_others_is_merged_and_not_fading():
    issues = ["berths", "cranes", "pilots", "tugs"]
    articles = [
        article(n, *issues, *(f"{issue}2" for issue in issues for _ in range(5))) for n in range(9)
    ]
    first = after(None, articles, grouped=dict.fromkeys(issues, "catch-all"))
    second = after(first, articles, grouped={issue: f"{issue}2" for issue in issues})
    (change,) = second.changes
    assert (change.label, change.kind, len(change.others)) == ("catch-all", "merged", 2)


def test_old_sentences_gathered_into_a_view_are_not_news():
    first = after(None, steady_news(), left_out={"strike"})
    assert happened(after(first, steady_news())) == set()


def test_a_new_view_is_told_again_once_it_has_enough_support():
    articles, state = steady_news(), after(None, steady_news())
    told = []
    for number in range(100, 104):
        articles = [*articles, article(number, "fog", day=19)]
        state = after(state, articles)
        told += [(one.kind, one.reports) for one in state.changes if one.label == "fog"]
    assert told == [("new", 1), ("new", 3)]


def test_a_view_that_leaves_with_its_articles_fades():
    old = [article(100 + n, "fog") for n in range(5)]
    first = after(None, old + steady_news())
    assert happened(after(first, steady_news())) == {("fog", "fading")}


@pytest.mark.parametrize("until_then", [{"left_out": {"fog"}}, {"grouped": {"fog": "strike"}}])
def test_an_issue_that_takes_several_refreshes_to_form_a_view_is_new_once(until_then):
    articles, state, told = steady_news(), after(None, steady_news()), []
    for count in range(1, 7):
        articles = [*articles, article(100 + count, "fog", day=19), article(200 + count, "strike")]
        state = after(state, articles, **(until_then if count < 4 else {}))
        told += [(one.kind, one.reports) for one in state.changes if one.label == "fog"]
    assert told == [("new", 4)]


def test_the_parts_of_a_new_view_are_not_new_again():
    articles = steady_news() + [article(100 + n, "fog", "fog", "ice", day=19) for n in range(4)]
    whole = after(after(None, steady_news()), articles, grouped={"ice": "fog"})
    assert happened(whole) == {("fog", "new")}
    assert happened(after(whole, articles)) == {("ice", "split")}


def test_mentions_in_passing_make_nothing_new():
    passing = [article(100 + n, "fog", *["dredging"] * 20, day=5) for n in range(3)]
    assert happened(after(after(None, steady_news()), steady_news() + passing)) == set()


def test_a_surge_is_told_once_and_not_for_the_one_report_that_tips_the_trend():
    articles, state, trends, told = steady_news(), after(None, steady_news()), [], []
    for count in range(12):
        articles = [*articles, article(100 + count, "strike", day=19)]
        state = after(state, articles)
        trends += [view.history.trend for view in state.report.views if view.label == "strike"]
        told += [count for one in state.changes if (one.label, one.kind) == ("strike", "growing")]
    assert told == [trends.index("growing") + 3]


def test_copies_of_one_text_are_no_surge():
    first = after(None, steady_news())
    copies = [article(100 + n, "tariffs", day=19) for n in range(40)]
    second = after(first, steady_news() + copies, copy_of={one.id: "a39" for one in copies})
    assert happened(second) == set()


def test_steady_arrivals_never_add_up_to_a_surge():
    state = after(None, steady_news(days=10))
    for days in range(11, 60):
        state = after(state, steady_news(days=days), now=START + timedelta(days=days))
        assert happened(state) == set()


def test_a_view_that_the_news_leaves_behind_fades_once():
    state, told = after(None, steady_news()), []
    articles = steady_news()
    for day in range(20, 32):
        articles = articles + [article(100 * day + n, "dredging", day=day) for n in range(2)]
        state = after(state, articles, now=START + timedelta(days=day))
        told += [one.kind for one in state.changes if one.label == "strike"]
    assert told == ["fading"]


@pytest.mark.parametrize("seed", range(20))
def test_an_id_means_one_issue_and_an_issue_has_one_id(seed):
    """Issues come and go, the window rolls, and the analysis now and then misses an issue."""
    chance = random.Random(seed)
    issues = [f"issue{letter}" for letter in "abcdefghijkl"]
    articles, state, issue_of, id_of = [], None, {}, {}
    for day in range(15):
        current = chance.sample(issues, chance.randint(1, 6))
        for _ in range(chance.randint(0, 9)):
            raised = [issue for issue in current if chance.random() < 0.7] or current[:1]
            # With fewer sentences, two articles on an issue may share too few words to tell.
            articles.append(article(len(articles), *raised * 4, day=day))
        since = (START + timedelta(days=day - chance.randint(0, 5))).date().isoformat()
        window = [one for one in articles if one.day >= since]
        missed = chance.sample(issues, chance.randint(0, 2))
        state = after(state, window, START + timedelta(days=day), since, left_out=missed)
        for view in state.report.views:
            assert issue_of.setdefault(view.id, view.label) == view.label
            assert id_of.setdefault(view.label, view.id) == view.id
        repeated = after(state, window, NOW, since, left_out=missed)
        assert (repeated.report, repeated.changes) == (state.report, [])


@pytest.mark.parametrize("seed", range(20))
def test_ids_stay_distinct_and_keep_to_their_issues_under_any_regrouping(seed):
    chance = random.Random(seed)
    issues = [f"issue{letter}" for letter in "abcdefgh"]
    articles = [article(n, *chance.sample(issues, 3), day=n // 4) for n in range(60)]
    state, held = None, {}
    for count in range(20, 61, 5):
        grouped = {issue: chance.choice(issues) for issue in chance.sample(issues, 3)}
        state = after(state, articles[:count], grouped=grouped)
        assert len({view.id for view in state.report.views}) == len(state.report.views)
        for view in state.report.views:
            own = {issue for issue in issues if grouped.get(issue, issue) == view.label}
            assert own & held.get(view.id, own)
            held[view.id] = own
        lineup = lineup_of(state.lineage.views)
        assert set(lineup.successors.values()) <= set(lineup.order)
