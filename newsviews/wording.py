"""How counts, dates and support are put into words, the same way on every surface."""

import re
from datetime import date

from pipeline.records.article import Article
from pipeline.records.coverage import Receipt
from pipeline.records.event import Change
from pipeline.records.history import History
from pipeline.records.quote import Quote
from pipeline.records.report import Report
from pipeline.records.view import View

# Terminals obey these, XML forbids most of them, and direction overrides reorder what follows.
_CONTROLS = re.compile(
    "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffe\uffff]"
)
_MADE_ID = re.compile("(?=.*[a-f])[0-9a-f]{16}")
_OPENING = 120


def without_controls(text: str) -> str:
    return _CONTROLS.sub(" ", text)


def one_line(text: str) -> str:
    return " ".join(without_controls(text).split())


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def percent(fraction: float) -> str:
    return "<1%" if 0 < fraction < 0.005 else f"{fraction:.0%}"


def day_name(published: str | date) -> str:
    """An ISO day or timestamp as "3 Oct 2014"."""
    day = date.fromisoformat(str(published)[:10])
    return f"{day.day} {day:%b} {day.year}"


def days_name(since: str | date | None, until: str | date | None) -> str:
    """Such as "3 to 9 Oct 2014"."""
    if since and until:
        first, last = day_name(since).split(), day_name(until).split()
        while first and first[-1] == last[len(first) - 1]:
            first.pop()
        return " ".join([*first, "to", *last] if first else last)
    if since:
        return f"from {day_name(since)}"
    return f"until {day_name(until)}" if until else ""


def support(view: View, reviews: bool) -> str:
    """Such as "4 independent reports, 61 outlets"."""
    if reviews:
        parts = [counted(view.reports, "review"), f"{percent(view.share)} of all"]
    else:
        parts = [counted(view.reports, "independent report")]
        # An article with no outlet counts as its own, which is not worth saying.
        if any(quote.source for quote in view.quotes):
            parts.append(counted(view.outlets, "outlet"))
    if view.mean_rating is not None:
        parts.append(f"mean rating {view.mean_rating:.1f}")
    return ", ".join(parts)


def headline(article: Article) -> str:
    """Its title, or the opening of a text that has none."""
    if article.title or len(article.text) <= _OPENING:
        return article.title or article.text
    return article.text[:_OPENING].rsplit(" ", 1)[0] + "…"


def row_name(article_id: str) -> str:
    """The user's own id is shown whole. Of one that was made for the row, a little is enough."""
    return f"row {article_id[:6] if _MADE_ID.fullmatch(article_id) else article_id}"


def attribution(quote: Quote) -> str:
    """Who said it and when, falling back on whatever tells its article apart."""
    who = quote.source or quote.title or row_name(quote.article)
    return f"{who}, {day_name(quote.published)}" if quote.published else who


def first_sighting(seen: History | Change) -> str:
    """Such as "3 Oct 2014 in BBC". Empty where the articles have no dates."""
    day = day_name(seen.first_seen) if seen.first_seen else ""
    return f"{day} in {seen.first_source}" if day and seen.first_source else day


def subject(report: Report) -> str:
    return report.group or report.query or report.topic or "Briefing"


def scope(report: Report) -> str:
    """Such as "107 articles from 12 outlets, 3 of them copies, 1 Sep 2014 to 31 Oct 2014"."""
    totals = report.totals
    articles = counted(totals.articles, "review" if report.reviews else "article")
    parts = [
        f"{articles} from {counted(totals.outlets, 'outlet')}" if totals.outlets else articles,
        f"{counted(totals.copies, 'copy', 'copies')} among them" if totals.copies else "",
        days_name(report.since, report.until),
        f"views from an even sample of {totals.sampled:,}" if totals.sampled else "",
    ]
    return ", ".join(filter(None, parts))


def losses(receipt: Receipt) -> str:
    """Why the rest of what a collector found was not analysed."""
    counts = {
        "off topic": receipt.off_topic,
        "outside the window": receipt.out_of_window,
        "undated": receipt.undated,
        "not articles": receipt.not_article,
        "blocked": receipt.blocked,
        "failed": receipt.failed,
        "pending": receipt.pending,
    }
    return ", ".join(f"{count:,} {why}" for why, count in counts.items() if count) or "none"


def gaps(receipt: Receipt) -> list[str]:
    """What a collector could not cover."""
    notes = [receipt.error] if receipt.error else []
    for gap in receipt.gaps:
        days = days_name(gap.since, gap.until)
        notes.append(f"{gap.reason} ({days})" if days else gap.reason)
    return notes
