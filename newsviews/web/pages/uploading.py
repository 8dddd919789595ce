"""The form that takes a file."""

from typing import Annotated

from fastapi import APIRouter, Depends, Form, Request, Response

from newsviews.web.gate import MAX_UPLOAD_MEGABYTES
from newsviews.web.operations.uploading import (
    Upload,
    received_upload,
    upload_new_topic,
    upload_to_topic,
)
from newsviews.web.parameters import Client
from newsviews.web.rendering import go_to, render_page
from pipeline.errors import InputError
from pipeline.records.columns import FileOptions

router = APIRouter()


@router.get("/uploads")
def upload_form(request: Request, topic: str = "") -> Response:
    return _upload_form(request, topic, "", None)


@router.post("/uploads")
def upload(
    request: Request,
    redis: Client,
    upload: Annotated[Upload, Depends(received_upload)],
    name: Annotated[str, Form()] = "",
    topic: Annotated[str, Form()] = "",
) -> Response:
    """Into `topic`, or with none into a new topic called `name`."""
    try:
        uploaded = (
            upload_to_topic(redis, topic, upload)
            if topic
            else upload_new_topic(redis, name, upload)
        )
    except InputError as error:
        return _upload_form(request, topic, name, upload, error)
    if uploaded.remarks:
        return render_page(request, "uploaded.html", uploaded=uploaded)
    return go_to(f"/topics/{uploaded.topic}")


def _upload_form(
    request: Request, topic: str, name: str, upload: Upload | None, error: InputError | None = None
) -> Response:
    return render_page(
        request,
        "upload.html",
        400 if error else 200,
        topic=topic,
        name=name,
        options=upload.options if upload else FileOptions(),
        reviews=upload is not None and upload.reviews,
        megabytes=MAX_UPLOAD_MEGABYTES,
        error=error,
    )
