"""From articles to a report."""

from collections.abc import Sequence
from typing import NamedTuple

from pipeline.analysis.batch import build_batch, is_batch
from pipeline.analysis.build import build
from pipeline.analysis.findings import Brief, as_model, as_report
from pipeline.analysis.update import can_update, update
from pipeline.copies import fold_copies, fold_identical
from pipeline.model import Model, decode_model, encode_model
from pipeline.records.article import Article
from pipeline.records.method import Method
from pipeline.records.report import Report
from pipeline.text.language import detect_language

__all__ = ["Analysis", "Model", "analyze", "decode_model", "encode_model"]


class Analysis(NamedTuple):
    report: Report
    model: Model


def analyze(
    articles: Sequence[Article],
    method: Method = Method(),
    *,
    query: str = "",
    reference: Sequence[Article] = (),
    previous: Model | None = None,
) -> Analysis:
    """`articles` is the whole current set, in any order.

    With no previous model this is a build, which depends on nothing but its arguments.
    """
    huge = is_batch(articles, method)
    known = previous.copies if previous else None
    folding = (
        fold_identical(articles)
        if huge
        else fold_copies(articles, exact_only=method.name == "paper", previous=known)
    )
    brief = Brief(folding, method, query, method.language or detect_language(folding.originals))
    if huge:
        findings = build_batch(brief, reference)
    elif previous and can_update(previous, brief):
        findings = update(previous, brief)
    else:
        findings = build(brief, reference)
    return Analysis(as_report(findings, brief), as_model(findings, brief))
