"""What a page says about itself: its title, outlet, author and own address."""

import html
import re
from pathlib import PurePosixPath
from urllib.parse import urlsplit

from selectolax.lexbor import LexborHTMLParser

from crawler.pages.markup import one_line
from crawler.pages.schema_org import Item, json_ld_items, named_items, names_of, text_of, types_of
from crawler.pages.title import find_title, is_most_of
from pipeline.urls import canonical_url, outlet, resolve_link

_ARTICLE_TYPE = re.compile(r"Article$|Posting$|^Report$")
_SLUG_OR_NUMBER = re.compile(r"\d|\w[-_]\w")
# Anything longer is a sentence or a biography.
_MAX_NAME_LENGTH = 120
_MIN_LISTED_ARTICLES = 3


class Metadata:
    """Make this before the tree is cut down to its text."""

    def __init__(self, tree: LexborHTMLParser, url: str) -> None:
        # The content of each meta tag, by its name in lower case.
        self.tags = _meta_tags(tree)
        tab = tree.css_first("title")
        tab_title, shared_title = tab.text() if tab else "", self.tags.get("og:title", "")
        self.items = _own_items(json_ld_items(tree), shared_title or tab_title)
        self._named = named_items(self.items)
        # The first JSON-LD item that is an article of some kind.
        self.article: Item = next(filter(_is_article, self.items), {})
        self.url = _own_address(tree, url)
        self.site_name = self._site_name()
        self.language = (tree.root.attrs.get("lang") or "").lower() if tree.root else ""
        domain = outlet(self.url) or ""
        headline = text_of(self.article, "headline")
        self.headline, self.title = find_title(
            tree,
            declared=(shared_title, headline, self.tags.get("twitter:title", ""), tab_title),
            site_names=(self.site_name or "", domain, domain.partition(".")[0]),
        )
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


def _is_article(item: Item) -> bool:
    return "@type" in item and any(map(_ARTICLE_TYPE.search, types_of(item)))


def _own_items(items: list[Item], title: str) -> list[Item]:
    """Without the other articles that a page lists."""
    articles = [item for item in items if _is_article(item)]
    headlines = [html.unescape(text_of(article, "headline", "name")) for article in articles]
    if len(set(headlines) - {""}) < _MIN_LISTED_ARTICLES:
        return items
    pairs = zip(articles, headlines, strict=True)
    others = {id(article) for article, headline in pairs if not is_most_of(headline, title)}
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
