"""Topics kept in a TOML file, one `[topics.NAME]` table each, named like the command's options."""

import tomllib
from collections.abc import Sequence
from datetime import date
from pathlib import Path

import msgspec
from msgspec import Struct
from redis import Redis

from pipeline.errors import InputError
from pipeline.records.columns import FileOptions
from pipeline.records.method import Method, MethodName
from pipeline.records.topic import Collector, CollectorKind, Topic
from pipeline.records.window import Window
from store import topics
from workers.schedules import DEFAULT_SCHEDULE
from workers.topics import add_topic, check_topic, edit_topic, remove_topic

Targets = str | list[str]

_URL_KINDS: tuple[CollectorKind, ...] = ("feed", "site", "url", "source")
_PATH_KINDS: tuple[CollectorKind, ...] = ("urls", "opml", "file")
_NO_SCHEDULE = "never"


class _Entry(Struct, kw_only=True, forbid_unknown_fields=True):
    query: str = ""
    since: date | None = None
    until: date | None = None
    last: str | None = None
    include_undated: bool = False
    timezone: str = "UTC"
    # An interval, a cron line, or "never".
    every: str = DEFAULT_SCHEDULE
    paused: bool = False
    retention: str | None = None
    feed: Targets = []
    site: Targets = []
    url: Targets = []
    source: Targets = []
    urls: Targets = []
    opml: Targets = []
    file: Targets = []
    method: MethodName = "default"
    top_sentences: int | None = None
    sweep: bool = False
    clusters_from: str | None = None
    reference: str | None = None
    sentence_model: str | None = None
    language: str | None = None
    files: FileOptions = FileOptions()


class _File(Struct, forbid_unknown_fields=True):
    topics: dict[str, object]


class Applied(Struct, frozen=True, kw_only=True):
    added: list[str]
    changed: list[str]
    unchanged: list[str]
    removed: list[str]
    # Not in the file, and left alone for want of `prune`.
    unlisted: list[str]


def read_topic_file(path: str | Path) -> list[Topic]:
    """Paths in it are relative to the file."""
    try:
        tables = msgspec.convert(tomllib.loads(Path(path).read_text("utf-8-sig")), _File).topics
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except ValueError as error:
        raise InputError(f"{path} is not TOML with a [topics.NAME] table each: {error}") from error
    found = []
    for name, table in tables.items():
        try:
            found.append(_topic(name, msgspec.convert(table, _Entry), Path(path).parent))
        except (msgspec.ValidationError, InputError) as error:
            raise InputError(f"{path}: topic {name}: {error}") from error
    return found


def apply_topics(redis: Redis, wanted: Sequence[Topic], *, prune: bool = False) -> Applied:
    """Every topic is checked before any is changed."""
    for topic in wanted:
        try:
            check_topic(topic)
        except InputError as error:
            raise InputError(f"topic {topic.name}: {error}") from error
    existing = {topic.name for topic in topics.list_topics(redis)}
    added, changed, unchanged = list[str](), list[str](), list[str]()
    for topic in wanted:
        if topic.name in existing:
            (changed if edit_topic(redis, topic) else unchanged).append(topic.name)
        else:
            add_topic(redis, topic)
            added.append(topic.name)
    unlisted = sorted(existing - {topic.name for topic in wanted})
    for name in unlisted if prune else ():
        remove_topic(redis, name)
    removed, left = (unlisted, []) if prune else ([], unlisted)
    return Applied(
        added=added, changed=changed, unchanged=unchanged, removed=removed, unlisted=left
    )


def _topic(name: str, entry: _Entry, folder: Path) -> Topic:
    def beside(path: str) -> str:
        return str((folder / Path(path).expanduser()).resolve())

    collectors = (
        Collector(kind, beside(target) if kind in _PATH_KINDS else target, trusted=True)
        for kind in (*_URL_KINDS, *_PATH_KINDS)
        for target in _as_list(getattr(entry, kind))
    )
    return Topic(
        name=name,
        query=entry.query.strip(),
        window=Window(
            since=entry.since,
            until=entry.until,
            last=entry.last,
            include_undated=entry.include_undated,
        ),
        collectors=tuple(dict.fromkeys(collectors)),
        method=Method(
            name=entry.method,
            top_sentences=entry.top_sentences,
            sweep=entry.sweep,
            clusters_from=entry.clusters_from,
            reference=beside(entry.reference) if entry.reference else None,
            sentence_model=entry.sentence_model,
            language=entry.language,
        ),
        files=entry.files,
        schedule=None if entry.every == _NO_SCHEDULE else entry.every,
        timezone=entry.timezone,
        paused=entry.paused,
        retention=entry.retention,
    )


def _as_list(targets: Targets) -> list[str]:
    return [targets] if isinstance(targets, str) else targets
