"""Reports on files, with no Redis: the same as a topic's first."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path

from msgspec.structs import replace

from crawler.files import FileContents, read_articles
from pipeline.analysis import analyze
from pipeline.errors import InputError
from pipeline.lineage.follow import with_history
from pipeline.query import matches, parse_query
from pipeline.records.article import Article
from pipeline.records.coverage import Coverage, Receipt
from pipeline.records.report import Report
from pipeline.records.topic import Topic


def report_on_files(
    topic: Topic,
    paths: Sequence[str],
    contents: FileContents,
    group_by: str | None,
    now: datetime,
    *,
    with_articles: bool,
) -> Iterator[tuple[Report, list[Article]]]:
    """One report, or one for each value of the column `group_by`, with the articles it covers.

    Unless they are asked for, the articles are let go, from `contents` too: in a huge batch,
    their texts and the finished report do not fit in memory together.
    """
    name = ", ".join(Path(path).name or path for path in paths)
    reference = read_articles(topic.method.reference).articles if topic.method.reference else []
    days = topic.days(now, supplied=True)
    for group, found in _groups(contents.articles, group_by).items():
        kept, left_out = _sift(topic, found, now)
        report = analyze(kept, topic.method, query=topic.query, reference=reference).report
        # A skipped row belongs to no group.
        skipped = 0 if group_by else len(contents.skipped)
        receipt = Receipt(
            name=name,
            found=len(found) + skipped,
            not_article=skipped,
            undated=left_out["undated"],
            out_of_window=left_out["out_of_window"],
            off_topic=left_out["off_topic"],
            folded=report.totals.copies,
            analysed=len(kept) - report.totals.copies,
        )
        report = replace(
            report,
            group=group,
            since=str(days.since) if days and days.since else None,
            until=str(days.until) if days and days.until else None,
            coverage=Coverage(collectors=[receipt]),
        )
        if not with_articles:
            found.clear()
            kept.clear()
        yield with_history(report), kept


def _sift(topic: Topic, found: list[Article], now: datetime) -> tuple[list[Article], Counter[str]]:
    query = parse_query(topic.query) if topic.query else None
    kept, left_out = [], Counter[str]()
    for article in found:
        if fault := topic.date_fault(article, now):
            left_out[fault] += 1
        elif query and not matches(query, article):
            left_out["off_topic"] += 1
        else:
            kept.append(article)
    return kept, left_out


def _groups(articles: list[Article], column: str | None) -> dict[str | None, list[Article]]:
    if column is None:
        return {None: articles}
    groups = defaultdict(list)
    for article in articles:
        groups[article.cell(column)].append(article)
    if articles and not any(groups):
        raise InputError(f"no article has a value in a column named {column!r}")
    return dict(sorted(groups.items()))
