"""The sources that can be named, and what must hold before a topic's collectors run."""

from pathlib import Path

from msgspec import Struct

from crawler.search.translation import Dialect, translate
from pipeline.errors import InputError
from pipeline.query import parse_query
from pipeline.records.topic import Collector, Topic
from store.crawl_state import DEFAULT_COLLECTORS, collector_name
from store.settings import Settings


class Source(Struct, frozen=True):
    description: str
    # Terms that the operator must see before it is used.
    notice: str | None = None
    needs_query: bool = True


SOURCES = {
    "gdelt": Source("World news since 2017, from the GDELT Project"),
    "major-feeds": Source("The latest from a few major public news feeds", needs_query=False),
    "bing-news": Source(
        "Bing News, for the last month; personal use only",
        "Microsoft allows Bing News results only for personal, non-commercial use in a feed "
        "reader; anything else needs its written permission",
    ),
    "google-news": Source(
        "Google News headlines, traced to their publishers; personal use only",
        "Google allows Google News results only for personal, non-commercial use in a feed "
        "reader, and its robots.txt disallows them to crawlers",
    ),
    "arxiv": Source("Abstracts of preprints on arXiv"),
    "europepmc": Source("Abstracts in the life sciences, from Europe PMC"),
    "openalex": Source("Abstracts in every field, from OpenAlex"),
}

MAJOR_FEEDS = (
    "https://feeds.bbci.co.uk/news/world/rss.xml",
    "https://feeds.bbci.co.uk/news/business/rss.xml",
    "https://www.theguardian.com/world/rss",
    "https://feeds.npr.org/1001/rss.xml",
    "https://www.aljazeera.com/xml/rss/all.xml",
    "https://rss.dw.com/rdf/rss-en-all",
    "https://www.france24.com/en/rss",
    "https://www.pbs.org/newshour/feeds/rss/headlines",
)


def check_collectors(topic: Topic) -> list[str]:
    """Raises InputError for one that cannot run. Returns the terms of use to show."""
    notices = []
    for collector in topic.collectors or DEFAULT_COLLECTORS:
        if collector.kind == "source":
            notices.append(_checked_source(collector.target, topic).notice)
        elif collector.kind in ("file", "opml", "urls") and not Path(collector.target).exists():
            # Without its folder, since web pages show this too.
            raise InputError(f"{collector_name(collector)}: no such file")
    return [notice for notice in notices if notice]


def major_feeds(settings: Settings) -> tuple[str, ...]:
    return MAJOR_FEEDS if settings.default_feeds is None else settings.default_feeds


def topic_collectors(settings: Settings, topic: Topic) -> list[Collector]:
    """Those named, once each, or else the defaults."""
    if topic.collectors:
        return list({(each.kind, each.target): each for each in topic.collectors}.values())
    has_feeds = bool(major_feeds(settings))
    return [each for each in DEFAULT_COLLECTORS if has_feeds or each.target != "major-feeds"]


def spider_name(collector: Collector) -> str:
    return collector.target if collector.kind == "source" else collector.kind


def _checked_source(name: str, topic: Topic) -> Source:
    if name not in SOURCES:
        raise InputError(f"{name!r} is not a source: choose from {', '.join(SOURCES)}")
    if SOURCES[name].needs_query:
        if not topic.query.strip():
            raise InputError(f"{name} needs a query: give one, or name a feed, site, page or file")
        # Refuses a query that only excludes.
        translate(parse_query(topic.query), Dialect())
    return SOURCES[name]
