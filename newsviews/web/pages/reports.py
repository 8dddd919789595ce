"""A topic's report, what is new in it, its articles, its feed and its downloads."""

from contextlib import suppress
from datetime import UTC, datetime

from fastapi import APIRouter, Request, Response

from newsviews.exports import FormatName
from newsviews.web.operations.articles import load_passage, page_headlines
from newsviews.web.operations.downloads import download
from newsviews.web.operations.topics import find_overview, show_topic
from newsviews.web.operations.views import DEFAULT_SINCE, load_spread, page_changes
from newsviews.web.parameters import Client, Now, Offset
from newsviews.web.rendering import TEMPLATES, render_page
from pipeline.errors import NotFoundError
from pipeline.records.history import timestamp
from store.events import changes_since
from store.reports import load_view_card, page_views
from store.topics import load_topic

router = APIRouter(prefix="/topics/{name}")

_VIEWS_PER_PAGE = 10
_CHANGES_BESIDE_VIEWS = 5
_CHANGES_PER_PAGE = 20
_ARTICLES_PER_PAGE = 50
_FEED_ENTRIES = 20
_EPOCH = datetime.fromtimestamp(0, UTC)
# Without it, Excel reads UTF-8 as a local code page. Programs use the API, which has none.
_BYTE_ORDER_MARK = "\ufeff"


@router.get("")
def report(
    request: Request, redis: Client, name: str, now: Now, offset: Offset = 0, hidden: bool = False
) -> Response:
    topic = show_topic(redis, name, now)
    overview = find_overview(redis, name)
    if overview is None or not overview.report.totals.articles:
        return render_page(request, "no_report.html", topic=topic, overview=overview)
    return render_page(
        request,
        "report.html",
        topic=topic,
        overview=overview,
        hidden=hidden,
        page=page_views(redis, name, offset, _VIEWS_PER_PAGE, hidden=hidden),
        size=_VIEWS_PER_PAGE,
        spread=load_spread(redis, name),
        since=DEFAULT_SINCE,
        changes=page_changes(redis, name, DEFAULT_SINCE, now, 0, _CHANGES_BESIDE_VIEWS),
    )


@router.get("/changes")
def changes(
    request: Request,
    redis: Client,
    name: str,
    now: Now,
    since: str = DEFAULT_SINCE,
    offset: Offset = 0,
) -> Response:
    return render_page(
        request,
        "changes.html",
        topic=show_topic(redis, name, now),
        since=since,
        changes=page_changes(redis, name, since or DEFAULT_SINCE, now, offset, _CHANGES_PER_PAGE),
        size=_CHANGES_PER_PAGE,
    )


@router.get("/articles")
def articles(request: Request, redis: Client, name: str, now: Now, offset: Offset = 0) -> Response:
    return render_page(
        request,
        "articles.html",
        topic=show_topic(redis, name, now),
        page=page_headlines(redis, name, offset, _ARTICLES_PER_PAGE),
        size=_ARTICLES_PER_PAGE,
    )


@router.get("/quote")
def quote(
    request: Request,
    redis: Client,
    name: str,
    article: str,
    start: int = 0,
    end: int = 0,
    view: str | None = None,
) -> Response:
    passage = load_passage(redis, name, article, start, end)
    card = None
    # The link outlives the view that it was made for.
    with suppress(NotFoundError):
        card = load_view_card(redis, name, view) if view else None
    return render_page(request, "quote.html", name=name, passage=passage, view=card)


@router.get("/export")
def export(redis: Client, name: str, format: FormatName) -> Response:
    return download(redis, name, format, _BYTE_ORDER_MARK if format.endswith("csv") else "")


@router.get("/feed.atom")
def feed(request: Request, redis: Client, name: str) -> Response:
    topic = load_topic(redis, name)
    site = request.app.state.store.settings.web_url or str(request.base_url)
    entries = []
    # A reader may subscribe before the first report.
    with suppress(NotFoundError):
        entries = changes_since(redis, name, _EPOCH, _FEED_ENTRIES, ["new"], ["view"])
    document = TEMPLATES.get_template("feed.xml").render(
        topic=topic.name,
        home=f"{site.rstrip('/')}/topics/{name}",
        entries=entries,
        updated=max((entry.time for entry in entries), default=timestamp(_EPOCH)),
    )
    return Response(document, media_type="application/atom+xml; charset=utf-8")
