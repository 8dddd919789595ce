"""Telling the parts of a page that surround an article by their tags and names."""

import re
from enum import IntEnum
from functools import lru_cache

from selectolax.lexbor import LexborNode


class Furniture(IntEnum):
    NO = 0
    # Wrappers of the whole article carry these names too, as in "with-sidebar" or "ad-free".
    LIKELY = 1
    # Often longer than the article, so its size says nothing.
    CERTAIN = 2


_CERTAIN_TAGS = frozenset(("nav", "footer", "dialog", "figcaption", "button", "label"))
_LIKELY_TAGS = frozenset(("aside", "header", "figure", "form", "address", "menu"))
_INLINE_TAGS = frozenset(("a", "span", "em", "i", "b", "strong", "time", "cite"))
_CERTAIN_ROLES = ("navigation", "dialog", "alertdialog", "contentinfo", "search")
_CERTAIN_NAME = re.compile(
    r"\b(?:comments?|commentlist|disqus|replies|cookies?|consent|gdpr|onetrust|didomi)\b"
)
_LIKELY_NAME = re.compile(
    r"""\b(?: ads? | adv | advert\w* | sponsor\w* | promo\w* | banner | outbrain | taboola
        | side\ ?bar | rail | widget | footer | masthead | nav | navbar | navigation | menu
        | breadcrumbs? | pagination | pager | toolbar | tools | tags | search | skip
        | related\w* | recommend\w* | recirc\w* | popular | trending | teasers? | read\ ?more
        | more\ (?:stories|news|on|from) | most\ read | also
        | shar(?:e|ing)\w* | social | follow | likes? | print | rating
        | newsletter\w* | subscri\w+ | sign\ ?up | login | donat\w+ | cta
        | modal | popup | overlay | tooltip | rollover | hover\ ?card
        | sr\ only | screen\ reader | visually\ ?hidden
        | \w*caption | credits? | gallery | slideshow | carousel | video\ player
        | byline | authors? | bio | meta | date | timestamp | copyright | disclaimer | nocontent
    )\b""",
    re.VERBOSE,
)
# Publishing systems add a class for each of a post's subjects, and flags for what a page has.
_DESCRIBES_THE_POST = re.compile(
    r"(?<!\S)(?:tag|category|topic|section|has|with|no|is)[-_]\S+|comments?[-_](?:open|closed|enabled)"
)
_EMBEDDED_POST = re.compile(r"embed|tweet")
_WORD_BREAK = re.compile(r"[-_\s\d]+|(?<=[a-z])(?=[A-Z])")
_HIDDEN_STYLE = re.compile(r"display:\s*none|visibility:\s*hidden")


def furniture(element: LexborNode) -> Furniture:
    tag = element.tag
    if tag in _CERTAIN_TAGS:
        return Furniture.CERTAIN
    attributes = element.attributes
    if attributes.get("role") in _CERTAIN_ROLES:
        return Furniture.CERTAIN
    by_name = _by_name(attributes.get("class") or "", attributes.get("id") or "")
    if by_name:
        return by_name
    return Furniture.LIKELY if tag in _LIKELY_TAGS or _is_hidden(attributes) else Furniture.NO


def is_inside_sentence(element: LexborNode) -> bool:
    """As a name or a date may be, whatever its class."""
    if element.tag not in _INLINE_TAGS or _is_hidden(element.attributes):
        return False
    neighbours = (element.prev, element.next)
    return any(node and (node.text_content or "").strip() for node in neighbours)


def _is_hidden(attributes: dict[str, str | None]) -> bool:
    style = attributes.get("style")
    return "hidden" in attributes or bool(style and _HIDDEN_STYLE.search(style))


def furniture_word(element: LexborNode) -> str:
    """The word in the element's names that makes it likely to be furniture, if one does."""
    found = _LIKELY_NAME.search(_words(element.attrs.get("class") or "", element.id or ""))
    return found.group() if found else ""


@lru_cache(maxsize=20_000)
def _by_name(classes: str, identifier: str) -> Furniture:
    words = _words(classes, identifier)
    if _CERTAIN_NAME.search(words):
        return Furniture.CERTAIN
    if _LIKELY_NAME.search(words) and not _EMBEDDED_POST.search(words):
        return Furniture.LIKELY
    return Furniture.NO


def _words(classes: str, identifier: str) -> str:
    return _WORD_BREAK.sub(" ", _DESCRIBES_THE_POST.sub("", f"{classes} {identifier}")).lower()
