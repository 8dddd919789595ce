"""Real pages from loopback to the Redis inbox, beside Scrapy with trafilatura.

Each crawl is a fresh process. Redis's CPU time counts; that of the web server does not.
"""

import sys
import tempfile
from collections.abc import AsyncIterator, Iterator
from pathlib import Path
from threading import Thread
from typing import Any, NamedTuple

from redis import Redis

from benchmarks.corpora import read_rows
from benchmarks.measure import command_cost, print_table
from newsviews.demo.site import Site
from store.embedded import embedded_server
from store.inbox import count_waiting

# Each page is served at so many addresses, so that start-up weighs as in a real backfill.
ROUNDS = 4
TOPIC = "pages"
CRAWLERS = ("Scrapy with trafilatura", "newsviews")


class RealPages(Site):
    def __init__(self, pages: list[str]) -> None:
        super().__init__("")
        self.pages = {f"/page/{number}": page for number, page in enumerate(pages)}

    def page(self, path: str) -> tuple[str, str] | None:
        if path in self.pages:
            return "text/html; charset=utf-8", self.pages[path]
        listed = {"/all.xml": list(self.pages), "/one.xml": list(self.pages)[:1]}.get(path)
        items = "".join(f"<item><link>{self.url}{each}</link></item>" for each in listed or ())
        feed = f'<rss version="2.0"><channel>{items}</channel></rss>'
        return ("application/xml", feed) if listed else None


class Run(NamedTuple):
    cpu_seconds: float
    wall_seconds: float
    peak_megabytes: float
    pages_fetched: int
    in_inbox: int


def crawl_with_newsviews(feed_url: str, redis_url: str) -> None:
    from crawler.collect import collect
    from pipeline.records.topic import Collector, Topic
    from pipeline.records.window import Window
    from store.settings import Settings

    topic = Topic(
        name=TOPIC,
        window=Window(last="5000w", include_undated=True),
        collectors=(Collector("feed", feed_url, trusted=True),),
    )
    collect(Settings(redis_url=redis_url), topic, wait_seconds=0)


def crawl_with_peer(feed_url: str, redis_url: str) -> None:
    import feedparser
    import trafilatura
    from scrapy import Request, Spider
    from scrapy.crawler import AsyncCrawlerProcess

    from store.inbox import inbox_key

    redis = Redis.from_url(redis_url)

    class Peer(Spider):
        name = "peer"

        async def start(self) -> AsyncIterator[Request]:
            yield Request(feed_url)

        def parse(self, response: Any, **kwargs: Any) -> Iterator[Request]:
            for entry in feedparser.parse(response.body).entries:
                yield Request(entry.link, self.store)

        def store(self, response: Any) -> None:
            found = trafilatura.extract(
                response.text, response.url, output_format="json", with_metadata=True
            )
            if found:
                redis.xadd(inbox_key(TOPIC), {"article": found})

    consoles = {"TELNETCONSOLE_ENABLED": False, "REMOTE_CONTROL_ENABLED": False}
    process = AsyncCrawlerProcess({"LOG_LEVEL": "CRITICAL", "HTTPPROXY_ENABLED": False, **consoles})
    process.crawl(Peer)
    process.start()


def measure(crawler: str, site: Site, feed: str, redis_url: str, *, fresh: bool = True) -> Run:
    with Redis.from_url(redis_url) as redis:
        if fresh:
            redis.flushall()
        site.requests.clear()
        before = _server_seconds(redis)
        cost = command_cost(
            [sys.executable, "-m", __spec__.name, crawler, site.url + feed, redis_url]
        )
        return Run(
            cost.cpu_seconds + _server_seconds(redis) - before,
            cost.wall_seconds,
            cost.peak_megabytes,
            sum(path.startswith("/page/") for path in site.requests),
            count_waiting(redis, TOPIC),
        )


def main() -> None:
    pages = [row["html"] for name in ("bodies", "dates") for row in read_rows(f"pages/{name}")]
    with (
        tempfile.TemporaryDirectory() as folder,
        embedded_server(Path(folder)) as redis_url,
        RealPages(pages * ROUNDS) as site,
    ):
        Thread(target=site.serve_forever, daemon=True).start()
        start_ups = [measure(name, site, "/one.xml", redis_url) for name in CRAWLERS]
        runs = [measure(name, site, "/all.xml", redis_url) for name in CRAWLERS]
        refresh = measure("newsviews", site, "/all.xml", redis_url, fresh=False)
        site.shutdown()

    rates = [run.pages_fetched / run.cpu_seconds for run in runs]
    warm = [
        (run.pages_fetched - 1) / (run.cpu_seconds - start_up.cpu_seconds)
        for run, start_up in zip(runs, start_ups, strict=True)
    ]
    print_table(
        f"Crawling {len(pages)} real pages, each at {ROUNDS} addresses",
        ("", "pages a CPU-second", "without start-up", "articles", "wall seconds", "peak MB"),
        [
            *(
                (
                    name,
                    round(rate),
                    round(steady),
                    run.in_inbox,
                    run.wall_seconds,
                    round(run.peak_megabytes),
                )
                for name, rate, steady, run in zip(CRAWLERS, rates, warm, runs, strict=True)
            ),
            ("ratio (target 3)", rates[1] / rates[0], warm[1] / warm[0], "", "", ""),
        ],
    )
    print_table(
        "A refresh with nothing new",
        ("article pages fetched (target 0)", "new in the inbox", "CPU seconds with start-up"),
        [(refresh.pages_fetched, refresh.in_inbox - runs[1].in_inbox, refresh.cpu_seconds)],
    )


def _server_seconds(redis: Redis) -> float:
    used = redis.info("cpu")
    return float(used["used_cpu_sys"] + used["used_cpu_user"])


if __name__ == "__main__":
    if sys.argv[1:]:
        crawl = crawl_with_newsviews if sys.argv[1] == "newsviews" else crawl_with_peer
        crawl(*sys.argv[2:])
    else:
        main()
