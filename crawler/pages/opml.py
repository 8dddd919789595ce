"""OPML, the list of feeds that feed readers export."""

import html
import re

from crawler.pages.markup import decode_page
from pipeline.errors import InputError
from pipeline.records.topic import is_web_url

# Patterns, because exports often leave & unescaped, which no XML parser forgives.
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_FEED_URL = re.compile(r"""\sxmlUrl\s*=\s*(?:"([^"<]*)"|'([^'<]*)')""", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{1,9};")


def parse_opml(body: bytes) -> list[str]:
    """The feeds' URLs, once each."""
    text = _COMMENT.sub("", decode_page(body))
    if "<opml" not in text.lower():
        raise InputError("not an OPML file")
    written = ("".join(quoted).strip() for quoted in _FEED_URL.findall(text))
    urls = (_ENTITY.sub(lambda entity: html.unescape(entity[0]), url) for url in written)
    return list(dict.fromkeys(filter(is_web_url, urls)))
