"""Polling a feed: its entries as leads, and how far back the polls so far reach."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from crawler.collection import Collection
from crawler.network.errors import UNREADABLE
from crawler.pages.feeds import Entry, Feed, parse_feed
from crawler.reach import BEGINNING, INSTANT, missing, moment_of, within
from pipeline.records.article import Article
from pipeline.urls import article_id, canonical_url, content_id, outlet, public_url
from store.crawl_state import Span
from store.outcomes import Lead

# Of a feed that links to older entries. At the usual ten to fifty each, a few months' worth.
MAX_FEED_PAGES = 50
# What a listing calls the full text is, below this, a paywall's teaser or a "read more".
FEWEST_WORDS = 20
# Some feeds put the whole article where the summary belongs. No summary is this long.
_WHOLE_SUMMARY_CHARACTERS = 1000
# An old entry is pinned, and says nothing about the days since, if the silence after it lasts
# over a week and this many times as long as all the later entries, of which there are enough.
_PINNED_SILENCE = timedelta(days=7)
_PINNED_TIMES = 10
_FEWEST_LATER_ENTRIES = 5


async def read_feed(run: Collection, url: str) -> Feed:
    return await run.web.listing(
        url, lambda reply: parse_feed(reply.body, reply.url, encoding=reply.encoding)
    )


async def collect_feed(run: Collection, url: str) -> list[Span]:
    """Returns the parts of the window that this and earlier polls have seen."""
    feed_key, visited = content_id(url), {url}
    seen = run.state.reach.spans.get(feed_key, [])
    leads: list[Lead] = []
    feed = await read_feed(run, url)
    while True:
        leads += (page := entry_leads(feed.entries, url))
        run.offer(page)
        if not any(lead.published for lead in leads):
            # Only their pages can tell how old the entries are.
            await run.drain()
        moments = listed_moments(run, (lead.key for lead in leads))
        # An entry above a list that runs from new to old is its newest, or is pinned.
        if len(set(rest := moments[1:])) > 2 and rest == sorted(rest, reverse=True):
            moments = [max(moments), *rest]
        seen = within(run.window, [*seen, reach_of(run, moments)])
        older = feed.next_url
        if not older or older in visited or len(visited) >= MAX_FEED_PAGES:
            break
        if not missing(run.window, seen):
            break
        visited.add(older)
        try:
            feed = await read_feed(run, older)
        except UNREADABLE as error:
            run.note_gap(f"its older entries at {public_url(older)} were not read: {error}")
            break
    run.state.reach.spans[feed_key] = seen
    run.state.covered |= bool(seen)
    return seen


def entry_leads(entries: list[Entry], feed_url: str) -> list[Lead]:
    """GUIDs are ignored, since feeds repeat them and change them. The link is the identity,
    unless there is none or different entries share it: then each entry is its own article."""
    by_link = defaultdict(list)
    for entry in entries:
        by_link[entry.url and article_id(entry.url)].append(entry)
    leads = []
    for link, group in by_link.items():
        titles = {entry.title for entry in group}
        texts = {entry.content_html or entry.summary_html for entry in group}
        if link and (len(texts) == 1 or (len(titles) == 1 and any(titles))):
            leads.append(_page_lead(link, group[0]))
        else:
            leads += (_own_lead(entry, feed_url) for entry in group)
    return leads


def _page_lead(key: str, entry: Entry) -> Lead:
    article = _as_article(entry, key, _whole_text(entry), entry.url or "")
    return Lead(
        key=key,
        url=entry.url,
        title=entry.title,
        published=article.published,
        date_origin=article.date_origin,
        updated=entry.updated or "",
        article=article if article.text else None,
    )


def _whole_text(entry: Entry) -> str:
    """Empty where the feed gives only a part."""
    if entry.content_html:
        return text if len((text := entry.text).split()) >= FEWEST_WORDS else ""
    if len(entry.summary_html) < _WHOLE_SUMMARY_CHARACTERS:
        return ""
    return text if len(text := entry.summary) >= _WHOLE_SUMMARY_CHARACTERS else ""


def _own_lead(entry: Entry, feed_url: str) -> Lead:
    text, home = entry.text or entry.summary, entry.url or feed_url
    article = _as_article(entry, content_id(home, text or entry.title), text, home)
    return Lead(
        key=article.id, url=entry.url, has_page=False, published=article.published, article=article
    )


def _as_article(entry: Entry, identifier: str, text: str, home: str) -> Article:
    # The time of the last edit only serves where the page gives no date.
    published = entry.published or entry.updated
    return Article(
        id=identifier,
        text=text,
        title=entry.title,
        url=entry.url and canonical_url(entry.url),
        source=outlet(home),
        published=published,
        date_origin=published and ("feed" if entry.published else "feed-updated"),
        author=entry.author,
    )


def listed_moments(run: Collection, keys: Iterable[str]) -> list[datetime]:
    """When each of these leads was published, where that is known."""
    dates = (run.ledger.findings[key].published for key in keys)
    return [min(moment_of(date, run.topic.timezone), run.now) for date in dates if date]


def reach_of(run: Collection, moments: list[datetime]) -> Span:
    """From the start of the day of the oldest entry that is not pinned, until now."""
    zone = ZoneInfo(run.topic.timezone)
    oldest = _oldest_unpinned(sorted(moments)) if moments else run.now
    day = max(oldest, BEGINNING).astimezone(zone).date()
    return Span(datetime.combine(day, time.min, zone).astimezone(UTC), run.now + INSTANT)


def _oldest_unpinned(moments: list[datetime]) -> datetime:
    """`moments` are in order. Pinned entries are few beside the others."""
    most_pinned = min(len(moments) - _FEWEST_LATER_ENTRIES, len(moments) // 4)
    for count in range(most_pinned, 0, -1):
        silence, later = moments[count] - moments[count - 1], moments[-1] - moments[count]
        if silence > max(_PINNED_SILENCE, _PINNED_TIMES * later):
            return moments[count]
    return moments[0]
