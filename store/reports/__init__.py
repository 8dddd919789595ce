"""Published reports. Every paged read costs the same however large the topic is."""

from store.reports.articles import copies_of, load_listed, page_articles
from store.reports.clusters import (
    load_cluster,
    load_cluster_card,
    page_members,
    page_stories,
    page_themes,
)
from store.reports.head import Overview, load_head, load_overview, load_report, load_report_json
from store.reports.index import Page
from store.reports.publication import take_ticket, withdraw_report
from store.reports.search import search_clusters
from store.reports.views import load_view_card, page_sentences, page_views

__all__ = [
    "Overview",
    "Page",
    "copies_of",
    "load_cluster",
    "load_cluster_card",
    "load_head",
    "load_listed",
    "load_overview",
    "load_report",
    "load_report_json",
    "load_view_card",
    "page_articles",
    "page_members",
    "page_sentences",
    "page_stories",
    "page_themes",
    "page_views",
    "search_clusters",
    "take_ticket",
    "withdraw_report",
]
