"""What a report costs to publish and to keep, and whether reading it grows with the topic."""

import random
import tempfile
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from redis import Redis

from benchmarks.corpora import as_articles, read_rows
from benchmarks.measure import cpu_seconds, print_table
from pipeline.analysis import analyze
from pipeline.records.article import Article, publication_order
from pipeline.records.feedback import Action
from pipeline.records.report import Report
from pipeline.records.topic import Topic
from pipeline.records.window import Window
from store import reports
from store.embedded import embedded_server
from store.events import changes_since
from store.topics import save_topic
from workers.analysing import load_models
from workers.feedback import give_feedback
from workers.publishing import publish

NOW = datetime.now(UTC)
LONG_AGO = datetime(1990, 1, 1, tzinfo=UTC)
MANY_CLUSTERS = 100_000
# A small topic has this many of everything, so both sizes return the same amount.
ITEMS = 5

READS: dict[str, Callable[[Redis, str], object]] = {
    "overview": reports.load_overview,
    "views": partial(reports.page_views, limit=ITEMS),
    "one view": partial(reports.load_view_card, view_id="v1"),
    "its sentences": partial(reports.page_sentences, view_id="v1", limit=ITEMS),
    "themes": partial(reports.page_themes, limit=2),
    "stories": partial(reports.page_stories, limit=ITEMS),
    "a theme's articles": partial(reports.page_members, cluster_id="t1", limit=ITEMS),
    "articles": reports.page_articles,
    "changes": partial(changes_since, since=LONG_AGO, limit=ITEMS),
    "search": partial(reports.search_clusters, words="president trump", limit=2),
}


def cost(redis: Redis, work: Callable[[], object], repeats: int = 1) -> float:
    """CPU seconds of this process and the server together."""

    def server_seconds() -> float:
        used = redis.info("cpu")
        return float(used["used_cpu_sys"] + used["used_cpu_user"])

    before = server_seconds()
    own = cpu_seconds(work, repeats)
    return own + (server_seconds() - before) / repeats


def publish_as(redis: Redis, name: str, report: Report, articles: Sequence[Article]) -> float:
    topic = Topic(name=name, window=Window(since=LONG_AGO.date()))
    save_topic(redis, topic)
    ticket = reports.take_ticket(redis, name)
    return cost(redis, lambda: publish(redis, topic, report, articles, NOW, ticket))


def with_many_clusters(report: Report) -> Report:
    """The report's own descriptions, shuffled into many more stories."""
    chance = random.Random(0)
    stories = [
        replace(
            story,
            articles=story.articles[:2],
            summary=chance.choice(report.stories).summary[:1],
        )
        for story in chance.choices(report.stories, k=MANY_CLUSTERS)
    ]
    return replace(report, stories=stories, views=[])


def measure(redis: Redis, articles: Sequence[Article], earlier: Report, later: Report) -> None:
    few = articles[-100:]
    publish_as(redis, "small", analyze(few).report, few)
    steps = [("first report", earlier), ("100 articles more", later), ("nothing new", later)]
    costs = [(step, publish_as(redis, "large", report, articles)) for step, report in steps]
    for action in (Action("click", "v9"), Action("vote", "v9"), Action("hide", "v2")):
        costs.append(
            (action.kind, cost(redis, partial(give_feedback, redis, "large", action, NOW)))
        )
    print_table(f"Publishing {len(articles):,} articles", ("Step", "CPU seconds"), costs)

    sizes = {
        part: sum(redis.memory_usage(key, 0) or 0 for key in redis.scan_iter(pattern, 10_000))
        for part, pattern in (
            ("public", "*:v1:topic:large:*"),
            ("private", "*:private:topic:large:*"),
        )
    }
    kept = [(part, size / len(articles) / 1000) for part, size in sizes.items()]
    print_table("Memory of the report's keys", ("Keys", "KB an article"), kept)

    publish_as(redis, "many", with_many_clusters(later), articles)
    cases = [(title, read, "large") for title, read in READS.items()]
    cases.append((f"search of {MANY_CLUSTERS:,} clusters", READS["search"], "many"))
    rows = []
    for title, read, name in cases:
        small, large = (cost(redis, partial(read, redis, one), 100) for one in ("small", name))
        rows.append((title, small * 1000, large * 1000, large / small))
    print_table("Reads from the store", ("Read", "100 articles, ms", "Large, ms", "Ratio"), rows)


def main() -> None:
    # As in a worker, whose collector is set for large reports.
    load_models()
    articles = sorted(as_articles(read_rows("scale/news-10k")), key=publication_order)
    earlier = analyze(articles[:-100])
    later = analyze(articles, previous=earlier.model)
    with (
        tempfile.TemporaryDirectory() as folder,
        embedded_server(Path(folder)) as url,
        Redis.from_url(url) as redis,
    ):
        measure(redis, articles, earlier.report, later.report)


if __name__ == "__main__":
    main()
