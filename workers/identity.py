"""Whether an arriving article is new, known, or another text under a known id."""

import hashlib
from collections.abc import Mapping

from msgspec.structs import replace

from pipeline.records.article import Article
from pipeline.urls import article_id
from store.articles import VARIANT_MARK, first_id


def is_page(article: Article) -> bool:
    """A page's new text replaces its old one in reports. Rows that share an id are all kept."""
    return article.url is not None and first_id(article.id) == article_id(article.url)


def variant_id(article: Article) -> str:
    """From the text, so that a second delivery lands on the first."""
    return article.id + VARIANT_MARK + _digest(article.text)


def place(arrival: Article, stored: Mapping[str, Article]) -> Article:
    """The article as it should be stored. `stored` holds its id and variant id, if known."""
    variant, first = stored.get(variant_id(arrival)), stored.get(arrival.id)
    if first and first.text != arrival.text and not variant:
        return replace(arrival, id=variant_id(arrival))
    if known := variant or first:
        return replace(arrival, id=known.id, supplied=arrival.supplied or known.supplied)
    return arrival


def removal_mark(article: Article) -> str:
    """What bars a removed article: any revision of a page, but only this text of a row."""
    if is_page(article):
        return first_id(article.id)
    return first_id(article.id) + VARIANT_MARK + _digest(article.text)


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=5).hexdigest()
