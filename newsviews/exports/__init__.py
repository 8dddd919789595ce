"""A report as a file to forward: a briefing, JSON or a table."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from newsviews.exports.tables import articles_table, rows_table, views_table
from pipeline.records.article import Article
from pipeline.records.report import Report

FormatName = Literal["md", "html", "json", "jsonl", "views-csv", "articles-csv", "rows-csv"]

# A download pays for each piece, however small.
_LINES_A_PIECE = 100


class Format(NamedTuple):
    title: str
    suffix: str
    media_type: str
    needs_articles: bool
    write: Callable[[Report, Sequence[Article]], Iterator[str]]


# Every command imports this module, and few need Jinja.
def _html(report: Report, articles: Sequence[Article]) -> Iterator[str]:
    from newsviews.exports.briefing import html_briefing

    yield html_briefing(report, articles)


def _markdown(report: Report, _articles: Sequence[Article]) -> Iterator[str]:
    from newsviews.exports.briefing import markdown_briefing

    yield markdown_briefing(report)


def _report_json(report: Report, _articles: Sequence[Article]) -> Iterator[str]:
    yield msgspec.json.encode(report).decode() + "\n"


def _article_lines(_report: Report, articles: Sequence[Article]) -> Iterator[str]:
    """The user's own columns go only into the tables."""
    for start in range(0, len(articles), _LINES_A_PIECE):
        piece = [replace(one, columns={}) for one in articles[start : start + _LINES_A_PIECE]]
        yield msgspec.json.Encoder().encode_lines(piece).decode()


FORMATS: dict[FormatName, Format] = {
    "html": Format("Briefing (HTML)", ".html", "text/html", True, _html),
    "md": Format("Briefing (Markdown)", ".md", "text/markdown", False, _markdown),
    "views-csv": Format("Views (CSV)", "-views.csv", "text/csv", False, views_table),
    "articles-csv": Format("Articles (CSV)", "-articles.csv", "text/csv", True, articles_table),
    "rows-csv": Format("Row-to-view table (CSV)", "-rows.csv", "text/csv", True, rows_table),
    "json": Format("Report (JSON)", ".json", "application/json", False, _report_json),
    "jsonl": Format("Texts (JSON Lines)", ".jsonl", "application/x-ndjson", True, _article_lines),
}


def export(report: Report, articles: Sequence[Article], format: FormatName) -> Iterator[str]:
    """The file in pieces. `articles` may be empty unless the format `needs_articles`."""
    return FORMATS[format].write(report, articles)
