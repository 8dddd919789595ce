"""WordPress's REST API: the one search by word and date that publishers offer."""

from datetime import timedelta
from functools import partial
from urllib.parse import urlencode

import msgspec
from msgspec import Struct

from crawler.collection import Collection
from crawler.listings.feeds import FEWEST_WORDS
from crawler.network.errors import require_success
from crawler.network.fetcher import Manners
from crawler.pages.dates import parse_published
from crawler.pages.markup import html_text, one_line
from crawler.search.paging import Results, decode_json, read_pages
from crawler.search.sweep import Archive, Hits, Sweep, all_of
from crawler.search.translation import Dialect, translate
from pipeline.query import parse_query
from pipeline.records.article import Article
from pipeline.urls import article_id, canonical_url, outlet
from store.crawl_state import Span
from store.outcomes import Lead

# It matches any part of a word, so word* needs no mark.
_DIALECT = Dialect(or_=None, wildcard="")
_ARCHIVE = Archive(delay=timedelta(days=1), page_size=100)
# Its date filters go by the site's own clock.
_ZONE_MARGIN = timedelta(hours=14)


class _Html(Struct):
    rendered: str = ""


class _Post(Struct):
    link: str
    date_gmt: str | None = None
    title: _Html = msgspec.field(default_factory=_Html)
    content: _Html = msgspec.field(default_factory=_Html)


async def search_wordpress(run: Collection, root: str) -> list[Span]:
    """The spans searched. Raises FetchError or InputError where the API is closed."""
    searches = (
        translate(parse_query(run.topic.query), _DIALECT).searches if run.topic.query else [""]
    )
    sweep = Sweep(run, _ARCHIVE, run.window)
    await sweep.search_with(all_of(searches, partial(_search, run, root)))
    return sweep.done


async def _search(run: Collection, root: str, text: str, span: Span, finest: bool) -> Hits:
    async def fetch(cursor: str | None) -> Results:
        page = int(cursor or 1)
        parameters = {
            "search": text,
            "after": f"{span.start - _ZONE_MARGIN:%Y-%m-%dT%H:%M:%S}",
            "before": f"{span.end + _ZONE_MARGIN:%Y-%m-%dT%H:%M:%S}",
            "per_page": _ARCHIVE.page_size,
            "page": page,
        }
        # The root is /wp-json/ or, without pretty links, /?rest_route=/.
        url = f"{root.rstrip('/')}/wp/v2/posts{'&' if '?' in root else '?'}{urlencode(parameters)}"
        reply = await run.web.fetcher.fetch(url, Manners())
        if b"rest_post_invalid_page_number" in reply.body[:200]:
            return Results(0, [], None)
        posts = decode_json(require_success(reply).body, list[_Post])
        stated = reply.headers.get("x-wp-total", "")
        # Where a proxy drops the header, a full page suggests another.
        guess = (page - 1) * _ARCHIVE.page_size + len(posts) + (len(posts) == _ARCHIVE.page_size)
        return Results(
            int(stated) if stated.isdecimal() else guess, list(map(_lead, posts)), str(page + 1)
        )

    return await read_pages(run, fetch, finest=finest)


def _lead(post: _Post) -> Lead:
    published = parse_published(f"{post.date_gmt}Z") if post.date_gmt else None
    article = Article(
        id=article_id(post.link),
        text=html_text(post.content.rendered),
        title=one_line(html_text(post.title.rendered)),
        url=canonical_url(post.link),
        source=outlet(post.link),
        published=published,
        date_origin=published and "wordpress",
    )
    # Otherwise it is behind a paywall or is built by a plugin, and its page decides.
    whole = len(article.text.split()) >= FEWEST_WORDS
    return Lead(
        key=article.id,
        url=post.link,
        has_page=not whole,
        published=published,
        date_origin="wordpress",
        article=article if whole else None,
    )
