"""Themes and stories: their lists, search, and one with its thumbnails."""

from fastapi import APIRouter, Request, Response

from newsviews.web.operations.clusters import THUMBNAILS_PER_PAGE, page_thumbnails
from newsviews.web.operations.topics import ShownTopic, show_topic
from newsviews.web.parameters import Client, Now, Offset
from newsviews.web.rendering import render_page
from pipeline.records.cluster import Cluster
from store.reports import Page, load_cluster_card, page_stories, page_themes, search_clusters
from store.reports.documents import kind_of

router = APIRouter(prefix="/topics/{name}")

# Themes are few, and are meant to be compared on one page.
_CLUSTERS_PER_PAGE = {"Themes": 25, "Stories": 15, "Matches": 15}
_STORIES_UNDER_THEME = 5


@router.get("/themes")
def themes(request: Request, redis: Client, name: str, now: Now, offset: Offset = 0) -> Response:
    page = page_themes(redis, name, offset, _CLUSTERS_PER_PAGE["Themes"])
    return _listing(request, show_topic(redis, name, now), "Themes", page)


@router.get("/stories")
def stories(
    request: Request,
    redis: Client,
    name: str,
    now: Now,
    theme: str | None = None,
    offset: Offset = 0,
) -> Response:
    page = page_stories(redis, name, offset, _CLUSTERS_PER_PAGE["Stories"], theme=theme)
    within = load_cluster_card(redis, name, theme) if theme else None
    return _listing(request, show_topic(redis, name, now), "Stories", page, within)


@router.get("/search")
def search(
    request: Request, redis: Client, name: str, now: Now, words: str = "", offset: Offset = 0
) -> Response:
    page = search_clusters(redis, name, words, offset, _CLUSTERS_PER_PAGE["Matches"])
    return _listing(request, show_topic(redis, name, now), "Matches", page)


@router.get("/clusters/{cluster}")
def cluster_page(
    request: Request, redis: Client, name: str, cluster: str, offset: Offset = 0
) -> Response:
    card = load_cluster_card(redis, name, cluster)
    stories = None
    if kind_of(cluster) == "theme":
        stories = page_stories(redis, name, 0, _STORIES_UNDER_THEME, theme=cluster)
    return render_page(
        request,
        "cluster.html",
        name=name,
        cluster=card,
        page=page_thumbnails(redis, name, cluster, offset, THUMBNAILS_PER_PAGE),
        size=THUMBNAILS_PER_PAGE,
        theme=load_cluster_card(redis, name, card.theme) if card.theme else None,
        stories=stories,
    )


def _listing(
    request: Request,
    topic: ShownTopic,
    title: str,
    page: Page[Cluster],
    theme: Cluster | None = None,
) -> Response:
    return render_page(
        request,
        "clusters.html",
        topic=topic,
        title=title,
        page=page,
        size=_CLUSTERS_PER_PAGE[title],
        theme=theme,
    )
