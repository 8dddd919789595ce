"""CSV tables of views, of articles, and of which article raises which view."""

import csv
import io
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain

from newsviews.wording import one_line, without_controls
from pipeline.records.article import Article
from pipeline.records.report import ListedArticle, Report
from pipeline.records.view import Member, View, view_tone

Cell = str | int | float | None

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_NUMBER = re.compile(r"[+-]?[0-9][0-9.,]*%?")
_CHUNK_CHARACTERS = 64_000
_ARTICLE_HEADER = ("id", "title", "url", "source", "published", "author", "rating", "copy_of")
_RAISED_HEADER = ("view_id", "view_rank", "view", "tone", "sentences")


def views_table(report: Report, _articles: Sequence[Article]) -> Iterator[str]:
    header = (
        *("id", "rank", "label", "tone", "reports", "outlets", "share", "mean_rating"),
        *("positive", "negative", "neutral", "cohesion", "trend", "first_seen"),
        *("quote", "quote_source", "quote_url"),
    )
    return _csv(header, map(_view_cells, report.views))


def articles_table(report: Report, articles: Sequence[Article]) -> Iterator[str]:
    raised = _views_raised(report)
    stories = {id: story.label for story in report.stories for id in story.articles}
    themes = {id: theme.label for theme in report.themes for id in theme.articles}
    own = _own_columns(articles)
    rows = (
        [
            *_article_cells(article, listed),
            listed.tone,
            "; ".join(view.label for view, _ in raised[listed.copy_of or article.id]),
            stories.get(article.id),
            themes.get(article.id),
            article.text,
            *map(article.columns.get, own),
        ]
        for article, listed in _in_report(report, articles)
    )
    return _csv(_header((*_ARTICLE_HEADER, "tone", "views", "story", "theme", "text"), own), rows)


def rows_table(report: Report, articles: Sequence[Article]) -> Iterator[str]:
    """A row for each view that an article raises. One that raises none still gets a row."""
    raised = _views_raised(report)
    texts = {article.id: article.text for article in articles}
    own = _own_columns(articles)

    def rows() -> Iterator[list[Cell]]:
        for article, listed in _in_report(report, articles):
            original = listed.copy_of or article.id
            found = [_raised_cells(*pair, texts.get(original, "")) for pair in raised[original]]
            text = [article.text] if report.reviews else []
            theirs = [*text, *map(article.columns.get, own)]
            for cells in found or [[None] * len(_RAISED_HEADER)]:
                yield [*_article_cells(article, listed), *cells, *theirs]

    # A review is known by its text. A news article's is too long to repeat for each view.
    ours = (*_ARTICLE_HEADER, *_RAISED_HEADER, *(["text"] if report.reviews else []))
    return _csv(_header(ours, own), rows())


def _views_raised(report: Report) -> dict[str, list[tuple[View, list[Member]]]]:
    raised = defaultdict(list)
    for view in report.views:
        spans = defaultdict(list)
        for span in view.sentences:
            spans[span.article].append(span)
        for article, its_spans in spans.items():
            raised[article].append((view, its_spans))
    return raised


def _in_report(
    report: Report, articles: Sequence[Article]
) -> Iterator[tuple[Article, ListedArticle]]:
    listed = {article.id: article for article in report.articles}
    return ((article, listed[article.id]) for article in articles if article.id in listed)


def _view_cells(view: View) -> list[Cell]:
    first = next(iter(view.quotes), None)
    return [
        *(view.id, view.rank, view.label, view.tone, view.reports, view.outlets),
        round(view.share, 4),
        None if view.mean_rating is None else round(view.mean_rating, 2),
        *(view.tones.get(tone, 0) for tone in ("positive", "negative", "neutral")),
        *(round(view.cohesion, 4), view.history.trend, view.history.first_seen),
        *((first.text, first.source, first.url) if first else (None, None, None)),
    ]


def _article_cells(article: Article, listed: ListedArticle) -> list[Cell]:
    return [
        *(article.id, article.title, article.url, article.source, article.published),
        *(article.author, article.rating, listed.copy_of),
    ]


def _raised_cells(view: View, spans: list[Member], text: str) -> list[Cell]:
    in_order = sorted(spans, key=lambda span: span.start)
    sentences = " ".join(one_line(text[span.start : span.end]) for span in in_order)
    return [
        view.id,
        view.rank,
        view.label,
        view_tone(Counter(span.tone for span in spans)),
        sentences,
    ]


def _own_columns(articles: Sequence[Article]) -> list[str]:
    return list(dict.fromkeys(name for article in articles for name in article.columns))


def _header(ours: Sequence[str], own: Sequence[str]) -> list[str]:
    """Where the user has a column named like one of ours, both stay, and can be told apart."""
    return [*ours, *(f"{name} (original)" if name in ours else name for name in own)]


def _csv(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> Iterator[str]:
    buffer = io.StringIO()
    writer = csv.writer(buffer)
    for row in chain([header], rows):
        writer.writerow([_as_text(cell) if isinstance(cell, str) else cell for cell in row])
        if buffer.tell() > _CHUNK_CHARACTERS:
            yield buffer.getvalue()
            buffer.seek(0)
            buffer.truncate()
    yield buffer.getvalue()


# Titles, outlets and labels repeat from row to row.
@lru_cache(maxsize=1024)
def _as_text(cell: str) -> str:
    """An apostrophe stops a spreadsheet from running the cell as a formula."""
    cell = without_controls(cell)
    return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell
