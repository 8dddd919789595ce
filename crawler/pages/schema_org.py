"""The schema.org items that a page declares, in JSON-LD or in microdata."""

import html
import json
from collections.abc import Iterator, Mapping
from typing import Any

from selectolax.lexbor import LexborHTMLParser, LexborNode

from crawler.pages.markup import element_text, one_line

# Property names are the page's to choose, and any value may be text, an item or a list of either.
Item = dict[str, Any]

# Microdata keeps a property's value in one of these, if not in the element's text.
_VALUE_ATTRIBUTES = ("content", "datetime", "value")
# A review's author's address is three levels down. Deeper properties would have their text read
# once for each level.
_MAX_MICRODATA_DEPTH = 3


def json_ld_items(tree: LexborHTMLParser) -> list[Item]:
    """Every item, nested ones too, outermost first. Broken scripts are passed over."""
    values: list[Any] = []
    for script in tree.css('script[type*="ld+json" i]'):
        source = script.text()
        start = min((at for at in map(source.find, ("{", "[{", "[\n", "[ ")) if at >= 0), default=0)
        try:
            # Sites put raw line breaks in strings, and comments or semicolons around the value.
            values.append(json.JSONDecoder(strict=False).raw_decode(source, start)[0])
        except (ValueError, RecursionError):
            continue
    for value in values:
        inside = value.values() if isinstance(value, dict) else value
        if isinstance(value, dict | list):
            values.extend(inner for inner in inside if isinstance(inner, dict | list))
    return [value for value in values if isinstance(value, dict)]


def microdata_item(scope: LexborNode, depth: int = 0) -> Item:
    """The item that an `itemscope` element holds, in the form that JSON-LD would give it."""
    item: Item = {"@type": scope.attrs.get("itemtype")}
    for element in _properties(scope) if depth < _MAX_MICRODATA_DEPTH else ():
        attributes = element.attributes
        if "itemscope" in attributes:
            value: object = microdata_item(element, depth + 1)
        else:
            stated = (attributes.get(name) for name in _VALUE_ATTRIBUTES)
            value = html.escape(next(filter(None, stated), None) or element_text(element))
        for name in (attributes["itemprop"] or "").split():
            item.setdefault(name, value)
    return item


def types_of(item: Item) -> list[str]:
    """Bare names, such as NewsArticle."""
    names = (name for name in _as_list(item.get("@type")) if isinstance(name, str))
    return [name.rpartition("/")[2].rpartition(":")[2] for name in names]


def text_of(item: object, *names: str) -> str:
    """The first of these properties that holds text or a number, as it is written."""
    for name in names if isinstance(item, dict) else ():
        for value in _as_list(item.get(name)):  # type: ignore[attr-defined]
            plain = value.get("@value") if isinstance(value, dict) else value
            if isinstance(plain, str | int | float) and str(plain).strip():
                # JSON can spell half of a character, which no encoder would take.
                return str(plain).encode(errors="replace").decode()
    return ""


def named_items(items: list[Item]) -> dict[str, Item]:
    """By the id that other items use to point to them."""
    return {text_of(item, "@id"): item for item in items if "@id" in item and "name" in item}


def names_of(value: object, named: Mapping[str, Item]) -> str:
    """The people or organisations in a property."""
    names = []
    for party in _as_list(value):
        if isinstance(party, dict) and "name" not in party:
            party = named.get(text_of(party, "@id"), party)
        name = text_of(party if isinstance(party, dict) else {"name": party}, "name")
        names.append(one_line(html.unescape(name)))
    return ", ".join(dict.fromkeys(name for name in names if name and "://" not in name))


def _as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _properties(scope: LexborNode) -> Iterator[LexborNode]:
    waiting = list(scope.iter())[::-1]
    while waiting:
        element = waiting.pop()
        if not element.is_element_node:
            continue
        if "itemprop" in element.attrs:
            yield element
        if "itemscope" not in element.attrs:
            waiting.extend(list(element.iter())[::-1])
