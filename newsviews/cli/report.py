"""A report, for reading in a terminal."""

from newsviews import wording
from newsviews.cli.terminal import show, show_heading, show_paragraph, show_table
from pipeline.records.cluster import Cluster
from pipeline.records.coverage import Coverage
from pipeline.records.quote import Quote
from pipeline.records.report import Report
from pipeline.records.sweep import SweepRow
from pipeline.records.view import View

_INDENT = "    "
_SHOWN_CLUSTERS = 10
# With more collectors than this, only those with a gap get a line of their own.
_SHOWN_RECEIPTS = 12
_SIDES = {"positive": "+ ", "negative": "- ", "neutral": ""}


def show_report(report: Report, view_count: int) -> None:
    show(wording.one_line(wording.subject(report)), bold=True)
    show(wording.scope(report))
    if not report.coverage.complete:
        show("Coverage is incomplete: the gaps are named at the end.")
    if report.summary:
        show_heading("Summary")
        _show_summary(report.summary, _INDENT)
    _show_views(report, view_count)
    if report.outliers:
        show_heading("Outliers")
        for quote in report.outliers:
            show_quote(quote)
    _show_clusters("Themes", report.themes, report.totals.themes)
    _show_clusters("Stories", report.stories, report.totals.stories)
    if report.sweep:
        _show_sweep(report.sweep)
    _show_coverage(report.coverage)


def show_quote(quote: Quote, mark: str = "") -> None:
    show_paragraph(mark + quote.text, _INDENT)
    citation = wording.one_line(f"{wording.attribution(quote)} {quote.url or ''}")
    show(f"{_INDENT}  — {citation}", dim=True)


def _show_views(report: Report, count: int) -> None:
    views = [view for view in report.views if not view.hidden][:count]
    for view in views:
        show_heading(f"{view.rank}. {view.label}")
        show(f"{_INDENT}{wording.support(view, report.reviews)}; {_tone(view, report)}", dim=True)
        for quote in view.quotes:
            show_quote(quote, _SIDES[quote.tone] if report.reviews else "")
    show()
    if not report.totals.articles:
        show("No article matches.")
    elif not report.totals.views:
        show("No issue is raised often enough to form a view.")
    elif report.totals.views > len(views):
        show(f"These are {len(views)} of {report.totals.views:,} views; --views N shows more.")


def _tone(view: View, report: Report) -> str:
    if not report.reviews:
        return view.tone
    complaints = wording.counted(view.tones.get("negative", 0), "complaint")
    return f"{view.tones.get('positive', 0):,} praise, {complaints}"


def _show_clusters(title: str, clusters: list[Cluster], total: int) -> None:
    if clusters:
        shown = clusters[:_SHOWN_CLUSTERS]
        show_heading(title if total == len(shown) else f"{title} ({len(shown)} of {total:,})")
        for cluster in shown:
            show_cluster(cluster)


def show_cluster(cluster: Cluster, *, with_summary: bool = False) -> None:
    show_paragraph(cluster.label, _INDENT)
    size = wording.counted(cluster.size, "article")
    facts = f"{size}, cohesiveness {cluster.cohesiveness:.2f}: {', '.join(cluster.keywords)}"
    show(f"{_INDENT}  {wording.one_line(facts)}", dim=True)
    if with_summary:
        _show_summary(cluster.summary, _INDENT + "  ")
        show()


def _show_summary(summary: list[Quote], indent: str) -> None:
    sentences = (f"{quote.text} [{wording.attribution(quote)}]" for quote in summary)
    show_paragraph(" ".join(sentences), indent)


def _show_sweep(sweep: list[SweepRow]) -> None:
    show_heading("Cohesion by number of top sentences")
    rows = (
        (
            row.top_sentences,
            f"{row.mean_cohesion:.2f}",
            f"{row.median_cohesion:.2f}",
            row.views,
            row.outliers,
            "yes" if row.chosen else "",
        )
        for row in sweep
    )
    show_table(("n", "mean", "median", "views", "outliers", "chosen"), rows)


def _show_coverage(coverage: Coverage) -> None:
    if not coverage.collectors:
        return
    show_heading("Coverage")
    receipts = coverage.collectors
    if len(receipts) > _SHOWN_RECEIPTS:
        found = sum(receipt.found for receipt in receipts)
        show(f"{_INDENT}{len(receipts)} collectors found {found:,}; --json has each receipt")
        receipts = [receipt for receipt in receipts if wording.gaps(receipt)]
    for receipt in receipts:
        kept = f"{receipt.found:,} found, {receipt.analysed:,} analysed, {receipt.folded:,} folded"
        show(f"{_INDENT}{wording.one_line(receipt.name)}")
        show(f"{_INDENT}  {kept}; left out: {wording.losses(receipt)}", dim=True)
        for gap in wording.gaps(receipt):
            show_paragraph(f"Gap: {gap}", _INDENT + "  ")
        for note in receipt.notes:
            show_paragraph(note, _INDENT + "  ")
