import json
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from pipeline.errors import InputError, NotFoundError
from pipeline.records.feedback import Action
from store import reports
from store.events import changes_since
from store.feedback import list_feedback
from tests.made_up import NOW, article, publish_news, steady_news
from workers.feedback import give_feedback, undo_feedback

ISSUES = ("dredging", "strike", "tariffs", "fog")
NEWS = steady_news(ISSUES, days=24)
MORE = steady_news(ISSUES, days=30)


@pytest.fixture
def give(redis):
    publish_news(redis, NEWS)
    return lambda *action, **named: give_feedback(redis, "port", Action(*action, **named), NOW)


def labels(redis):
    return [view.label for view in reports.load_head(redis, "port").views]


def published(redis):
    """Every public key of the topic, and what pages read, but for revisions and stream ids."""
    prefix = "newsviews:v1:topic:port:"
    views = reports.page_views(redis, "port", 0, 99).items
    return (
        {key: redis.get(key) for key in redis.keys(prefix + "view:*")},
        json.loads(redis.get(prefix + "report")) | {"revision": 0},
        [row for _, row in redis.xrange(prefix + "views")],
        sorted(tuple(row.values()) for _, row in redis.xrange(prefix + "volume")),
        views + reports.page_views(redis, "port", 0, 99, hidden=True).items,
        [reports.page_sentences(redis, "port", view.id, 5, 70) for view in views],
    )


def test_one_vote_moves_a_view(redis, give):
    give("vote", "v4")
    assert labels(redis).index("fog") < 3
    give("vote", "v1", amount=-1)
    assert labels(redis)[0] != "dredging"
    assert [view.rank for view in reports.load_report(redis, "port").views] == [1, 2, 3, 4]


def test_a_click_publishes_nothing_but_many_count_as_a_weak_vote(redis, give):
    give("click", "v4")
    give("read", "v4", amount=20)
    assert reports.load_head(redis, "port").revision == 1
    for _ in range(15):
        clicks = give("click", "v4")
    assert labels(redis).index("fog") < 3
    assert len(list_feedback(redis, "port")) == 2
    undo_feedback(redis, "port", clicks.id)
    assert labels(redis) == list(ISSUES)


def test_a_vote_rewrites_only_the_views_that_moved(redis, give):
    with redis.pipeline() as watcher:
        watcher.watch(
            *(f"newsviews:v1:topic:port:{key}" for key in ("view:v2", "story:s1", "volume"))
        )
        give("vote", "v1")
        watcher.multi()
        assert watcher.ping().execute() == [True]
    assert reports.load_view_card(redis, "port", "v1").votes == 1


def test_edits_survive_refreshes_and_can_be_undone_afterwards(redis, give):
    entries = [
        give("rename", "v1", label="  Deeper\n channel "),
        give("hide", "v2"),
        give("pin", "v4"),
        give("merge", "v3", into="v1"),
    ]
    publish_news(redis, MORE)
    report = reports.load_report(redis, "port")
    assert [(view.id, view.label) for view in report.views] == [
        ("v4", "fog"),
        ("v1", "Deeper channel"),
    ]
    merged = reports.load_view_card(redis, "port", "v3")
    assert (merged.id, merged.merged, merged.renamed_from) == ("v1", ["v3"], "dredging")
    assert (merged.reports, merged.tones["neutral"], len(report.views[1].sentences)) == (60, 80, 80)
    assert sum(merged.history.volume.values()) == 60
    assert (report.totals.views, reports.load_overview(redis, "port").hidden) == (2, 1)
    assert reports.load_view_card(redis, "port", "v2").hidden
    for entry in entries:
        undo_feedback(redis, "port", entry.id)
    assert labels(redis) == list(ISSUES)
    assert reports.page_sentences(redis, "port", "v3").total == 20


def test_feedback_waits_for_a_view_that_drops_out(redis, give):
    give("rename", "v2", label="Walkout")
    publish_news(redis, NEWS, left_out={"strike"})
    publish_news(redis, MORE)
    assert labels(redis)[1] == "Walkout"


def test_a_pin_passes_to_the_view_that_the_analysis_merged_it_into(redis, give):
    give("pin", "v4")
    publish_news(redis, NEWS, grouped={"fog": "strike"})
    assert labels(redis) == ["strike", "dredging", "tariffs"]
    assert reports.load_view_card(redis, "port", "v4").id == "v2"
    assert [entry.action.kind for entry in list_feedback(redis, "port", "v2")] == ["pin"]
    assert list_feedback(redis, "port", "v1") == []


def test_a_hidden_view_raises_no_alert_and_a_renamed_one_uses_its_name(redis, give):
    give("hide", "v3")
    give("rename", "v4", label="Visibility")
    publish_news(redis, NEWS + [article(500 + n, "tariffs", "fog", day=23) for n in range(30)])
    rows = [row for _, row in redis.xrange("newsviews:v1:events")]
    surges = [json.loads(row[b"data"]) for row in rows if row[b"type"] == b"view.growing"]
    assert [surge["label"] for surge in surges] == ["Visibility"]
    changes = changes_since(redis, "port", NOW, kinds=["growing"], subjects=["view"])
    assert [change.label for change in changes] == ["Visibility"]


@pytest.mark.parametrize("seed", range(8))
def test_any_feedback_shows_as_a_republish_would_and_undoes_to_nothing(redis, seed):
    chance = random.Random(seed)
    issues = [f"issue{n}z" for n in range(54)]
    news = [article(n, *chance.sample(issues, 20), day=n // 9) for n in range(90)]
    publish_news(redis, news)
    untouched = published(redis)
    for _ in range(14):
        view, other = (f"v{number}" for number in chance.sample([1, 2, 3, 4, 49, 50, 51, 54], 2))
        kind = chance.choice(["vote", "read", "rename", "merge", "merge", "hide", "pin"])
        details = {"rename": {"label": other}, "merge": {"into": other}, "read": {"amount": 200}}
        try:
            give_feedback(redis, "port", Action(kind, view, **details.get(kind, {})), NOW)
        except InputError as error:
            assert "already one view" in str(error)
    undo_feedback(redis, "port", chance.choice(list_feedback(redis, "port")).id)
    at_once = published(redis)
    reports.withdraw_report(redis, "port")
    publish_news(redis, news)
    assert published(redis) == at_once != untouched
    entries = list_feedback(redis, "port")
    for entry in chance.sample(entries, len(entries)):
        undo_feedback(redis, "port", entry.id)
    assert published(redis) == untouched


def test_votes_during_publishes_are_all_counted(redis, give):
    with ThreadPoolExecutor(4) as pool:
        jobs = [pool.submit(give, "vote", "v4") for _ in range(10)]
        jobs += [pool.submit(publish_news, redis, steady_news(ISSUES, n)) for n in range(25, 30)]
        jobs += [pool.submit(give, "vote", "v4") for _ in range(10)]
    for job in jobs:
        job.result()
    assert reports.load_view_card(redis, "port", "v4").votes == 20


def test_bad_feedback_is_refused_and_leaves_no_trace(redis, give):
    for error, action in [
        (NotFoundError, {"kind": "pin", "view": "v99"}),
        (NotFoundError, {"kind": "merge", "view": "v1", "into": "v99"}),
        (InputError, {"kind": "merge", "view": "v1", "into": "v1"}),
        (InputError, {"kind": "merge", "view": "v1"}),
        (InputError, {"kind": "rename", "view": "v1", "label": " "}),
        (InputError, {"kind": "hide", "view": "v1", "label": "unused"}),
        (InputError, {"kind": "vote", "view": "v1", "amount": 50}),
        (InputError, {"kind": "hide", "view": "v1", "amount": 10**30}),
        (InputError, {"kind": "rename", "view": "v1", "label": "\x1b\0"}),
    ]:
        with pytest.raises(error):
            give(**action)
    with pytest.raises(NotFoundError):
        undo_feedback(redis, "port", "f1")
    assert list_feedback(redis, "port") == []
