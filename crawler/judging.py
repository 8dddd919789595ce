"""Whether a topic keeps an article, and which of its dates to believe."""

from datetime import datetime, timedelta
from typing import NamedTuple

from msgspec.structs import replace

from crawler.network.errors import BlockedError, FetchError, LastingError, ThrottledError
from crawler.reach import moment_of
from pipeline.errors import InputError
from pipeline.query import matches, parse_query
from pipeline.records.article import Article
from pipeline.records.coverage import Outcome
from pipeline.records.topic import Topic
from pipeline.records.window import Days
from store.articles import first_id
from store.outcomes import Lead

# Dates that a publisher states outright in a listing, and on a page. Others are inferred.
_STATED_IN_LISTINGS = ("feed", "sitemap", "wordpress")
_STATED_ON_PAGES = ("json-ld", "meta", "microdata")
# Google's dates are too rough to outrank a page's, but good enough to rule it out.
_NEAR_ENOUGH = (*_STATED_IN_LISTINGS, "google-news")
# A listing and its page can differ by a time zone, so this near to the window the page decides.
DATE_MARGIN = timedelta(days=1)


class Verdict(NamedTuple):
    lead: Lead
    outcome: Outcome
    reason: str = ""
    article: Article | None = None
    # A failure that seldom mends.
    lasting: bool = False


def judge(topic: Topic, lead: Lead, article: Article, now: datetime) -> Verdict:
    if not article.text:
        return Verdict(lead, "not_article", "it came without any text")
    article = _best_dated(article, lead)
    match topic.date_fault(article, now):
        case "undated":
            return Verdict(lead, "undated", "it has no date of publication", article)
        case "out_of_window":
            return Verdict(lead, "out_of_window", "its date is outside the window", article)
    if not is_on_topic(topic, article):
        return Verdict(lead, "off_topic", "its title and text do not match the query", article)
    return Verdict(lead, "kept", article=article)


def is_on_topic(topic: Topic, article: Article) -> bool:
    """A review from a page that the operator named is on topic by definition."""
    if article.kind == "review" and (article.url or "").endswith(f"#review-{first_id(article.id)}"):
        return True
    return not topic.query or matches(parse_query(topic.query), article)


def awaiting(lead: Lead) -> Verdict:
    return Verdict(lead, "pending", "it has not been fetched yet")


def failure_verdict(lead: Lead, error: Exception) -> Verdict:
    match error:
        case BlockedError():
            return Verdict(lead, "blocked", str(error))
        case ThrottledError():
            return Verdict(lead, "pending", str(error))
        case InputError():
            return Verdict(lead, "failed", str(error), lasting=True)
        case FetchError():
            return Verdict(lead, "failed", str(error), lasting=isinstance(error, LastingError))
    return Verdict(lead, "failed", f"it could not be read ({type(error).__name__})", lasting=True)


def is_far_outside(lead: Lead, days: Days | None) -> bool:
    """Whether the listing's date alone rules the page out, so that it need not be fetched."""
    if days is None or lead.published is None:
        return False
    moment = moment_of(lead.published)
    if days.start and days.start - moment > DATE_MARGIN:
        # No page is newer than its last edit.
        return lead.date_origin in (*_NEAR_ENOUGH, "feed-updated")
    return bool(days.end and moment - days.end > DATE_MARGIN and lead.date_origin in _NEAR_ENOUGH)


def _best_dated(article: Article, lead: Lead) -> Article:
    outranked = (
        lead.date_origin in _STATED_IN_LISTINGS and article.date_origin not in _STATED_ON_PAGES
    )
    if lead.published and (outranked or not article.published):
        return replace(article, published=lead.published, date_origin=lead.date_origin)
    return article
