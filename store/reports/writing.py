"""Queues a report's keys on a transaction, so that they change together."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace
from redis import Redis
from redis.client import Pipeline

from pipeline.lineage.history import Listing
from pipeline.lineage.volume import binned, day_bins
from pipeline.records.feedback import Lineup, Placement
from pipeline.records.report import Report
from pipeline.records.view import View
from store.codec import pack
from store.keys import public_topic_key
from store.reports.articles import article_fields
from store.reports.clusters import cluster_card, cluster_documents
from store.reports.documents import Documents, document_key, load_documents
from store.reports.head import TOP_CLUSTERS, TOP_VIEWS, Overview, encode_head, load_head
from store.reports.index import Fields, index_key, load_fields
from store.reports.search import search_fields
from store.reports.streams import write_view_rows, write_volume_rows
from store.reports.views import (
    load_view_cards,
    order_fields,
    part_fields,
    view_card,
    view_documents,
)
from store.topic_status import write_revision


class Arrangement(NamedTuple):
    lineup: Lineup
    placements: list[Placement]


def load_arrangement(redis: Redis, name: str) -> Arrangement:
    (lineup,) = load_fields(redis, name, ["lineup"], Lineup)
    return Arrangement(lineup, load_fields(redis, name, ["placements"], list[Placement])[0])


def write_report(
    redis: Redis,
    transaction: Pipeline,
    name: str,
    report: Report,
    listing: Listing,
    arrangement: Arrangement,
    shown: Sequence[View],
    earlier_ids: Sequence[str],
) -> None:
    """`report` has the views as the analysis made them, and `shown` as feedback leaves them."""
    bins = day_bins({*listing.volume, *(day for view in shown for day in view.history.volume)})
    views, clusters = view_documents(name, shown, bins), cluster_documents(name, report, bins)
    if earlier_ids:
        transaction.unlink(*(document_key(name, document) for document in earlier_ids))
    transaction.unlink(index_key(name))
    _write_documents(transaction, name, views)
    _write_documents(transaction, name, clusters)
    parts = part_fields(arrangement.placements, {view.id: view for view in report.views})
    search = search_fields(redis, name, report)
    _write_fields(transaction, name, parts | article_fields(listing) | search)

    top = [view for view in shown if not view.hidden][:TOP_VIEWS]
    overview = Overview(
        report=replace(report, articles=[], views=[], stories=[], themes=[]),
        bins=bins,
        volume=binned(listing.volume, bins),
        outlets=listing.leading_outlets,
    )
    head = replace(
        report,
        views=[view_card(view, bins) for view in top],
        stories=[cluster_card(story, bins) for story in report.stories[:TOP_CLUSTERS]],
        themes=[cluster_card(theme, bins) for theme in report.themes[:TOP_CLUSTERS]],
    )
    _write_head(transaction, name, overview, head, arrangement)
    write_volume_rows(transaction, name, top)


def write_rearranged(
    redis: Redis,
    transaction: Pipeline,
    name: str,
    revision: int,
    arrangement: Arrangement,
    changed: Sequence[View],
    mined: Mapping[str, View],
) -> None:
    """After feedback: the views that it changed and the lists that show them, and nothing else."""
    (overview,) = load_fields(redis, name, ["overview"], Overview)
    head = load_head(redis, name)
    fresh = {view.id: view for view in changed}
    top = [shown.id for shown in arrangement.placements if not shown.hidden][:TOP_VIEWS]
    unchanged = [view for view in top if view not in fresh]
    cards = {card.id: card for card in load_view_cards(redis, name, unchanged)}
    cards |= {view.id: view_card(view, overview.bins) for view in changed}

    if absorbed := [view for host in changed for view in host.merged]:
        transaction.unlink(*(document_key(name, view) for view in absorbed))
    # A view that an undone merge has shortened may no longer need marks.
    transaction.hdel(index_key(name), *(f"marks:{view}" for view in mined))
    _write_documents(transaction, name, view_documents(name, changed, overview.bins))
    placed = [shown for shown in arrangement.placements if shown.id in fresh]
    _write_fields(transaction, name, part_fields(placed, mined))

    overview = replace(overview, report=replace(overview.report, revision=revision))
    top_cards = [cards[view] for view in top]
    _write_head(transaction, name, overview, replace(head, views=top_cards), arrangement)
    if _charted(top_cards) != _charted(head.views):
        fresh |= {view.id: view for view in load_documents(redis, name, unchanged, View)}
        write_volume_rows(transaction, name, [fresh[view] for view in top])


def _charted(views: Sequence[View]) -> dict[str, list[str]]:
    return {view.id: view.merged for view in views}


def _write_head(
    transaction: Pipeline, name: str, overview: Overview, top: Report, arrangement: Arrangement
) -> None:
    """Of `top`, only the cards of its views, stories and themes are used."""
    hidden = sum(shown.hidden for shown in arrangement.placements)
    totals = replace(overview.report.totals, views=len(arrangement.placements) - hidden)
    report = replace(overview.report, totals=totals)
    leading = top.views[0].label if top.views else None
    fields = order_fields(*arrangement) | {
        "overview": pack(replace(overview, report=report, leading=leading, hidden=hidden)),
        "revision": b"%d" % report.revision,
    }
    _write_fields(transaction, name, fields)
    head = encode_head(report, top.views, top.stories, top.themes)
    transaction.set(public_topic_key(name, "report"), head)
    write_view_rows(transaction, name, top.views)
    write_revision(transaction, name, report)


def _write_documents(transaction: Pipeline, name: str, documents: Documents) -> None:
    if documents.strings:
        transaction.mset(documents.strings)
    _write_fields(transaction, name, documents.fields)


def _write_fields(transaction: Pipeline, name: str, fields: Fields) -> None:
    if fields:
        transaction.hset(index_key(name), mapping=dict(fields.items()))
