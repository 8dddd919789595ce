"""Rows of the operator's own data, from a file or an upload."""

from collections.abc import Sequence

from crawler.collection import Collection
from crawler.judging import Verdict
from crawler.uploads import row_key
from pipeline.records.article import Article
from pipeline.urls import content_id
from store.outcomes import Lead


def collect_rows(run: Collection, articles: Sequence[Article], skipped: Sequence[str] = ()) -> None:
    """`skipped` says of each row that gave no article where it is, and why."""
    run.offer(
        Lead(key=row_key(each), url=each.url, has_page=False, article=each) for each in articles
    )
    run.record(
        [
            Verdict(Lead(key=content_id(each), has_page=False), "not_article", each)
            for each in skipped
        ]
    )
    findings = run.ledger.findings
    run.ledger.forget(
        [key for key in findings.keys() - run.listed if findings[key].outcome != "kept"]
    )
    run.state.covered = True
