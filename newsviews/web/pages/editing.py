"""The forms that add or change a topic. A refused form comes back as it was filled in."""

from datetime import date
from typing import Annotated, Literal, TypeVar

import msgspec
from fastapi import APIRouter, Form, Request, Response
from pydantic import BaseModel

from crawler.catalogue import SOURCES
from newsviews.web.operations.editing import NewTopic, TopicChanges, change_topic, create_topic
from newsviews.web.operations.preview import preview_query
from newsviews.web.operations.topics import ShownTopic, show_topic
from newsviews.web.parameters import Client, Now
from newsviews.web.rendering import go_to, render, render_page
from pipeline.errors import InputError
from pipeline.records.method import MethodName
from workers.schedules import DEFAULT_SCHEDULE

router = APIRouter()
Changes = TypeVar("Changes", bound=TopicChanges)


class TopicForm(BaseModel):
    """The fields as typed. An empty one clears its setting."""

    name: str = ""
    query: str = ""
    window: Literal["none", "last", "days"] = "none"
    last: str = ""
    since: str = ""
    until: str = ""
    include_undated: bool = False
    schedule: str = ""
    timezone: str = "UTC"
    method: MethodName = "default"
    feeds: str = ""
    sites: str = ""
    urls: str = ""
    sources: list[str] = []
    remove: list[str] = []

    def as_changes(self, kind: type[Changes]) -> Changes:
        fields = self.model_dump(exclude={"window"} if kind is NewTopic else {"window", "name"})
        fields |= {name: fields[name].split() for name in ("feeds", "sites", "urls")}
        chosen = {"none": (), "last": ("last",), "days": ("since", "until")}[self.window]
        for name in ("last", "since", "until"):
            fields[name] = fields[name] if name in chosen and fields[name] else None
        try:
            return msgspec.convert(fields, kind)
        except msgspec.ValidationError as error:
            raise InputError(str(error)) from error


@router.get("/add")
def add_form(request: Request) -> Response:
    return _topic_form(request, TopicForm(schedule=DEFAULT_SCHEDULE), None)


@router.post("/add")
def add(request: Request, redis: Client, form: Annotated[TopicForm, Form()], now: Now) -> Response:
    try:
        return go_to(f"/topics/{create_topic(redis, form.as_changes(NewTopic), now).name}")
    except InputError as error:
        return _topic_form(request, form, None, error)


@router.get("/topics/{name}/edit")
def edit_form(
    request: Request,
    redis: Client,
    name: str,
    now: Now,
    since: date | None = None,
    until: date | None = None,
) -> Response:
    """`since` and `until` offer another window, such as the peak."""
    topic = show_topic(redis, name, now)
    since, until = since or topic.window.since, until or topic.window.until
    form = TopicForm(
        query=topic.query,
        window="days" if since or until else "last" if topic.window.last else "none",
        last=topic.window.last or "",
        since=str(since or ""),
        until=str(until or ""),
        include_undated=topic.window.include_undated,
        schedule=topic.schedule or "",
        timezone=topic.timezone,
        method=topic.method,
    )
    return _topic_form(request, form, topic)


@router.post("/topics/{name}/edit")
def edit(
    request: Request, redis: Client, name: str, form: Annotated[TopicForm, Form()], now: Now
) -> Response:
    try:
        change_topic(redis, name, form.as_changes(TopicChanges), now)
    except InputError as error:
        return _topic_form(request, form, show_topic(redis, name, now), error)
    return go_to(f"/topics/{name}")


@router.get("/preview")
def preview(request: Request, redis: Client, query: str = "", topic: str | None = None) -> Response:
    try:
        found = preview_query(redis, query, topic) if query.strip() else None
    except InputError as error:
        return render(request, "parts/preview.html", preview=None, error=error)
    return render(request, "parts/preview.html", preview=found, error=None)


def _topic_form(
    request: Request, form: TopicForm, topic: ShownTopic | None, error: InputError | None = None
) -> Response:
    status = 400 if error else 200
    return render_page(
        request, "topic_form.html", status, form=form, topic=topic, sources=SOURCES, error=error
    )
