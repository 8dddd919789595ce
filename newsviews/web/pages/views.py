"""One view, and the controls that correct it."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from newsviews.exports.spread import volume_by_view
from newsviews.web.operations.views import page_quotes
from newsviews.web.parameters import Client, Now, Offset
from newsviews.web.rendering import go_to, render_page
from pipeline.records.feedback import MAX_LABEL_LENGTH, Action, ActionKind
from store.feedback import list_feedback
from store.reports import load_overview, load_view_card, page_views
from workers.feedback import give_feedback, undo_feedback

router = APIRouter(prefix="/topics/{name}/views/{view}")

_SENTENCES_PER_PAGE = 25
_CANDIDATES_PER_PAGE = 20


@router.get("")
def view_page(
    request: Request, redis: Client, name: str, view: str, offset: Offset = 0
) -> Response:
    card, overview = load_view_card(redis, name, view), load_overview(redis, name)
    return render_page(
        request,
        "view.html",
        name=name,
        view=card,
        reviews=overview.report.reviews,
        volume=volume_by_view(overview.bins, card.history.volume, []),
        page=page_quotes(redis, name, card.id, offset, _SENTENCES_PER_PAGE),
        size=_SENTENCES_PER_PAGE,
        feedback=list_feedback(redis, name, card.id),
        longest_label=MAX_LABEL_LENGTH,
    )


@router.get("/merge")
def merge_form(
    request: Request, redis: Client, name: str, view: str, offset: Offset = 0
) -> Response:
    return render_page(
        request,
        "merge.html",
        name=name,
        view=load_view_card(redis, name, view),
        page=page_views(redis, name, offset, _CANDIDATES_PER_PAGE),
        size=_CANDIDATES_PER_PAGE,
    )


@router.post("/feedback")
def give(
    redis: Client,
    name: str,
    view: str,
    now: Now,
    kind: Annotated[ActionKind, Form()],
    label: Annotated[str | None, Form()] = None,
    into: Annotated[str | None, Form()] = None,
    amount: Annotated[int, Form()] = 1,
) -> Response:
    give_feedback(redis, name, Action(kind, view, label, into, amount), now)
    return go_to(f"/topics/{name}/views/{into or view}")


@router.post("/undo")
def undo(redis: Client, name: str, view: str, entry: Annotated[str, Form()]) -> Response:
    undo_feedback(redis, name, entry)
    return go_to(f"/topics/{name}/views/{view}")
