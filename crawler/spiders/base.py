"""What every spider does around its own `collect`."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from typing import Any

import msgspec
from redis import RedisError
from scrapy import Spider
from scrapy.exceptions import CloseSpider

from crawler.catalogue import check_collectors, spider_name, topic_collectors
from crawler.collection import Collection
from crawler.conclusion import conclude
from crawler.crawl import Crawl
from crawler.spider_arguments import topic_from_arguments
from pipeline.errors import NewsviewsError
from pipeline.records.article import Article
from store.agenda import DEFAULT_WAIT_SECONDS
from store.connection import open_store
from store.crawl_state import collector_name
from store.settings import read_settings


class CollectorSpider(Spider):
    """Runs those of a topic's collectors that are of its kind."""

    def __init__(self, crawl: Crawl | None = None, **arguments: str) -> None:
        """`newsviews` passes the crawl. `scrapy crawl` passes its `-a` arguments."""
        super().__init__()
        self._crawl = crawl
        self._arguments = arguments

    async def collect(self, run: Collection) -> None:
        """Offers leads and notes gaps. Sets `run.state.covered` once the window is reached."""
        raise NotImplementedError

    async def start(self) -> AsyncIterator[Any]:
        if self._crawl is None:
            async for item in self._start_from_command_line():
                yield item
            return
        try:
            await self._run_collectors(self._crawl)
        except Exception as error:
            self._crawl.failure = self._crawl.failure or error

    async def _start_from_command_line(self) -> AsyncIterator[Any]:
        """Kept articles are also yielded as items, for Scrapy's `-o`."""
        kept: list[Article] = []
        try:
            with open_store(read_settings()) as store:
                topic = topic_from_arguments(store.redis, self.name, self._arguments)
                for notice in check_collectors(topic):
                    self.logger.warning("%s", notice)
                crawl = Crawl(store.redis, store.settings, topic, DEFAULT_WAIT_SECONDS, kept.extend)
                runs = await self._run_collectors(crawl)
        except NewsviewsError as error:
            self.logger.error("%s", error)
            raise CloseSpider("failed", error=True) from error
        for article in kept:
            yield msgspec.to_builtins(article)
        for run in runs:
            for problem in filter(None, [run.state.error, *(gap.reason for gap in run.state.gaps)]):
                self.logger.warning("%s: %s", collector_name(run.collector), problem)
        if not any(run.state.covered for run in runs):
            raise CloseSpider("window_not_covered", error=True)

    async def _run_collectors(self, crawl: Crawl) -> Sequence[Collection]:
        web = crawl.open_web(self.crawler)
        collectors = topic_collectors(crawl.settings, crawl.topic)
        runs = [
            Collection(crawl, web, each) for each in collectors if spider_name(each) == self.name
        ]
        await asyncio.gather(*map(self._run, runs))
        return runs

    async def _run(self, run: Collection) -> None:
        run.save_state()
        failure = None
        try:
            await self.collect(run)
        except RedisError:
            raise
        except Exception as error:  # One collector's failure never stops another.
            self.logger.debug("%s failed", collector_name(run.collector), exc_info=True)
            failure = error
        await conclude(run, failure)
