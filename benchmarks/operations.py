"""What monitoring costs: a large topic, more workers, and a month of many topics.

Name parts to run only those: `python -m benchmarks.operations large workers month`.
"""

import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, date, datetime, timedelta
from functools import partial
from itertools import cycle, islice

from msgspec.structs import replace
from redis import Redis
from threadpoolctl import threadpool_limits

from benchmarks.corpora import as_articles, read_rows
from benchmarks.measure import cpu_seconds, print_table
from newsviews.demo.site import serve_site
from pipeline.records.article import Article, publication_order
from pipeline.records.topic import Collector, Topic
from pipeline.records.window import Window
from store import inbox
from store.agenda import STAGES, busy_topics, finish_crawl, load_agenda
from store.articles import count_articles
from store.codec import text
from store.connection import Store, open_store
from store.crawl_state import CollectorState, Reach, collector_key, save_state, topic_scope
from store.heartbeats import live_processes
from store.keys import LIVE, PUBLIC
from store.queues import drop_job
from store.settings import Settings
from store.topics import load_topic
from workers.analysing import analyse_topic, load_models
from workers.crawling import crawl
from workers.dispatch import dispatch
from workers.ingesting import ingest
from workers.processes import fork, stop
from workers.scheduler import tick
from workers.topics import add_topic, keep_topic, request_refresh
from workers.worker import work

NEW_ARTICLES = 100
BUSY_TOPICS, ARTICLES_A_TOPIC = 40, 100
MONTH_TOPICS, MONTH_DAYS, ARTICLES_A_DAY, KEPT = 200, 30, 2, "7d"
# The month is 6,000 analyses, so its articles are cut short.
BRIEF_CHARACTERS = 600

_EVER = Window(since=date(1990, 1, 1), include_undated=True)
_PAGE_CACHE = "page cache (a fixed size, shared by all topics)"
_STAND_IN = Collector("upload", "benchmark")


def large_topic(store: Store, articles: list[Article]) -> None:
    """Crawled from a site on loopback, so that the receipts and the page cache count too."""
    redis, empty = store.redis, _used_bytes(store.redis)
    with serve_site(articles[:-NEW_ARTICLES]) as site:
        feed = Collector("feed", site.feed_url, trusted=True)
        keep_topic(redis, topic := Topic(name="large", window=_EVER, collectors=(feed,)))
        build = _run_cost(store, topic)
        site.add(articles[-NEW_ARTICLES:])
        refresh = _run_cost(store, topic)
    costs = {
        "Collect and store": (build[0], refresh[0]),
        "Analyse and publish": (build[1], refresh[1]),
    }
    costs["Whole run"] = (sum(build), sum(refresh))
    stored = count_articles(redis, topic.name)
    print_table(
        f"Refreshing {stored:,} articles after {NEW_ARTICLES} new ones (CPU seconds, with Redis's)",
        ("Stage", "Build", "Refresh", "Share (target 0.1)"),
        [(stage, first, later, later / first) for stage, (first, later) in costs.items()],
    )
    sizes = Counter[str]()
    for key in map(text, redis.scan_iter(count=5000)):
        sizes[_part(key)] += redis.memory_usage(key, samples=0) or 0
    used = _used_bytes(redis) - empty
    rows = [(part, size) for part, size in sizes.most_common() if size > used / 100]
    rows += [("All", used), ("All but the page cache", used - sizes[_PAGE_CACHE])]
    print_table(
        "Redis memory (target 8 KB an article)",
        ("Part", "KB an article"),
        [(part, size / stored / 1000) for part, size in rows],
    )


def more_workers(store: Store, articles: list[Article]) -> None:
    rates = {}
    for count in (1, 2):
        store.redis.flushall()
        workers = [fork(partial(work, store.settings, "analyze")) for _ in range(count)]
        while len(live_processes(store.redis)) < count:
            time.sleep(0.05)
        names = [f"topic-{number}" for number in range(BUSY_TOPICS)]
        supply = cycle(articles)
        for name in names:
            add_topic(store.redis, Topic(name=name, window=_EVER, collectors=(_STAND_IN,)))
            _collect(store.redis, name, list(islice(supply, ARTICLES_A_TOPIC)), datetime.now(UTC))
        started = time.perf_counter()
        for name in names:
            dispatch(store.redis, name)
        while busy_topics(store.redis):
            time.sleep(0.05)
        rates[count] = BUSY_TOPICS / (time.perf_counter() - started)
        stop(workers)
    print_table(
        f"Analysing {BUSY_TOPICS} topics of {ARTICLES_A_TOPIC} articles",
        ("Workers", "Topics a second", "Times one worker (target 1.7)"),
        [(count, rate, rate / rates[1]) for count, rate in rates.items()],
    )


def month(store: Store, articles: list[Article]) -> None:
    """The scheduler, ingest and analysis are the real ones; the crawl is stood in for. The clock
    skips idle time but not working time, and all topics fall due at once on one worker."""
    redis, rows = store.redis, []
    supply = cycle(replace(each, text=each.text[:BRIEF_CHARACTERS]) for each in articles)
    for number in range(MONTH_TOPICS):
        topic = Topic(name=f"topic-{number}", window=Window(last=KEPT), collectors=(_STAND_IN,))
        add_topic(redis, replace(topic, schedule="0 6 * * *", retention=KEPT))
    first = (datetime.now(UTC) + timedelta(days=1)).replace(hour=6, minute=0, second=0)
    for day in range(MONTH_DAYS):
        due, started = first + timedelta(days=day), time.perf_counter()
        tick(redis, due)
        names = [name for name in busy_topics(redis) if load_agenda(redis, name).due]
        for name in names:
            now = due + timedelta(seconds=time.perf_counter() - started)
            today = [
                replace(each, published=f"{due:%F}") for each in islice(supply, ARTICLES_A_DAY)
            ]
            _collect(redis, name, today, now)
            topic, agenda = load_topic(redis, name), load_agenda(redis, name)
            analyse_topic(redis, store.settings, topic, agenda, now)
        late = time.perf_counter() - started
        stored = sum(count_articles(redis, name) for name in names)
        rows.append((day + 1, len(names), late, stored, _used_bytes(redis) / 1e6))
    print_table(
        f"{MONTH_TOPICS} daily topics for {MONTH_DAYS} simulated days, keeping {KEPT} of articles",
        ("Day", "Runs", "Last report, seconds after due", "Articles", "Redis MB"),
        rows[4::5],
    )
    print(f"\n{sum(row[1] for row in rows)} of {MONTH_TOPICS * MONTH_DAYS} runs were made.")


def _run_cost(store: Store, topic: Topic) -> tuple[float, float]:
    """Of collecting and of analysing. The site's own time is left out."""
    redis, name = store.redis, topic.name
    request_refresh(redis, name)

    def collect() -> None:
        crawler = fork(partial(crawl, redis, store.settings, topic, load_agenda(redis, name)))
        while crawler.is_alive():
            crawler.join(1)
            ingest(redis, name, datetime.now(UTC))
        ingest(redis, name, datetime.now(UTC))

    def analyse() -> None:
        analyse_topic(redis, store.settings, topic, load_agenda(redis, name), datetime.now(UTC))

    def cost(stage: partial[None]) -> float:
        before = _server_seconds(redis)
        return cpu_seconds(lambda: fork(stage).join()) - before + _server_seconds(redis)

    others = time.process_time()
    collecting = cost(partial(collect)) - (time.process_time() - others)
    return collecting, cost(partial(analyse))


def _collect(redis: Redis, name: str, articles: Sequence[Article], now: datetime) -> None:
    """Leaves what a crawl that found these articles would, once they have been stored."""
    scope = topic_scope(load_topic(redis, name))
    state = CollectorState(scope=scope, reach=Reach(), finished=True, covered=True)
    save_state(redis, name, collector_key(_STAND_IN), state)
    for article in articles:
        inbox.push(redis, name, article)
    ingest(redis, name, now)
    finish_crawl(redis, name, load_agenda(redis, name))
    for stage in STAGES:
        drop_job(redis, name, stage)


def _part(key: str) -> str:
    if key.startswith(PUBLIC):
        return "public keys"
    if key.startswith(LIVE + "cache"):
        return _PAGE_CACHE
    return key.split(":")[4] if ":topic:" in key else "other"


def _used_bytes(redis: Redis) -> int:
    memory = redis.info("memory")
    return int(memory["used_memory"] - memory["mem_not_counted_for_evict"])


def _server_seconds(redis: Redis) -> float:
    used = redis.info("cpu")
    return float(used["used_cpu_sys"] + used["used_cpu_user"])


@contextmanager
def _temporary_store() -> Iterator[Store]:
    with tempfile.TemporaryDirectory() as home, open_store(Settings(home=home)) as store:
        yield store


def main(chosen: Sequence[str] = ()) -> None:
    parts = {"large": large_topic, "workers": more_workers, "month": month}
    articles = sorted(as_articles(read_rows("scale/news-10k")), key=publication_order)
    # As the command line does.
    threadpool_limits(1, "blas")
    load_models()
    for name in chosen or parts:
        with _temporary_store() as store:
            parts[name](store, articles)


if __name__ == "__main__":
    main(sys.argv[1:])
