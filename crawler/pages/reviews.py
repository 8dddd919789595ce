"""The schema.org reviews on a page, one article each, and the link to the next page of them."""

import re
from collections import Counter
from urllib.parse import urlsplit

from selectolax.lexbor import LexborHTMLParser

from crawler.pages.dates import parse_published
from crawler.pages.markup import html_text, one_line, parse_html
from crawler.pages.ratings import out_of_five, parse_rating
from crawler.pages.schema_org import (
    Item,
    json_ld_items,
    microdata_item,
    named_items,
    names_of,
    text_of,
    types_of,
)
from pipeline.records.article import Article
from pipeline.urls import (
    article_id,
    canonical_url,
    content_id,
    leads_within_site,
    outlet,
    resolve_link,
)

_REVIEW_TYPES = {"Review", "UserReview", "CriticReview", "EmployerReview"}
_MICRODATA_REVIEWS = '[itemscope][itemtype$="Review"], [itemscope][itemprop="review"]'
_NEXT_LABEL = re.compile(
    r"(?:next|weiter|nächste|suivante?|page suivante|(?:página )?siguiente|more reviews)"
    r"(?: page| seite| reviews)?\W*|[›»→>]",
    re.IGNORECASE,
)
_PAGE_NUMBER = re.compile(
    r"[/_-](?:comment-)?page[/_-]?\d+|(?<=[?&])(?:\w*page\w*|p|pg|start|offset|cursor)=[^&]*",
    re.IGNORECASE,
)
_NOBODY = re.compile(r"(?:an[oó]nym\w*|guest|.*customer|.*user)?", re.IGNORECASE)


def extract_reviews(
    body: bytes | str, url: str, *, encoding: str | None = None
) -> tuple[list[Article], str | None]:
    """A page with no reviews has no next page either."""
    tree = parse_html(body, encoding)
    items = json_ld_items(tree)
    named = named_items(items)
    scopes = [microdata_item(scope) for scope in tree.css(_MICRODATA_REVIEWS)]
    reviews: dict[str, Article] = {}
    # A page may mark the same reviews up in both ways, which give them the same ids.
    for origin, declared in (("json-ld", _reviews_among(items)), ("microdata", scopes)):
        repeats: Counter[str] = Counter()
        for item in declared:
            if review := _as_article(item, named, url, origin, repeats):
                reviews.setdefault(review.id, review)
    return list(reviews.values()), _next_page(tree, url) if reviews else None


def _reviews_among(items: list[Item]) -> list[Item]:
    return [
        item
        for item in items
        if _REVIEW_TYPES.intersection(types_of(item))
        or ("reviewBody" in item and not types_of(item))
    ]


def _as_article(
    item: Item, named: dict[str, Item], url: str, origin: str, repeats: Counter[str]
) -> Article | None:
    title = one_line(html_text(text_of(item, "name", "headline")))
    text = html_text(text_of(item, "reviewBody", "description", "text"))
    if not text or "ClaimReview" in types_of(item):
        return None
    author = names_of(item.get("author"), named)
    published = parse_published(text_of(item, "datePublished", "dateCreated"))
    # New reviews push old ones on to later pages, so the page's number is no part of an id.
    listing = article_id(_PAGE_NUMBER.sub("", url))
    identity = content_id(listing, author, (published or "")[:10], one_line(text))
    # Two unnamed people can say the same few words on one day.
    repeats[identity] += bool(_NOBODY.fullmatch(author))
    identifier = content_id(identity, str(repeats[identity]))
    return Article(
        id=identifier,
        text=text,
        title=title,
        url=f"{canonical_url(url)}#review-{identifier}" if url else None,
        source=outlet(url),
        published=published,
        date_origin=origin if published else None,
        author=author or None,
        rating=_rating(item),
        kind="review",
    )


def _rating(review: Item) -> float | None:
    stated = review.get("reviewRating", review)
    value = parse_rating(text_of(stated, "ratingValue") or text_of(review, "reviewRating"))
    best = parse_rating(text_of(stated, "bestRating"))
    return out_of_five(value, best) if value is not None and best else value


def _next_page(tree: LexborHTMLParser, url: str) -> str | None:
    links = tree.css('link[rel~="next" i], a[rel~="next" i]') or [
        link
        for link in tree.css("a[href]")
        if _NEXT_LABEL.fullmatch(one_line(link.attrs.get("aria-label") or link.text()))
    ]
    targets = (resolve_link(url, link.attrs.get("href")) for link in links)
    return next((target for target in targets if target and _continues(url, target)), None)


def _continues(url: str, target: str) -> bool:
    """On blogs and in shops, "next" also leads to the next post or product."""
    here, there = (
        re.sub(r"page|index|\.\w+$|[\W\d_]", "", urlsplit(address).path)
        for address in (url, target)
    )
    return leads_within_site(url, target) and (here in there or "review" in there)
