"""What a fetched page points to: other pages of its site, its feeds, and its WordPress API."""

import re
from urllib.parse import urldefrag, urlsplit

from scrapy.linkextractors import IGNORED_EXTENSIONS

from crawler.pages.markup import parse_html
from pipeline.urls import outlet, resolve_link
from store.page_cache import Reply

_FEED_TYPES = {
    *("application/rss+xml", "application/atom+xml", "application/rdf+xml"),
    *("application/feed+json", "application/json"),
}
_WORDPRESS_RELATION = "https://api.w.org/"
_WORDPRESS_HEADER = re.compile(rf'<([^>]+)>\s*;\s*rel="?{re.escape(_WORDPRESS_RELATION)}')
# WordPress announces its API and its readers' comments just as it does its feeds.
_NOT_A_NEWS_FEED = re.compile(r"/wp-json/|[?&]rest_route=|/comments/feed|[?&]feed=comments")
_NOT_PAGES = tuple(f".{extension}" for extension in (*IGNORED_EXTENSIONS, "xml", "json"))


def is_same_site(url: str, home: str) -> bool:
    """The same domain or one below it, such as news.example.org for www.example.org."""
    # The usual case, which a sitemap has 50,000 of.
    if url.split("/", 3)[2] == home.split("/", 3)[2]:
        return True
    return f".{outlet(url)}".endswith(f".{outlet(home)}") and _port(url) == _port(home)


def page_links(reply: Reply) -> list[str]:
    """In the page's order, once each."""
    tree = parse_html(reply.body, reply.encoding)
    stated_base = tree.css_first("base[href]")
    base = resolve_link(reply.url, stated_base.attrs.get("href") if stated_base else None)
    anchors = tree.css('a[href]:not([rel~="nofollow"])')
    targets = (resolve_link(base or reply.url, anchor.attrs.get("href")) for anchor in anchors)
    return [
        url
        for url in dict.fromkeys(urldefrag(target).url for target in targets if target)
        if is_same_site(url, reply.url) and not urlsplit(url).path.lower().endswith(_NOT_PAGES)
    ]


def announced_feeds(reply: Reply) -> list[str]:
    links = parse_html(reply.body, reply.encoding).css('link[rel~="alternate" i][type]')
    urls = (
        resolve_link(reply.url, link.attrs.get("href"))
        for link in links
        if (link.attrs.get("type") or "").partition(";")[0].strip().lower() in _FEED_TYPES
    )
    return [url for url in dict.fromkeys(urls) if url and not _NOT_A_NEWS_FEED.search(url)]


def wordpress_root(reply: Reply) -> str | None:
    if header := _WORDPRESS_HEADER.search(reply.headers.get("link", "")):
        return resolve_link(reply.url, header[1])
    link = parse_html(reply.body, reply.encoding).css_first(f'link[rel="{_WORDPRESS_RELATION}"]')
    return resolve_link(reply.url, link.attrs.get("href")) if link else None


def _port(url: str) -> int | None:
    port = urlsplit(url).port
    return None if port in (80, 443) else port
