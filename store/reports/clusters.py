"""Stories and themes as they are stored and read.

A card is a cluster with no articles and its volume in bins. Only a large cluster's card is stored:
a small one's is made from its public document, which is as quick to read.
"""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace
from redis import Redis

from pipeline.errors import NotFoundError
from pipeline.lineage.volume import Bin, binned
from pipeline.records.cluster import Cluster
from pipeline.records.report import Report
from store.codec import pack, unpack
from store.reports.documents import (
    Documents,
    document_key,
    document_page,
    encode_document,
    kind_of,
    load_documents,
)
from store.reports.index import (
    PAGE_SIZE,
    Page,
    index_key,
    list_fields,
    list_page,
    load_fields,
    of_one_revision,
)


def cluster_card(cluster: Cluster, bins: Sequence[Bin]) -> Cluster:
    history = replace(cluster.history, volume=binned(cluster.history.volume, bins))
    return replace(cluster, articles=[], history=history)


def cluster_documents(name: str, report: Report, bins: Sequence[Bin]) -> Documents:
    documents = Documents({}, {"bins": pack(bins)})
    for cluster in report.themes + report.stories:
        document, marks = encode_document(cluster, cluster.id, "articles")
        documents.strings[document_key(name, cluster.id)] = document
        if marks:
            card = pack(cluster_card(cluster, bins))
            documents.fields.update(marks | {f"card:{cluster.id}": card})
    lists = defaultdict[str, list[str]](list, themes=[theme.id for theme in report.themes])
    for story in report.stories:
        lists["stories"].append(story.id)
        if story.theme:
            lists[f"stories-of:{story.theme}"].append(story.id)
    for title, ids in lists.items():
        documents.fields.update(list_fields(title, ids))
    return documents


def load_cluster_cards(redis: Redis, name: str, ids: Sequence[str]) -> list[Cluster]:
    stored = redis.hmget(index_key(name), [f"card:{cluster}" for cluster in ids]) if ids else []
    cards = {one: unpack(card, Cluster) for one, card in zip(ids, stored, strict=True) if card}
    (bins,) = load_fields(redis, name, ["bins"], list[Bin])
    for small in load_documents(redis, name, [one for one in ids if one not in cards], Cluster):
        cards[small.id] = cluster_card(small, bins)
    return [cards[cluster] for cluster in ids]


@of_one_revision
def page_themes(redis: Redis, name: str, offset: int = 0, limit: int = PAGE_SIZE) -> Page[Cluster]:
    ids = list_page(redis, name, "themes", list[str], offset, limit)
    return Page(load_cluster_cards(redis, name, ids.items), ids.total, offset)


@of_one_revision
def page_stories(
    redis: Redis, name: str, offset: int = 0, limit: int = PAGE_SIZE, *, theme: str | None = None
) -> Page[Cluster]:
    if theme and not (kind_of(theme) == "theme" and redis.exists(document_key(name, theme))):
        raise NotFoundError(f"topic {name!r} has no theme {theme!r}")
    title = f"stories-of:{theme}" if theme else "stories"
    ids = list_page(redis, name, title, list[str], offset, limit)
    return Page(load_cluster_cards(redis, name, ids.items), ids.total, offset)


@of_one_revision
def load_cluster_card(redis: Redis, name: str, cluster_id: str) -> Cluster:
    return load_cluster_cards(redis, name, [_checked(name, cluster_id)])[0]


@of_one_revision
def load_cluster(redis: Redis, name: str, cluster_id: str) -> Cluster:
    return load_documents(redis, name, [_checked(name, cluster_id)], Cluster)[0]


@of_one_revision
def page_members(
    redis: Redis, name: str, cluster_id: str, offset: int = 0, limit: int = PAGE_SIZE
) -> Page[str]:
    """The ids of a cluster's articles."""
    return document_page(redis, name, _checked(name, cluster_id), list[str], offset, limit)


def _checked(name: str, cluster_id: str) -> str:
    if kind_of(cluster_id) == "view":
        raise NotFoundError(f"topic {name!r} has no story or theme {cluster_id!r}")
    return cluster_id
