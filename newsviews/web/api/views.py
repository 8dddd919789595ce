"""A topic's report, its views and articles, and readers' feedback on them."""

from typing import Annotated, cast

from fastapi import Response
from msgspec import Raw

from newsviews.exports import FormatName
from newsviews.exports.spread import OutletTable, Volume
from newsviews.web.api.routing import JsonRouter, body_of
from newsviews.web.operations.articles import Passage, load_passage, page_headlines
from newsviews.web.operations.downloads import download
from newsviews.web.operations.views import (
    DEFAULT_SINCE,
    Changes,
    load_spread,
    page_changes,
    page_quotes,
)
from newsviews.web.parameters import Client, Limit, Now, Offset
from pipeline.records.feedback import Action, Entry
from pipeline.records.quote import Quote
from pipeline.records.report import ListedArticle, Report
from pipeline.records.view import View
from store.feedback import list_feedback
from store.reports import Page, load_report_json, load_view_card, page_views
from store.topics import load_topic
from workers.feedback import give_feedback, undo_feedback

api = JsonRouter("Views")


@api.json("GET", "/topics/{name}/report")
def report(redis: Client, name: str) -> Report:
    """The top 50 views and 100 stories with totals, and no `articles` or `sentences`."""
    return cast(Report, Raw(load_report_json(redis, name)))


@api.get("/topics/{name}/export", operation_id="export", response_class=Response)
def export(redis: Client, name: str, format: FormatName = "json") -> Response:
    """The whole report, as a file."""
    return download(redis, name, format)


@api.json("GET", "/topics/{name}/views")
def views(
    redis: Client, name: str, hidden: bool = False, offset: Offset = 0, limit: Limit = 20
) -> Page[View]:
    """In rank order, without `sentences`."""
    return page_views(redis, name, offset, limit, hidden=hidden)


@api.json("GET", "/topics/{name}/views/{view}")
def view(redis: Client, name: str, view: str) -> View:
    """The id of a view that was merged away gives the view that took it."""
    return load_view_card(redis, name, view)


@api.json("GET", "/topics/{name}/views/{view}/sentences")
def sentences(
    redis: Client, name: str, view: str, offset: Offset = 0, limit: Limit = 20
) -> Page[Quote]:
    return page_quotes(redis, name, view, offset, limit)


@api.json("GET", "/topics/{name}/volume")
def volume(redis: Client, name: str) -> Volume:
    return load_spread(redis, name).volume


@api.json("GET", "/topics/{name}/outlets")
def outlets(redis: Client, name: str) -> OutletTable:
    return load_spread(redis, name).outlets


@api.json("GET", "/topics/{name}/changes")
def changes(
    redis: Client,
    name: str,
    now: Now,
    since: str = DEFAULT_SINCE,
    offset: Offset = 0,
    limit: Limit = 20,
) -> Changes:
    """`since` is a time such as friday, 12h or 2024-03-01."""
    return page_changes(redis, name, since, now, offset, limit)


@api.json("GET", "/topics/{name}/articles")
def articles(
    redis: Client, name: str, offset: Offset = 0, limit: Limit = 50
) -> Page[ListedArticle]:
    return page_headlines(redis, name, offset, limit)


@api.json("GET", "/topics/{name}/quote")
def quote(redis: Client, name: str, article: str, start: int = 0, end: int = 0) -> Passage:
    """A span in its context. With no span, the article's text."""
    return load_passage(redis, name, article, start, end)


@api.json("GET", "/topics/{name}/feedback")
def feedback(
    redis: Client, name: str, view: str | None = None, offset: Offset = 0, limit: Limit = 50
) -> Page[Entry]:
    """Newest first."""
    entries = list_feedback(redis, load_topic(redis, name).name, view)
    return Page(entries[offset : offset + limit], len(entries), offset)


@api.json("POST", "/topics/{name}/feedback", takes=Action, status=201)
def give(redis: Client, name: str, action: Annotated[Action, body_of(Action)], now: Now) -> Entry:
    """Vote on, rename, merge, hide or pin a view. It takes effect at once."""
    return give_feedback(redis, name, action, now)


@api.json("DELETE", "/topics/{name}/feedback/{entry}")
def undo(redis: Client, name: str, entry: str) -> Entry:
    return undo_feedback(redis, name, entry)
