"""Themes and stories."""

from newsviews.web.api.routing import JsonRouter
from newsviews.web.operations.clusters import THUMBNAILS_PER_PAGE, Thumbnails, page_thumbnails
from newsviews.web.parameters import Client, Limit, Offset
from pipeline.records.cluster import Cluster
from store.reports import (
    Page,
    load_cluster_card,
    page_members,
    page_stories,
    page_themes,
    search_clusters,
)

api = JsonRouter("Themes and stories")


@api.json("GET", "/topics/{name}/themes")
def themes(redis: Client, name: str, offset: Offset = 0, limit: Limit = 20) -> Page[Cluster]:
    return page_themes(redis, name, offset, limit)


@api.json("GET", "/topics/{name}/stories")
def stories(
    redis: Client, name: str, theme: str | None = None, offset: Offset = 0, limit: Limit = 20
) -> Page[Cluster]:
    return page_stories(redis, name, offset, limit, theme=theme)


@api.json("GET", "/topics/{name}/search")
def search(
    redis: Client, name: str, words: str, offset: Offset = 0, limit: Limit = 20
) -> Page[Cluster]:
    """The themes and stories whose descriptions hold every word."""
    return search_clusters(redis, name, words, offset, limit)


@api.json("GET", "/topics/{name}/clusters/{cluster}")
def cluster(redis: Client, name: str, cluster: str) -> Cluster:
    """A theme or a story, without `articles`."""
    return load_cluster_card(redis, name, cluster)


@api.json("GET", "/topics/{name}/clusters/{cluster}/articles")
def members(
    redis: Client, name: str, cluster: str, offset: Offset = 0, limit: Limit = 50
) -> Page[str]:
    """The ids of its articles."""
    return page_members(redis, name, cluster, offset, limit)


@api.json("GET", "/topics/{name}/clusters/{cluster}/thumbnails")
def thumbnails(
    redis: Client, name: str, cluster: str, offset: Offset = 0, limit: Limit = THUMBNAILS_PER_PAGE
) -> Thumbnails:
    """Its articles as SVG, with its key words and key phrases coloured."""
    return page_thumbnails(redis, name, cluster, offset, limit)
