"""What a page says about itself: its title, outlet, author and own address."""

import html
import re
from pathlib import PurePosixPath
from urllib.parse import urlsplit

from selectolax.lexbor import LexborHTMLParser, LexborNode

from crawler.pages.markup import one_line
from crawler.pages.schema_org import Item, json_ld_items, named_items, names_of, text_of, types_of
from pipeline.urls import canonical_url, outlet, resolve_link

_ARTICLE_TYPE = re.compile(r"Article$|Posting$|^Report$")
_TITLE_SEPARATOR = re.compile(r"\s+(?:[-–—|·•»/]|::)\s+")
_SLUG_OR_NUMBER = re.compile(r"\d|\w[-_]\w")
# Anything longer is a sentence or a biography.
_MAX_NAME_LENGTH = 120
_MAX_TITLE_LENGTH = 500
_MAX_HEADINGS = 10
_MIN_LISTED_ARTICLES = 3
# A shorter heading that no title confirms names the site or its section.
_MIN_HEADLINE_WORDS = 4


class Metadata:
    """Make this before the tree is cut down to its text."""

    def __init__(self, tree: LexborHTMLParser, url: str) -> None:
        # The content of each meta tag, by its name in lower case.
        self.tags = _meta_tags(tree)
        tab = tree.css_first("title")
        self._tab_title = tab.text() if tab else ""
        self.items = _own_items(json_ld_items(tree), self.tags.get("og:title") or self._tab_title)
        self._named = named_items(self.items)
        # The first JSON-LD item that is an article of some kind.
        self.article: Item = next(filter(_is_article, self.items), {})
        self.url = _own_address(tree, url)
        self.site_name = self._site_name()
        domain = outlet(self.url) or ""
        names = (self.site_name or "", domain, domain.partition(".")[0])
        self._site_names = set(map(_letters, names))
        self.language = ((tree.root and tree.root.attrs.get("lang")) or "").lower()
        # The element that shows the title, if one does.
        self.headline, title = self._title(tree)
        self.title = title[:_MAX_TITLE_LENGTH]
        self.author = self._author(tree)

    @property
    def declares_article(self) -> bool:
        return bool(self.article) or "article:published_time" in self.tags

    def _site_name(self) -> str | None:
        name = self.tags.get("og:site_name") or names_of(self.article.get("publisher"), self._named)
        # Some sites put their handle on a social network here.
        return None if name.startswith("@") else _as_name(name)

    def _author(self, tree: LexborHTMLParser) -> str | None:
        stated = names_of(self.article.get("author"), self._named)
        for name in (stated, *map(self.tags.get, ("author", "article:author", "dc.creator"))):
            if author := _as_name(name):
                return author
        byline = tree.css_first('[rel="author"], [itemprop="author"] [itemprop="name"]')
        return _as_name(byline.text()) if byline else None

    def _title(self, tree: LexborHTMLParser) -> tuple[LexborNode | None, str]:
        """The headline that readers see, where the page's declared titles confirm it."""
        declared = [
            one_line(html.unescape(title))
            for title in (
                self.tags.get("og:title"),
                text_of(self.article, "headline"),
                self.tags.get("twitter:title"),
                self._tab_title,
            )
            if title and title.strip()
        ]
        declared = [self._without_site_name(t) for t in declared if not self._names_site(t)]
        shown = [
            (heading, text)
            for tag in ("h1", "h2", "h3")
            for heading in tree.tags(tag)[:_MAX_HEADINGS]
            if (text := one_line(heading.text())) and not self._names_site(text)
        ]
        for heading, text in shown:
            if any(_is_most_of(text, title) for title in declared):
                return heading, text
        # Titles for search engines and for sharing often differ from the headline.
        for heading, text in shown[:1]:
            if heading.tag == "h1" and (len(text.split()) >= _MIN_HEADLINE_WORDS or not declared):
                return heading, text
        return None, declared[0] if declared else ""

    def _without_site_name(self, title: str) -> str:
        separators = list(_TITLE_SEPARATOR.finditer(title))
        if separators and self._names_site(title[separators[-1].end() :]):
            return title[: separators[-1].start()]
        if separators and self._names_site(title[: separators[0].start()]):
            return title[separators[0].end() :]
        return title

    def _names_site(self, text: str) -> bool:
        return _letters(text) in self._site_names


def _is_article(item: Item) -> bool:
    return "@type" in item and any(map(_ARTICLE_TYPE.search, types_of(item)))


def _own_items(items: list[Item], title: str) -> list[Item]:
    """Without the other articles that a page lists."""
    articles = [item for item in items if _is_article(item)]
    headlines = [html.unescape(text_of(article, "headline", "name")) for article in articles]
    if len(set(headlines) - {""}) < _MIN_LISTED_ARTICLES:
        return items
    pairs = zip(articles, headlines, strict=True)
    others = {id(article) for article, headline in pairs if not _is_most_of(headline, title)}
    return [item for item in items if id(item) not in others]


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
    if not named.query and own.path.rstrip("/").startswith(named.path.rstrip("/") + "/"):
        return fetched
    # Where only the query differs, the path alone has to name one article.
    naming = PurePosixPath(named.path).stem if named.path == own.path else named.path
    return stated if _SLUG_OR_NUMBER.search(naming + named.query) else fetched


def _as_name(text: str | None) -> str | None:
    name = re.sub(r"(?i)^by\s+", "", one_line(text or ""))
    return name if 0 < len(name) <= _MAX_NAME_LENGTH and "://" not in name else None


def _is_most_of(heading: str, title: str) -> bool:
    heading, title = _letters(heading), _letters(title)
    return heading in title and 5 * len(heading) > 2 * len(title)


def _letters(text: str) -> str:
    return re.sub(r"^the\b|\W", "", text.casefold())
