"""A page of a cluster's articles, in miniature."""

from msgspec import Struct
from redis import Redis

from newsviews.exports.figures import Figure, draw_figure
from store.articles import load_some
from store.reports import load_cluster_card, load_overview, page_members

THUMBNAILS_PER_PAGE = 8


class Thumbnails(Struct, frozen=True, kw_only=True):
    words: Figure
    phrases: Figure
    total: int
    offset: int


def page_thumbnails(
    redis: Redis, name: str, cluster_id: str, offset: int, limit: int
) -> Thumbnails:
    cluster = load_cluster_card(redis, name, cluster_id)
    members = page_members(redis, name, cluster_id, offset, limit)
    articles = list(load_some(redis, name, members.items).values())
    language = load_overview(redis, name).report.language
    return Thumbnails(
        words=draw_figure(cluster.keywords, articles, language),
        phrases=draw_figure(cluster.keyphrases, articles, language),
        total=members.total,
        offset=offset,
    )
