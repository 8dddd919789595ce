"""Views as they are stored and read. A card is a view with no sentences and its volume in bins."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace
from redis import Redis

from pipeline.errors import NotFoundError
from pipeline.feedback import unplace_view
from pipeline.lineage.volume import Bin, binned
from pipeline.records.feedback import Lineup, Placement
from pipeline.records.view import Member, View
from store.codec import pack, text
from store.reports.documents import (
    Documents,
    document_key,
    document_page,
    encode_document,
    load_documents,
)
from store.reports.index import (
    PAGE_SIZE,
    Fields,
    Page,
    find_field,
    index_key,
    list_fields,
    list_page,
    load_fields,
    of_one_revision,
)


def view_card(view: View, bins: Sequence[Bin]) -> View:
    history = replace(view.history, volume=binned(view.history.volume, bins))
    return replace(view, sentences=[], history=history)


def view_documents(name: str, views: Sequence[View], bins: Sequence[Bin]) -> Documents:
    documents = Documents({}, {})
    for view in views:
        document, marks = encode_document(view, view.id, "sentences")
        documents.strings[document_key(name, view.id)] = document
        documents.fields.update(marks | {f"card:{view.id}": pack(view_card(view, bins))})
    return documents


def order_fields(lineup: Lineup, placements: Sequence[Placement]) -> Fields:
    hosts = {view: shown.id for shown in placements for view in shown.parts}
    hosts |= {view: hosts[holder] for view, holder in lineup.successors.items()}
    return {
        "lineup": pack(lineup),
        "placements": pack(placements),
        **list_fields("views", [shown.id for shown in placements if not shown.hidden]),
        **list_fields("hidden", [shown.id for shown in placements if shown.hidden]),
        **{f"host:{view}": host.encode() for view, host in hosts.items()},
    }


def part_fields(placements: Sequence[Placement], mined: Mapping[str, View]) -> Fields:
    """Views that a reader merged are also kept as the analysis made them, for undoing it."""
    merges = (shown for shown in placements if shown.merged)
    return {f"part:{view}": pack(mined[view]) for one in merges for view in one.parts}


def load_mined(
    redis: Redis, name: str, ids: Sequence[str], placements: Sequence[Placement]
) -> dict[str, View]:
    """Views as the analysis made them. `placements` are those now published."""
    parts = {view for shown in placements if shown.merged for view in shown.parts}
    whole = load_documents(redis, name, [view for view in ids if view not in parts], View)
    kept = load_fields(redis, name, [f"part:{view}" for view in ids if view in parts], View)
    return {view.id: unplace_view(view) for view in whole + kept}


def hosts_of(redis: Redis, name: str, ids: Sequence[str]) -> dict[str, str]:
    """The id under which each view is shown, so that links to one that was merged keep working."""
    hosts = redis.hmget(index_key(name), [f"host:{view}" for view in ids]) if ids else []
    return {view: text(host) for view, host in zip(ids, hosts, strict=True) if host}


def hidden_views(redis: Redis, name: str) -> set[str]:
    """With the views that were merged into them."""
    placements = find_field(redis, name, "placements", list[Placement]) or []
    return {view for shown in placements if shown.hidden for view in shown.parts}


def load_view_cards(redis: Redis, name: str, ids: Sequence[str]) -> list[View]:
    return load_fields(redis, name, [f"card:{view}" for view in ids], View)


@of_one_revision
def page_views(
    redis: Redis, name: str, offset: int = 0, limit: int = PAGE_SIZE, *, hidden: bool = False
) -> Page[View]:
    ids = list_page(redis, name, "hidden" if hidden else "views", list[str], offset, limit)
    return Page(load_view_cards(redis, name, ids.items), ids.total, offset)


@of_one_revision
def load_view_card(redis: Redis, name: str, view_id: str) -> View:
    return load_view_cards(redis, name, [_host_of(redis, name, view_id)])[0]


@of_one_revision
def page_sentences(
    redis: Redis, name: str, view_id: str, offset: int = 0, limit: int = PAGE_SIZE
) -> Page[Member]:
    return document_page(redis, name, _host_of(redis, name, view_id), list[Member], offset, limit)


def _host_of(redis: Redis, name: str, view_id: str) -> str:
    if host := hosts_of(redis, name, [view_id]).get(view_id):
        return host
    raise NotFoundError(f"topic {name!r} has no view {view_id!r}")
