import multiprocessing
import time
from datetime import UTC, date, datetime
from functools import partial

import pytest
from msgspec.structs import replace

from crawler.collect import collect
from pipeline.records.article import Article
from pipeline.records.report import ListedArticle
from pipeline.records.topic import Collector, Topic
from pipeline.records.window import Window
from store.codec import unpack
from store.coverage import load_coverage
from store.inbox import oldest_entries
from store.topics import save_topic
from tests.crawler.stand_in import StandIn

MARCH = Window(since=date(2024, 3, 1), until=date(2024, 3, 10))
COUNTS = (
    *("blocked", "failed", "not_article", "undated", "out_of_window"),
    *("off_topic", "pending", "folded", "analysed"),
)

# Each crawl needs a process of its own. Forked from one that has Scrapy loaded, it starts at once.
_PROCESSES = multiprocessing.get_context("forkserver")
_PROCESSES.set_forkserver_preload(["crawler.collect", "pytest"])


class Crawler:
    """Runs real crawls, and reads back what they left in the inbox and the receipt."""

    def __init__(self, redis, settings):
        self.redis = redis
        self.settings = replace(settings, pause_scale=0.001)
        self.processes = []

    def configure(self, **changes):
        self.settings = replace(self.settings, **changes)

    def topic(self, kind, target, *, trusted=True, **fields):
        usual = {"name": "ferry", "query": "ferry", "window": MARCH}
        return Topic(collectors=(Collector(kind, str(target), trusted),), **usual | fields)

    def start(self, topic, wait_seconds=30):
        save_topic(self.redis, topic)
        work = partial(collect, self.settings, topic, wait_seconds=wait_seconds)
        self.processes.append(process := _PROCESSES.Process(target=work))
        process.start()
        return process

    def run(self, topic, wait_seconds=30):
        """The first collector's receipt."""
        process = self.start(topic, wait_seconds)
        process.join()
        assert process.exitcode == 0
        return self.coverage(topic).collectors[0]

    def inbox(self, topic):
        entries = oldest_entries(self.redis, topic.name, 100_000)
        return [unpack(entry.packed_article, Article) for entry in entries]

    def titles(self, topic):
        return sorted(article.title for article in self.inbox(topic))

    def coverage(self, topic):
        """As if everything in the inbox had been analysed."""
        listed = {
            each.id: ListedArticle(
                id=each.id,
                title=each.title,
                url=each.url,
                source=each.source,
                published=each.published,
                tone="neutral",
                copy_of=None,
            )
            for each in self.inbox(topic)
        }
        coverage = load_coverage(self.redis, topic, list(listed.values()), datetime.now(UTC))
        for receipt in coverage.collectors:
            assert receipt.found == sum(counts(receipt).values())
        return coverage


def counts(receipt):
    return {name: getattr(receipt, name) for name in COUNTS if getattr(receipt, name)}


def titles(stories):
    return sorted(story.title for story in stories)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture
def crawler(redis, settings):
    yield (crawler := Crawler(redis, settings))
    for process in crawler.processes:
        process.kill()
        process.join()


@pytest.fixture
def site():
    yield (server := StandIn())
    server.close()


@pytest.fixture
def other_site():
    yield (server := StandIn())
    server.close()
