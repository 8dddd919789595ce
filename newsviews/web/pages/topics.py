"""The list of topics, and the buttons that act on one."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from newsviews.web.operations.topics import page_topics, show_topic
from newsviews.web.parameters import Client, Now, Offset
from newsviews.web.rendering import go_to, render_page
from workers.topics import pause_topic, remove_topic, request_refresh, resume_topic

router = APIRouter()
Back = Annotated[str, Form()]

_TOPICS_PER_PAGE = 50


@router.get("/")
@router.get("/topics")
def topics(request: Request, redis: Client, now: Now, offset: Offset = 0) -> Response:
    page = page_topics(redis, now, offset, _TOPICS_PER_PAGE)
    return render_page(request, "topics.html", page=page, size=_TOPICS_PER_PAGE)


@router.post("/topics/{name}/refresh")
def refresh(redis: Client, name: str, back: Back = "/") -> Response:
    request_refresh(redis, name)
    return go_to(back)


@router.post("/topics/{name}/pause")
def pause(redis: Client, name: str, back: Back = "/") -> Response:
    pause_topic(redis, name)
    return go_to(back)


@router.post("/topics/{name}/resume")
def resume(redis: Client, name: str, back: Back = "/") -> Response:
    resume_topic(redis, name)
    return go_to(back)


@router.get("/topics/{name}/remove")
def remove_form(request: Request, redis: Client, name: str, now: Now) -> Response:
    return render_page(request, "remove.html", topic=show_topic(redis, name, now))


@router.post("/topics/{name}/remove")
def remove(redis: Client, name: str, purge: Annotated[bool, Form()] = False) -> Response:
    remove_topic(redis, name, purge=purge)
    return go_to("/")
