"""A page's title: the headline that readers see, where the page's declared titles confirm it."""

import html
import re
from collections.abc import Iterable, Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from crawler.pages.markup import one_line

_SEPARATOR = re.compile(r"\s+(?:[-–—|·•»/]|::)\s+")
_WORD = re.compile(r"\w+")
_MAX_TITLE_LENGTH = 500
_MAX_HEADINGS = 10
# A heading that is this much of a declared title is the headline; the rest names site and section.
_HEADLINE_SHARE = 0.4
# A shorter heading that nothing confirms names the site or its section.
_MIN_HEADLINE_WORDS = 4


def find_title(
    tree: LexborHTMLParser, declared: Iterable[str], site_names: Iterable[str]
) -> tuple[LexborNode | None, str]:
    """The element that shows the title, if one does, and the title."""
    site = {"", *map(_letters, site_names)}
    titles = [_tidy(html.unescape(title)) for title in dict.fromkeys(declared)]
    titles = [_without_site(title, site) for title in titles if _letters(title) not in site]
    declared_letters = set(map(_letters, titles))
    openings = {_letters(_SEPARATOR.split(title)[0]) for title in titles}
    first = confirmed = None
    for heading, text, letters in _headings(tree, site):
        first = first or (heading, text)
        if any(_fills(letters, title) for title in declared_letters):
            # A site's own name can be most of a title too, but it seldom comes first.
            if letters in openings:
                return heading, text
            confirmed = confirmed or (heading, text)
    if confirmed:
        return confirmed
    # Titles for search engines and for sharing often differ from the headline.
    if first and first[0].tag == "h1":
        is_likely = len(first[1].split()) >= _MIN_HEADLINE_WORDS or _letters(first[1]) in openings
        if is_likely or not titles or tree.css_first("article h1"):
            return first
    return None, titles[0] if titles else ""


def is_most_of(heading: str, title: str) -> bool:
    return _fills(_letters(heading), _letters(title))


def _fills(part: str, whole: str) -> bool:
    return part in whole and len(part) > _HEADLINE_SHARE * len(whole)


def _headings(tree: LexborHTMLParser, site: set[str]) -> Iterator[tuple[LexborNode, str, str]]:
    for tag in ("h1", "h2", "h3"):
        for heading in tree.tags(tag)[:_MAX_HEADINGS]:
            text = _tidy(heading.text())
            if (letters := _letters(text)) not in site:
                yield heading, text, letters


def _without_site(title: str, site: set[str]) -> str:
    separators = list(_SEPARATOR.finditer(title))
    if separators and _letters(title[separators[-1].end() :]) in site:
        return title[: separators[-1].start()]
    if separators and _letters(title[: separators[0].start()]) in site:
        return title[separators[0].end() :]
    return title


def _tidy(text: str) -> str:
    return one_line(text)[:_MAX_TITLE_LENGTH]


def _letters(text: str) -> str:
    return "".join(_WORD.findall(text.casefold().removeprefix("the ")))
