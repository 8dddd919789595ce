"""Rows of the operator's own data, from a file or an upload."""

from collections.abc import Sequence

from crawler.collection import Collection
from crawler.judging import Verdict
from pipeline.records.article import Article
from pipeline.urls import content_id
from store.outcomes import Lead


def collect_rows(run: Collection, articles: Sequence[Article], skipped: Sequence[str] = ()) -> None:
    """`skipped` says of each row that gave no article where it is, and why."""
    run.offer(
        # A row whose text or date has been put right is judged anew.
        Lead(
            key=content_id(article.id, article.text, article.published or ""),
            url=article.url,
            has_page=False,
            article=article,
        )
        for article in articles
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
