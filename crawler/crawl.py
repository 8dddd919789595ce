"""What the spiders of one crawl of one topic share."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import partial

from redis import Redis
from scrapy.crawler import Crawler

from crawler.network.addresses import host_of
from crawler.network.download import Downloader
from crawler.network.fetcher import Fetcher
from crawler.network.limits import MEGABYTE
from crawler.network.pauses import Pauses
from crawler.network.resolver import GuardedResolver
from crawler.network.robots import Robots
from crawler.network.sharing import SharedCache
from crawler.network.web import Web
from pipeline.records.article import Article
from pipeline.records.topic import Topic, is_web_url
from store.crawl_state import announce_wait
from store.settings import Settings


class Crawl:
    def __init__(
        self,
        redis: Redis,
        settings: Settings,
        topic: Topic,
        wait_seconds: float,
        on_kept: Callable[[Sequence[Article]], None] = lambda articles: None,
    ) -> None:
        self.redis = redis
        self.settings = settings
        self.topic = topic
        self.now = datetime.now(UTC)
        self.on_kept = on_kept
        # What stopped a spider. Scrapy would only log it.
        self.failure: Exception | None = None
        allowed = allowed_hosts(self.settings, topic)
        self._resolver = GuardedResolver(allowed)
        cache_bytes = int(self.settings.page_cache_megabytes * MEGABYTE)
        self._cache = SharedCache(self.redis, allowed, cache_bytes)
        self._robots = Robots(self._cache)
        announce = partial(announce_wait, self.redis, topic.name)
        self._pauses = Pauses(self.redis, wait_seconds, self.settings.pause_scale, announce)

    def open_web(self, crawler: Crawler) -> Web:
        """The only way to a downloader, so that none runs without the guard."""
        self._resolver.install()
        downloader = Downloader(crawler, self._resolver, self.settings.user_agent)
        fetcher = Fetcher(downloader, self._pauses, self._robots, self.settings.fetch_seconds)
        return Web(fetcher, self._cache, self.topic.name, self.settings.step_seconds)


def allowed_hosts(settings: Settings, topic: Topic) -> frozenset[str]:
    """Each `host:port` that the operator typed, and that may therefore be private."""
    urls = [
        *(collector.target for collector in topic.collectors if collector.trusted),
        *(settings.default_feeds or ()),
        *(settings.gdelt_url, settings.bing_news_url, settings.google_news_url),
        *(settings.arxiv_url, settings.europepmc_url, settings.openalex_url),
    ]
    for host in settings.allowed_hosts:
        # With no port, the two usual ones.
        urls += [host] if "://" in host else [f"http://{host}", f"https://{host}"]
    return frozenset(host_of(url) for url in urls if is_web_url(url))
