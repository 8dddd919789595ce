"""RSS, Atom and JSON Feed as one list of entries."""

import io
import json
import re
import sys
from typing import Any

import feedparser
from msgspec import Struct

from crawler.pages.dates import parse_published
from crawler.pages.markup import html_text, one_line
from crawler.pages.schema_org import names_of, text_of
from pipeline.errors import InputError
from pipeline.records.topic import is_web_url
from pipeline.urls import resolve_link

_CHARACTER_REFERENCE = re.compile(rb"&#(?:[xX]([\da-fA-F]{4,99})|(\d{5,99}));?")
_HALF_CHARACTERS = range(0xD800, 0xE000)
# Feeds declare entities for single characters. A long one, used often, would fill the memory.
_LONG_ENTITY = re.compile(rb'<!ENTITY\s+\w+\s+"[^"]{100,}"\s*>')
_OPENS_AS_JSON = re.compile(rb"(?:\xef\xbb\xbf)?\s*\{")


class Entry(Struct, frozen=True, kw_only=True):
    """`url` is not sure to be present, or to differ between entries."""

    url: str | None = None
    title: str = ""
    published: str | None = None
    # When it was last edited, which some feeds give in place of a date of publication.
    updated: str | None = None
    author: str | None = None
    # The outlet that an aggregator credits, and its home page.
    source: str | None = None
    source_url: str | None = None
    # Kept as HTML, since most entries' text is never needed.
    summary_html: str = ""
    content_html: str = ""

    @property
    def summary(self) -> str:
        return html_text(self.summary_html)

    @property
    def text(self) -> str:
        """The entry's own full text. Empty where the feed gives only a summary."""
        return html_text(self.content_html)


class Feed(Struct, frozen=True, kw_only=True):
    entries: list[Entry] = []
    # The page of older entries.
    next_url: str | None = None


def parse_feed(body: bytes, url: str, *, encoding: str | None = None) -> Feed:
    """Raises InputError for what is no feed, such as an error page sent with status 200."""
    if _OPENS_AS_JSON.match(body):
        return _json_feed(body, url)
    headers = {"content-type": f"application/xml; charset={encoding}"} if encoding else {}
    # A stream, because feedparser would take bytes for the name of a file and open it.
    stream = io.BytesIO(_CHARACTER_REFERENCE.sub(_possible_character, _LONG_ENTITY.sub(b"", body)))
    try:
        parsed = feedparser.parse(
            stream, response_headers=headers, sanitize_html=False, resolve_relative_uris=False
        )
    except (ValueError, LookupError, AssertionError) as error:
        raise InputError(f"the feed is broken beyond repair: {error!r}") from error
    if not parsed.entries and not parsed.get("version"):
        raise InputError("not an RSS, Atom or JSON feed")
    is_rss = parsed.get("version", "").startswith("rss")
    older = (link.get("href") for link in parsed.feed.get("links", ()) if link.get("rel") == "next")
    return Feed(
        entries=[_xml_entry(entry, url, is_rss) for entry in parsed.entries],
        next_url=resolve_link(url, next(older, None)),
    )


def _possible_character(reference: re.Match[bytes]) -> bytes:
    """Feeds spell emoji as two halves, on which feedparser fails and loses every entry."""
    code = int(reference[1], 16) if reference[1] else int(reference[2])
    return b"" if code in _HALF_CHARACTERS or code > sys.maxunicode else reference[0]


def _xml_entry(entry: Any, feed_url: str, is_rss: bool) -> Entry:
    # feedparser files the dc:date of RSS under "updated", but it is the date of publication.
    dates = ("published", "created", "updated") if is_rss else ("published", "created")
    contents = [_as_html(content) for content in entry.get("content", ())]
    source = entry.get("source", {})
    # feedparser offers any GUID as the link, even one that is no address.
    link = entry.get("link") if entry.get("link") != entry.get("id") else None
    stated = [
        other.get("href") for other in entry.get("links", ()) if other.get("rel") == "alternate"
    ]
    guid_link = entry.get("link") if is_web_url(entry.get("link", "")) else None
    links = (entry.get("feedburner_origlink"), link, *stated, guid_link)
    return Entry(
        url=next(filter(None, (resolve_link(feed_url, link) for link in links)), None),
        title=_title(entry),
        published=next(filter(None, (_xml_date(entry, name) for name in dates)), None),
        updated=_xml_date(entry, "updated"),
        author=one_line(entry.get("author_detail", {}).get("name") or entry.get("author", ""))
        or None,
        source=source.get("title") or entry.get("news_source") or None,
        source_url=resolve_link(feed_url, source.get("href")),
        summary_html=entry.get("summary", ""),
        content_html=max(contents, key=len, default=""),
    )


def _xml_date(entry: Any, name: str) -> str | None:
    # Asked for a missing "updated", feedparser warns and answers with "published".
    if not dict.__contains__(entry, name):
        return None
    return parse_published(entry[name])


def _title(element: Any) -> str:
    detail = element.get("title_detail")
    return one_line(html_text(_as_html(detail))) if detail else ""


def _as_html(content: Any) -> str:
    value: str = content.get("value", "")
    return _plain_as_html(value) if content.get("type") == "text/plain" else value


def _plain_as_html(text: str) -> str:
    return re.sub(r"\n\s*\n", "<p>", text.replace("<", "&lt;"))


def _json_feed(body: bytes, url: str) -> Feed:
    try:
        feed = json.loads(body.decode("utf-8-sig", "replace"), strict=False)
    except (ValueError, RecursionError) as error:
        raise InputError(f"not a valid JSON feed: {error}") from error
    if not isinstance(feed.get("items"), list):
        raise InputError("not a JSON feed: it has no items")
    return Feed(
        entries=[_json_entry(item, url) for item in feed["items"] if isinstance(item, dict)],
        next_url=resolve_link(url, text_of(feed, "next_url")),
    )


def _json_entry(item: dict[str, Any], feed_url: str) -> Entry:
    guid = text_of(item, "id")
    link = text_of(item, "url", "external_url") or (guid if is_web_url(guid) else None)
    return Entry(
        url=resolve_link(feed_url, link),
        title=one_line(text_of(item, "title")),
        published=parse_published(text_of(item, "date_published")),
        updated=parse_published(text_of(item, "date_modified")),
        author=names_of(item.get("authors") or item.get("author"), {}) or None,
        summary_html=_plain_as_html(text_of(item, "summary")),
        content_html=text_of(item, "content_html") or _plain_as_html(text_of(item, "content_text")),
    )
