"""Runs all of a topic's collectors in this process."""

import logging

from scrapy.crawler import AsyncCrawlerProcess
from scrapy.settings import Settings as ScrapySettings
from scrapy.spiderloader import SpiderLoader
from scrapy.utils.misc import load_object

from crawler.catalogue import spider_name, topic_collectors
from crawler.crawl import Crawl
from pipeline.records.topic import Topic
from store.connection import connect
from store.crawl_state import collector_key, forget_collector, load_states
from store.settings import Settings

# The receipt says what went wrong, so Scrapy's log, statistics and exports would only be noise.
_SCRAPY_SETTINGS = ScrapySettings({"LOG_INSTALL_ROOT_HANDLER": False, "EXTENSIONS_BASE": {}})
_SCRAPY_SETTINGS.setmodule("crawler.settings")
_NOISY_LOGGERS = ("scrapy", "twisted", "py.warnings", "asyncio", "protego")

# Loaded on import, so that a worker pays for them once and not in each crawl that it forks.
_SPIDERS = SpiderLoader.from_settings(_SCRAPY_SETTINGS)
for _component in (
    *_SCRAPY_SETTINGS["DOWNLOADER_MIDDLEWARES_BASE"],
    _SCRAPY_SETTINGS["DOWNLOAD_HANDLERS_BASE"]["http"],
    "twisted.internet.asyncioreactor.AsyncioSelectorReactor",
    "crawler.pages.written_dates.read_written_date",
):
    load_object(_component)


def collect(settings: Settings, topic: Topic, *, wait_seconds: float) -> None:
    """Once a process, since Twisted's reactor cannot restart. It may be killed at any moment.

    A collector's failure goes into its receipt. A failure of Redis is raised.
    """
    assert settings.redis_url, "pass the settings of an open store"
    collectors = topic_collectors(settings, topic)
    with connect(settings.redis_url) as redis:
        for key in load_states(redis, topic.name).keys() - map(collector_key, collectors):
            forget_collector(redis, topic.name, key)
        crawl = Crawl(redis, settings, topic, wait_seconds)
        # Scrapy resets its loggers' levels here, and logs before it returns.
        logging.disable(logging.INFO)
        process = AsyncCrawlerProcess(_SCRAPY_SETTINGS)
        names = set(map(spider_name, collectors))
        for name in (*_NOISY_LOGGERS, *names):
            logging.getLogger(name).setLevel(logging.CRITICAL + 1)
        spiders = [process.crawl(_SPIDERS.load(name), crawl=crawl) for name in names]
        process.start(install_signal_handlers=False)
    if crawl.failure:
        raise crawl.failure
    for spider in spiders:
        spider.result()
