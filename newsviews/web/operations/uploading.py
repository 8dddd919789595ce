"""A file from the user's own machine, as a new topic or as more articles for one."""

from itertools import chain, count
from pathlib import PureWindowsPath
from typing import Annotated, Literal, NamedTuple

from fastapi import Form, UploadFile
from msgspec import Struct
from msgspec.structs import replace
from redis import Redis

from crawler.files import read_upload
from crawler.files.contents import Remark
from crawler.uploads import add_upload
from pipeline.errors import InputError
from pipeline.records.columns import FileOptions
from pipeline.records.topic import Collector, Topic, slug
from store.articles import count_articles
from store.crawl_state import DEFAULT_COLLECTORS
from store.topics import find_topic, load_topic
from workers.topics import add_topic, edit_topic, request_refresh

_REMARKS_SHOWN = 100
_MAX_FILE_NAME_LENGTH = 255
# Leaves room in a topic's name for a number.
_STEM_LENGTH = 48
# File readers advise with the command line's options. Here those are fields of the form.
_FIELDS = {
    "--column text=NAME": "the text column field",
    "pass --date-order dmy or mdy": "choose the date order",
    "--encoding": "the encoding field",
    "--sheet": "the sheet field",
}


class Upload(NamedTuple):
    # Only a label: it never reaches the file system.
    file_name: str
    data: bytes
    options: FileOptions
    # The user's word for it, where no column shows that the rows are reviews.
    reviews: bool


class Uploaded(Struct, frozen=True, kw_only=True):
    topic: str
    articles: int
    skipped: int
    # The first skipped rows, and then whatever else the user should know.
    remarks: list[Remark]


def received_upload(
    file: UploadFile,
    reviews: Annotated[bool, Form()] = False,
    text_column: Annotated[str, Form()] = "",
    date_order: Annotated[Literal["dmy", "mdy"] | None, Form()] = None,
    sheet: Annotated[str | None, Form()] = None,
    encoding: Annotated[str | None, Form()] = None,
) -> Upload:
    # Some browsers send the whole path, and a Windows path splits at either kind of slash.
    name = PureWindowsPath(file.filename or "").name[-_MAX_FILE_NAME_LENGTH:] or "upload"
    columns = {"text": text_column} if text_column else {}
    options = FileOptions(columns=columns, date_order=date_order, sheet=sheet, encoding=encoding)
    return Upload(name, file.file.read(), options, reviews)


def upload_new_topic(redis: Redis, name: str, upload: Upload) -> Uploaded:
    if name and _is_taken(redis, name):
        raise InputError(f"the name {name!r} is taken, by a topic or by a removed one's articles")
    collector = Collector("upload", upload.file_name)
    topic = Topic(name=name or _free_name(redis, upload.file_name), collectors=(collector,))
    uploaded = _store(redis, topic, upload)
    add_topic(redis, topic)
    return uploaded


def upload_to_topic(redis: Redis, name: str, upload: Upload) -> Uploaded:
    topic, collector = load_topic(redis, name), Collector("upload", upload.file_name)
    uploaded = _store(redis, topic, upload)
    if collector not in topic.collectors:
        # Naming a collector would otherwise switch the default ones off.
        collectors = (*(topic.collectors or DEFAULT_COLLECTORS), collector)
        edit_topic(redis, replace(topic, collectors=collectors))
    elif not topic.paused:
        request_refresh(redis, name)
    return uploaded


def _is_taken(redis: Redis, name: str) -> bool:
    """A removed topic's articles would be mixed with the file's."""
    return bool(find_topic(redis, name) or count_articles(redis, name))


def _free_name(redis: Redis, file_name: str) -> str:
    stem = slug(file_name.partition(".")[0][:_STEM_LENGTH]) or "upload"
    names = chain([stem], (f"{stem}-{number}" for number in count(2)))
    return next(name for name in names if not _is_taken(redis, name))


def _store(redis: Redis, topic: Topic, upload: Upload) -> Uploaded:
    try:
        contents = read_upload(upload.file_name, upload.data, upload.options)
    except InputError as error:
        raise InputError(_as_fields(str(error))) from error
    if not contents.articles:
        cause = f" ({contents.skipped[0]})" if contents.skipped else ""
        raise InputError(f"{upload.file_name} holds no articles{cause}")
    articles = [replace(one, kind="review") if upload.reviews else one for one in contents.articles]
    add_upload(redis, topic, upload.file_name, articles)
    remarks = [*contents.skipped[:_REMARKS_SHOWN], *contents.notes[:_REMARKS_SHOWN]]
    return Uploaded(
        topic=topic.name,
        articles=len(articles),
        skipped=len(contents.skipped),
        remarks=[replace(remark, reason=_as_fields(remark.reason)) for remark in remarks],
    )


def _as_fields(message: str) -> str:
    for option, field in _FIELDS.items():
        message = message.replace(option, field)
    return message
