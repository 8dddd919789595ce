"""What a page says about itself: its title, outlet, author and own address."""

import html
import re
from urllib.parse import urlsplit

from selectolax.lexbor import LexborHTMLParser

from crawler.pages.markup import one_line
from crawler.pages.schema_org import Item, json_ld_items, names_of, text_of, types_of
from pipeline.urls import canonical_url, outlet, resolve_link

_ARTICLE_TYPE = re.compile(r"Article$|Posting$|^Report$")
_TITLE_SEPARATOR = re.compile(r"\s+(?:[-–—|·•»/]|::)\s+")
# Anything longer is a sentence or a biography.
_MAX_NAME_LENGTH = 120
_MAX_TITLE_LENGTH = 500


class Metadata:
    """Make this before the tree is cut down to its text."""

    def __init__(self, tree: LexborHTMLParser, url: str) -> None:
        self.items = json_ld_items(tree)
        # The first JSON-LD item that is an article of some kind.
        self.article: Item = next(filter(_is_article, self.items), {})
        # The content of each meta tag, by its name in lower case.
        self.tags = _meta_tags(tree)
        self.url = _own_address(tree, url)
        self.site_name = self._site_name()
        self.title = self._title(tree)[:_MAX_TITLE_LENGTH]
        self.author = self._author(tree)

    @property
    def declares_article(self) -> bool:
        return bool(self.article) or "article:published_time" in self.tags

    def _site_name(self) -> str | None:
        name = self.tags.get("og:site_name") or names_of(self.article.get("publisher"), self.items)
        return _as_name(name)

    def _author(self, tree: LexborHTMLParser) -> str | None:
        stated = names_of(self.article.get("author"), self.items)
        for name in (stated, *map(self.tags.get, ("author", "article:author", "dc.creator"))):
            if author := _as_name(name):
                return author
        byline = tree.css_first('[rel="author"], [itemprop="author"] [itemprop="name"]')
        return _as_name(byline.text()) if byline else None

    def _title(self, tree: LexborHTMLParser) -> str:
        """The headline that readers see, where the page's declared titles confirm it."""
        tab = tree.css_first("title")
        declared = [
            one_line(html.unescape(title))
            for title in (
                self.tags.get("og:title"),
                text_of(self.article, "headline"),
                self.tags.get("twitter:title"),
                tab.text() if tab else None,
            )
            if title and title.strip()
        ]
        shown = [one_line(heading.text()) for heading in tree.tags("h1")[:5]]
        shown = [heading for heading in shown if heading and not self._names_site(heading)]
        confirmed = [
            heading
            for heading in shown
            if any(heading in title and 3 * len(heading) > len(title) for title in declared)
        ]
        if confirmed:
            return max(confirmed, key=len)
        titles = (self._without_site_name(title) for title in declared)
        return next((title for title in (*titles, *shown) if not self._names_site(title)), "")

    def _without_site_name(self, title: str) -> str:
        separators = list(_TITLE_SEPARATOR.finditer(title))
        if separators and self._names_site(title[separators[-1].end() :]):
            return title[: separators[-1].start()]
        if separators and self._names_site(title[: separators[0].start()]):
            return title[separators[0].end() :]
        return title

    def _names_site(self, text: str) -> bool:
        domain = outlet(self.url) or ""
        names = (self.site_name or "", domain, domain.partition(".")[0])
        return _letters(text) in map(_letters, names)


def _is_article(item: Item) -> bool:
    return "@type" in item and any(map(_ARTICLE_TYPE.search, types_of(item)))


def _meta_tags(tree: LexborHTMLParser) -> dict[str, str]:
    tags: dict[str, str] = {}
    for tag in tree.tags("meta"):
        attributes = tag.attributes
        if content := attributes.get("content"):
            for key in ("property", "name", "itemprop"):
                if name := attributes.get(key):
                    tags.setdefault(name.lower(), content)
    return tags


def _own_address(tree: LexborHTMLParser, url: str) -> str:
    """The page's canonical link, unless following it would merge different articles.

    A syndicated copy names another outlet's page, and a faulty template names the home page or
    the section from every article.
    """
    fetched = canonical_url(url)
    link = tree.css_first('link[rel="canonical" i]')
    stated = resolve_link(url, link.attrs.get("href")) if link else None
    if stated is None:
        return fetched
    stated = canonical_url(stated)
    if outlet(fetched) not in (None, outlet(stated)):
        return fetched
    own, named = urlsplit(fetched), urlsplit(stated)
    section = named.path.rstrip("/") + "/"
    is_above = own.path.startswith(section) and own.path != section
    has_slug_or_number = re.search(r"\d|[-_].*[-_]", named.path + named.query)
    return stated if has_slug_or_number and not (is_above and not named.query) else fetched


def _as_name(text: str | None) -> str | None:
    name = re.sub(r"(?i)^by\s+", "", one_line(text or ""))
    return name if 0 < len(name) <= _MAX_NAME_LENGTH and "://" not in name else None


def _letters(text: str) -> str:
    return re.sub(r"^the\b|\W", "", text.casefold())
