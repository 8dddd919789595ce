"""Every page and API read, for a topic of 100 articles and one of 10,000."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from urllib.parse import urlencode

import msgspec

from benchmarks.corpora import as_articles, read_rows
from benchmarks.measure import print_table
from newsviews.exports import FORMATS
from newsviews.exports.figures import remembered_svg
from newsviews.web.server import create_server, listen
from pipeline.records.cluster import Cluster
from pipeline.records.topic import Collector, Topic
from store.articles import load_some
from store.connection import Store, open_store
from store.reports import load_report, page_themes, page_views
from store.settings import Settings
from workers.run import run_now
from workers.topics import keep_topic

SIZES = (100, 10_000)
NAME = "news"
_REPEATS = 25
# Reads that pages and the API both have, under /topics/NAME and /api/topics/NAME.
_SHARED_READS = (
    *("", "/changes?since=2000-01-01", "/articles", "/quote?{quote}", "/views/{view}"),
    *("/themes", "/stories", "/search?words={word}", "/clusters/{theme}", "/clusters/{story}"),
)
_PAGE_READS = ("/edit", "/remove", "/feed.atom", "/views/{view}/merge")
_API_READS = (
    *("/report", "/views", "/views/{view}/sentences", "/volume", "/outlets", "/feedback"),
    *("/clusters/{theme}/articles", "/clusters/{theme}/thumbnails", "/clusters/{story}/thumbnails"),
)
READS = (
    *("/", "/health", "/metrics", "/preview?query={word}"),
    *(f"/topics/{NAME}{read}" for read in (*_SHARED_READS, *_PAGE_READS)),
    *("/api/topics", "/api/health", "/api/preview?query={word}"),
    *(f"/api/topics/{NAME}{read}" for read in (*_SHARED_READS, *_API_READS)),
)
# Thumbnails are remembered once drawn, so these are also timed with none remembered. Drawing is
# then nearly all of the time, so the stories compared have as many articles to draw.
_DRAWING_READS = [
    read.replace("{story}", "{pair}")
    for read in READS
    if read.endswith("/thumbnails") or read.startswith(f"/topics/{NAME}/clusters")
]


class Reader:
    """Asks for the leading view, theme and story, which are the largest, and a story of two."""

    def __init__(self, store: Store, connection: HTTPConnection) -> None:
        self._connection = connection
        view = page_views(store.redis, NAME).items[0]
        theme = page_themes(store.redis, NAME).items[0]
        stories = load_report(store.redis, NAME).stories
        quote = view.quotes[0]
        self._parts = {
            "view": view.id,
            "theme": theme.id,
            "story": stories[0].id,
            "pair": _usual_pair(store, stories),
            "word": "president",
            "quote": urlencode({"article": quote.article, "start": quote.start, "end": quote.end}),
        }

    def read(self, path: str) -> tuple[float, int]:
        """The milliseconds that it took, and the bytes that came."""
        started = time.perf_counter()
        self._connection.request("GET", path.format(**self._parts))
        reply = self._connection.getresponse()
        size = len(reply.read())
        if reply.status != 200:
            raise RuntimeError(f"{path} answered {reply.status}")
        return 1000 * (time.perf_counter() - started), size


def _usual_pair(store: Store, stories: list[Cluster]) -> str:
    """Of the stories of two articles, the one of median length."""

    def length(story: Cluster) -> int:
        return sum(len(one.text) for one in load_some(store.redis, NAME, story.articles).values())

    pairs = sorted((story for story in stories if story.size == 2), key=length)
    return pairs[len(pairs) // 2].id


def build_topic(store: Store, size: int) -> None:
    """Through the real workers, as `newsviews run --file` does."""
    path = Path(store.settings.home, "articles.jsonl")
    articles = as_articles(read_rows("scale/news-10k")[:size])
    path.write_bytes(msgspec.json.Encoder().encode_lines(articles))
    keep_topic(store.redis, Topic(name=NAME, collectors=(Collector("file", str(path), True),)))
    run_now(store, NAME)


@contextmanager
def reader_of(store: Store) -> Iterator[Reader]:
    server = create_server(store, "127.0.0.1")
    # The other topic's slowest export must not outlast this connection.
    server.config.timeout_keep_alive = 3600
    with listen("127.0.0.1", 0) as listener:
        connection = HTTPConnection(*listener.getsockname())
        thread = Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            with closing(connection):
                yield Reader(store, connection)
        finally:
            server.should_exit = True
            thread.join()


def compare_reads(small: Reader, large: Reader) -> None:
    def row(path: str, note: str = "") -> tuple[str, str, str, float]:
        times = []
        for _ in range(_REPEATS):
            if note:
                remembered_svg.cache_clear()
            # In turn, so that a busy moment slows both alike.
            times.append((small.read(path)[0], large.read(path)[0]))
        at_small, at_large = map(min, zip(*times, strict=True))
        return path + note, f"{at_small:.1f}", f"{at_large:.1f}", at_large / at_small

    rows = [row(path) for path in READS]
    rows += [row(path, " (first read)") for path in _DRAWING_READS]
    header = ("Read", *(f"ms at {size:,}" for size in SIZES), "Ratio (target: 2 or less)")
    print_table("Pages and API reads", header, sorted(rows, key=lambda one: -one[-1]))


def compare_exports(small: Reader, large: Reader) -> None:
    """An export holds the whole report, so its time may grow with the articles."""
    rows = []
    for format in FORMATS:
        costs = [one.read(f"/api/topics/{NAME}/export?format={format}") for one in (small, large)]
        rows.append([format, *(f"{ms:,.0f} ms, {size / 1000:,.0f} KB" for ms, size in costs)])
    print_table("Exports", ("Format", *(f"At {size:,}" for size in SIZES)), rows)


def main() -> None:
    with ExitStack() as stack:
        homes = [stack.enter_context(TemporaryDirectory()) for _ in SIZES]
        stores = [stack.enter_context(open_store(Settings(home=home))) for home in homes]
        for store, size in zip(stores, SIZES, strict=True):
            build_topic(store, size)
        readers = [stack.enter_context(reader_of(store)) for store in stores]
        compare_reads(*readers)
        compare_exports(*readers)


if __name__ == "__main__":
    main()
