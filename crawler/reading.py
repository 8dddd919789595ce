"""From a reply to a page, in such a way that no page can stop the crawl for good."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from redis import Redis

from crawler.links import page_links
from crawler.network.errors import LastingError
from crawler.pages.extract import NotArticle, extract_page
from crawler.pages.reviews import extract_reviews
from pipeline.records.article import Article
from store.page_cache import Page, Reply, begin_reading, end_reading

# What a collector may want of a page besides its article.
Extra = Literal["links", "reviews"]

# More than one, because a crawler can also be killed from outside while it reads.
_MAX_UNFINISHED_READINGS = 3


def read_page(reply: Reply, extra: Extra | None) -> Page:
    found: Article | NotArticle
    reviews, next_url = None, None
    if extra == "reviews":
        reviews, next_url = extract_reviews(reply.body, reply.url, encoding=reply.encoding)
    media_type = reply.headers.get("content-type", "").partition(";")[0].strip().lower()
    if media_type and "html" not in media_type and b"<" not in reply.body.lstrip()[:4]:
        found = NotArticle(f"it is {media_type[:50]}, not a web page")
    else:
        found = extract_page(reply.body, reply.url, encoding=reply.encoding)
    return Page(
        url=reply.url,
        private_hosts=reply.private_hosts,
        article=None if isinstance(found, NotArticle) else found,
        reason=found.reason if isinstance(found, NotArticle) else "",
        links=page_links(reply) if extra == "links" else None,
        reviews=reviews,
        next_reviews_url=next_url,
    )


@contextmanager
def survivable(redis: Redis, url: str, cpu_seconds: float) -> Iterator[None]:
    """Around a parser, so that a page that hangs it or kills the process ends as failed."""

    def give_up(*_: object) -> None:
        raise LastingError(f"reading it took more than {cpu_seconds:g} s")

    if begin_reading(redis, url) > _MAX_UNFINISHED_READINGS:
        raise LastingError("reading it has crashed the crawler")
    signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, cpu_seconds, cpu_seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        end_reading(redis, url)
