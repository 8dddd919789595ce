"""A page's title: the headline that readers see, where the page's declared titles confirm it."""

import html
import re
from collections.abc import Iterable

from selectolax.lexbor import LexborHTMLParser, LexborNode

from crawler.pages.markup import one_line

_SEPARATOR = re.compile(r"\s+(?:[-–—|·•»/]|::)\s+")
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
    titles = [_tidy(html.unescape(title)) for title in declared]
    titles = [_without_site(title, site) for title in titles if _letters(title) not in site]
    shown = [
        (heading, text)
        for tag in ("h1", "h2", "h3")
        for heading in tree.tags(tag)[:_MAX_HEADINGS]
        if _letters(text := _tidy(heading.text())) not in site
    ]
    openings = {_letters(_SEPARATOR.split(title)[0]) for title in titles}
    confirmed = [(node, text) for node, text in shown if any(is_most_of(text, t) for t in titles)]
    if confirmed:
        # A site's own name can be most of a title too, but it seldom comes first.
        return max(confirmed, key=lambda pair: _letters(pair[1]) in openings)
    # Titles for search engines and for sharing often differ from the headline.
    for heading, text in shown[:1]:
        is_likely = len(text.split()) >= _MIN_HEADLINE_WORDS or _letters(text) in openings
        if heading.tag == "h1" and (is_likely or not titles or tree.css_first("article h1")):
            return heading, text
    return None, titles[0] if titles else ""


def is_most_of(heading: str, title: str) -> bool:
    heading, title = _letters(heading), _letters(title)
    return heading in title and len(heading) > _HEADLINE_SHARE * len(title)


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
    return re.sub(r"^the\b|\W", "", text.casefold())
