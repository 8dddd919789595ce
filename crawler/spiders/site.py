"""A publisher's site: its WordPress search, feeds and sitemaps, or failing those its links."""

from contextlib import suppress

from crawler.collection import Collection
from crawler.judging import Verdict
from crawler.links import page_links, wordpress_root
from crawler.listings.discovery import site_feeds
from crawler.listings.feeds import collect_feed, listed_moments, reach_of
from crawler.listings.link_walk import MAX_DEPTH, MAX_NEW_PAGES, LinkWalk
from crawler.listings.sitemap_format import SitemapEntry
from crawler.listings.sitemaps import is_after_window, is_before_window, read_sitemaps
from crawler.listings.wordpress import search_wordpress
from crawler.network.errors import UNREADABLE, BlockedError, FetchError, LastingError
from crawler.reach import missing, within
from crawler.spiders.base import CollectorSpider
from pipeline.urls import article_id, public_url
from store.crawl_state import Span
from store.outcomes import Lead
from store.page_cache import Reply

# Two months of daily sitemaps.
MAX_SITEMAPS = 60
# An index and its news sitemap, for kinds of post that the WordPress search leaves out.
_SITEMAPS_AFTER_SEARCH = 2
# Of entries not seen before, in one run. An ordinary sitemap has no titles, so each is a fetch.
MAX_NEW_SITEMAP_PAGES = 2000
_NOTED_ON_EACH_SIDE = 500


class SiteSpider(CollectorSpider):
    name = "site"

    async def collect(self, run: Collection) -> None:
        front_page, refusal = await _front_page(run)
        searched = await _search(run, front_page)
        seen = searched + await _poll_feeds(run, front_page)
        # After a search, the pages of ordinary sitemaps would add nothing but load.
        seen += await _follow_sitemaps(run, front_page, news_only=bool(searched))
        await run.drain()
        if not seen and all(
            run.ledger.findings[key].outcome == "not_article" for key in run.listed
        ):
            await _follow_links(run, front_page)
            if not run.listed:
                raise refusal or FetchError("it has no feed, no sitemap and no link to follow")
        earlier = run.state.reach.spans.get("site", [])
        listed = reach_of(run, listed_moments(run, run.listed))
        seen = within(run.window, [*earlier, *seen, listed])
        run.state.reach.spans["site"] = seen
        run.state.covered = bool(seen)
        for hole in missing(run.window, seen):
            run.note_gap("the site lists no articles as old as these days", hole)


async def _front_page(run: Collection) -> tuple[Reply, FetchError | None]:
    """A blank one where the site keeps crawlers off it: it may still have feeds and sitemaps."""
    try:
        return await run.web.poll(run.collector.target), None
    except (BlockedError, LastingError) as error:
        return Reply(url=run.collector.target, status=200, headers={}, body=b""), error


async def _search(run: Collection, front_page: Reply) -> list[Span]:
    # Many sites announce the API and keep it closed.
    with suppress(*UNREADABLE):
        if root := wordpress_root(front_page):
            return await search_wordpress(run, root)
    return []


async def _poll_feeds(run: Collection, front_page: Reply) -> list[Span]:
    seen = []
    for url in await site_feeds(run, front_page):
        try:
            polled = await collect_feed(run, url)
            # An empty feed says nothing about the site.
            seen += polled if run.listed else []
        except UNREADABLE as error:
            run.note_gap(f"its feed {public_url(url)} was not read: {error}")
    return seen


async def _follow_sitemaps(run: Collection, front_page: Reply, *, news_only: bool) -> list[Span]:
    sitemaps = await read_sitemaps(
        run, front_page.url, _SITEMAPS_AFTER_SEARCH if news_only else MAX_SITEMAPS
    )
    entries = [each for each in sitemaps.entries if each.published or not news_only]
    for problem in [] if news_only else sitemaps.problems:
        run.note_gap(problem)
    # The sooner after the window's start a page was last edited, the likelier it is inside.
    entries.sort(key=lambda each: each.published or each.modified or "undated")
    older, later, possible = [], [], []
    for entry in entries:
        if is_before_window(entry, run.window):
            older.append(entry)
        elif is_after_window(entry, run.window):
            later.append(entry)
        else:
            possible.append(_lead(entry))

    new = [lead for lead in possible if lead.key not in run.ledger.findings]
    run.offer([lead for lead in possible if lead.key in run.ledger.findings])
    run.offer(new[:MAX_NEW_SITEMAP_PAGES])
    if (left := len(new) - MAX_NEW_SITEMAP_PAGES) > 0:
        run.note_gap(f"capped: {left} pages in its sitemaps are left for the next run")
    # The nearest of the rest are noted, so that the receipt and `why` can speak of them.
    nearest = older[-_NOTED_ON_EACH_SIDE:] + later[:_NOTED_ON_EACH_SIDE]
    noted = [lead for lead in map(_lead, nearest) if lead.key not in run.listed]
    reason = "its sitemap or its address dates it outside the window"
    run.record([Verdict(lead, "out_of_window", reason) for lead in noted])
    return [run.window] if older or sitemaps.has_older else []


async def _follow_links(run: Collection, front_page: Reply) -> None:
    walk = LinkWalk(run, front_page.url)
    await walk.start_from(page_links(front_page))
    if run.listed:
        run.state.notes.append(f"it lists no articles, so links were followed {MAX_DEPTH} deep")
    if walk.capped:
        run.note_gap(f"capped: links were followed to {MAX_NEW_PAGES} new pages only")


def _lead(entry: SitemapEntry) -> Lead:
    return Lead(
        key=article_id(entry.url), url=entry.url, published=entry.published, date_origin="sitemap"
    )
