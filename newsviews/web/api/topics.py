"""Listing, adding, changing and removing topics."""

from typing import Annotated

from fastapi import Depends, Form

from crawler.catalogue import SOURCES, Source
from newsviews.web.api.routing import JsonRouter, body_of
from newsviews.web.operations.editing import NewTopic, TopicChanges, change_topic, create_topic
from newsviews.web.operations.preview import Preview, preview_query
from newsviews.web.operations.topics import ShownTopic, page_topics, show_topic
from newsviews.web.operations.uploading import (
    Upload,
    Uploaded,
    received_upload,
    upload_new_topic,
    upload_to_topic,
)
from newsviews.web.parameters import Client, Limit, Now, Offset
from store.reports import Page
from workers.topics import pause_topic, remove_topic, request_refresh, resume_topic

api = JsonRouter("Topics")


@api.json("GET", "/topics")
def topics(redis: Client, now: Now, offset: Offset = 0, limit: Limit = 50) -> Page[ShownTopic]:
    return page_topics(redis, now, offset, limit)


@api.json("POST", "/topics", takes=NewTopic, status=201)
def add(redis: Client, new: Annotated[NewTopic, body_of(NewTopic)], now: Now) -> ShownTopic:
    """Add a topic and start collecting."""
    return create_topic(redis, new, now)


@api.json("GET", "/topics/{name}")
def topic(redis: Client, name: str, now: Now) -> ShownTopic:
    """Settings, state, freshness and live progress."""
    return show_topic(redis, name, now)


@api.json("PATCH", "/topics/{name}", takes=TopicChanges)
def edit(
    redis: Client, name: str, changes: Annotated[TopicChanges, body_of(TopicChanges)], now: Now
) -> ShownTopic:
    return change_topic(redis, name, changes, now)


@api.json("DELETE", "/topics/{name}", status=204)
def remove(redis: Client, name: str, purge: bool = False) -> None:
    """Articles and feedback are kept unless purged."""
    remove_topic(redis, name, purge=purge)


@api.json("POST", "/topics/{name}/refresh", status=202)
def refresh(redis: Client, name: str, now: Now, rebuild: bool = False) -> ShownTopic:
    """Returns at once. The report is ready when the topic's `progress.busy` is false."""
    request_refresh(redis, name, rebuild=rebuild)
    return show_topic(redis, name, now)


@api.json("POST", "/topics/{name}/pause")
def pause(redis: Client, name: str, now: Now) -> ShownTopic:
    pause_topic(redis, name)
    return show_topic(redis, name, now)


@api.json("POST", "/topics/{name}/resume")
def resume(redis: Client, name: str, now: Now) -> ShownTopic:
    resume_topic(redis, name)
    return show_topic(redis, name, now)


@api.json("GET", "/sources")
def sources() -> dict[str, Source]:
    """The services that a topic's `sources` can name, with their terms of use."""
    return SOURCES


@api.json("GET", "/preview")
def preview(redis: Client, query: str, topic: str | None = None) -> Preview:
    """Try a query on a sample of the articles already collected."""
    return preview_query(redis, query, topic)


@api.json("POST", "/uploads", status=201)
def upload_topic(
    redis: Client,
    upload: Annotated[Upload, Depends(received_upload)],
    name: Annotated[str, Form()] = "",
) -> Uploaded:
    """Make a topic from a file. Its name defaults to the file's."""
    return upload_new_topic(redis, name, upload)


@api.json("POST", "/topics/{name}/uploads", status=201)
def upload_more(
    redis: Client, name: str, upload: Annotated[Upload, Depends(received_upload)]
) -> Uploaded:
    """Add a file's rows to a topic."""
    return upload_to_topic(redis, name, upload)
