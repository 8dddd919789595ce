"""The report as a document that someone else can read."""

from collections.abc import Sequence
from typing import NamedTuple

from newsviews.exports.figures import Figure, draw_figure
from newsviews.exports.spread import CHARTED_VIEWS, outlets_by_view, volume_by_view
from newsviews.exports.templating import html_templates, markdown_templates
from pipeline.lineage.history import Listing
from pipeline.lineage.volume import day_bins
from pipeline.records.article import Article
from pipeline.records.cluster import Cluster
from pipeline.records.report import Report

# These keep a briefing small enough to mail, however many articles the topic holds.
MAX_VIEWS = 50
MAX_CLUSTERS = 100
MAX_PICTURED_CLUSTERS = 40
THUMBNAILS_PER_FIGURE = 8


class PicturedCluster(NamedTuple):
    cluster: Cluster
    words: Figure
    phrases: Figure


def markdown_briefing(report: Report) -> str:
    template = markdown_templates().get_template("briefing.md")
    return template.render(
        report=report,
        views=report.views[:MAX_VIEWS],
        themes=report.themes[:MAX_CLUSTERS],
        stories=report.stories[:MAX_CLUSTERS],
    )


def html_briefing(report: Report, articles: Sequence[Article]) -> str:
    by_id = {article.id: article for article in articles}
    copies = {article.id for article in report.articles if article.copy_of}
    themes, stories = report.themes[:MAX_CLUSTERS], report.stories[:MAX_CLUSTERS]
    pictured = []
    for cluster in [*themes, *stories][:MAX_PICTURED_CLUSTERS]:
        members = [by_id[id] for id in cluster.articles if id in by_id and id not in copies]
        # From all through the list, because the first few are only the earliest.
        step = max(len(members) // THUMBNAILS_PER_FIGURE, 1)
        sample = members[::step][:THUMBNAILS_PER_FIGURE]
        words, phrases = (
            draw_figure(marks, sample, report.language)
            for marks in (cluster.keywords, cluster.keyphrases)
        )
        pictured.append(PicturedCluster(cluster, words, phrases))
    views, listing = report.views[:MAX_VIEWS], Listing(report.articles)
    charted = views[:CHARTED_VIEWS]
    return (
        html_templates()
        .get_template("briefing.html")
        .render(
            report=report,
            views=views,
            volume=volume_by_view(day_bins(listing.volume), listing.volume, charted),
            outlets=outlets_by_view(listing.leading_outlets, charted),
            themes=themes,
            stories=stories,
            pictured=pictured,
            thumbnails_per_figure=THUMBNAILS_PER_FIGURE,
        )
    )
