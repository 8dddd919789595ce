"""Reading views: their sentences, their spread, and what has changed."""

from datetime import datetime

from msgspec import Struct
from redis import Redis

from newsviews.exports.spread import (
    CHARTED_VIEWS,
    OutletTable,
    Volume,
    outlets_by_view,
    volume_by_view,
)
from pipeline.records.event import Change
from pipeline.records.history import timestamp
from pipeline.records.quote import Quote, cite
from pipeline.since import parse_since
from store.articles import load_some
from store.events import changes_since
from store.reports import Page, load_overview, page_sentences, page_views
from store.topics import load_topic

DEFAULT_SINCE = "7d"


class Spread(Struct, frozen=True):
    volume: Volume
    outlets: OutletTable


class Changes(Struct, frozen=True, kw_only=True):
    since: str
    items: list[Change]
    offset: int
    # Counting them all would mean looking up every view and story that they name.
    more: bool


def page_quotes(redis: Redis, name: str, view: str, offset: int, limit: int) -> Page[Quote]:
    spans = page_sentences(redis, name, view, offset, limit)
    articles = load_some(redis, name, {span.article for span in spans.items})
    quotes = [
        cite(articles[span.article], span.start, span.end, span.tone)
        for span in spans.items
        if span.article in articles
    ]
    return Page(quotes, spans.total, offset)


def load_spread(redis: Redis, name: str) -> Spread:
    overview = load_overview(redis, name)
    views = page_views(redis, name, 0, CHARTED_VIEWS).items
    return Spread(
        volume_by_view(overview.bins, overview.volume, views),
        outlets_by_view(overview.outlets, views),
    )


def page_changes(
    redis: Redis, name: str, since: str, now: datetime, offset: int, limit: int
) -> Changes:
    moment = parse_since(since, now, load_topic(redis, name).timezone)
    changes = changes_since(redis, name, moment, limit=offset + limit + 1)[offset:]
    return Changes(
        since=timestamp(moment), items=changes[:limit], offset=offset, more=len(changes) > limit
    )
