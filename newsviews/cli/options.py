"""The options that several commands share, and the topic that they describe."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, get_args

import click
from msgspec.structs import replace

from pipeline.errors import InputError
from pipeline.records.columns import FileOptions
from pipeline.records.method import Method, MethodName
from pipeline.records.topic import Collector, CollectorKind, Topic, slug
from pipeline.records.window import Window, parse_day

Command = TypeVar("Command", bound=Callable[..., Any])
Decorator = Callable[[Command], Command]

_COLLECTORS: dict[CollectorKind, tuple[str, str]] = {
    "feed": ("URL", "An RSS, Atom or JSON feed."),
    "site": ("URL", "A site, whose feeds, sitemaps or search are discovered."),
    "url": ("URL", "One article, or a page of reviews."),
    "urls": ("FILE", "A list of article URLs."),
    "opml": ("FILE", "A list of feeds."),
    "file": ("PATH", "A file or folder of articles, or - for standard input."),
    "source": (
        "NAME",
        "gdelt, major-feeds, arxiv, europepmc, openalex, bing-news or google-news.",
    ),
}
_LOCAL_COLLECTORS = ("urls", "opml", "file")
# Workers cannot read this command's standard input, so its rows are stored as an upload is.
PIPED = Collector("upload", "standard input")


def combined(*decorators: Decorator[Any]) -> Decorator[Any]:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, and nothing else.")
views_option = click.option(
    "--views",
    "view_count",
    type=click.IntRange(0),
    default=10,
    metavar="N",
    help="How many views to print (10).",
)
window_options = combined(
    click.option("--since", metavar="DAY", help="The first day, as YYYY-MM-DD."),
    click.option("--until", metavar="DAY", help="The last day."),
    click.option("--last", metavar="7d", help="A rolling window."),
    click.option(
        "--include-undated/--exclude-undated", default=None, help="Keep articles with no date."
    ),
    click.option("--timezone", metavar="ZONE", help="For days and cron lines (UTC)."),
)
collector_options = combined(
    *(
        click.option(f"--{kind}", multiple=True, metavar=metavar, help=f"{text} Repeatable.")
        for kind, (metavar, text) in _COLLECTORS.items()
    )
)
method_options = combined(
    click.option("--method", type=click.Choice(get_args(MethodName)), help="How views are mined."),
    click.option("--top-sentences", type=int, metavar="N", help="Fix the paper's n."),
    click.option("--sweep", is_flag=True, default=None, help="Print the paper's table 5."),
    click.option("--clusters-from", metavar="COLUMN", help="Describe clusters that you have."),
    click.option("--reference", metavar="PATH", help="Articles to score key words against."),
    click.option("--sentence-model", metavar="NAME", help="A sentence-transformer, or its folder."),
    click.option("--language", metavar="CODE", help="Such as de. Detected by default."),
)
file_options = combined(
    click.option(
        "--column", multiple=True, metavar="FIELD=NAME", help="Such as text=Comment. Repeatable."
    ),
    click.option("--date-order", type=click.Choice(["dmy", "mdy"]), help="How to read 01/02/2024."),
    click.option("--encoding", metavar="NAME", help="A file's encoding. Detected by default."),
    click.option("--sheet", metavar="NAME", help="A workbook's sheet."),
)
topic_options = combined(window_options, collector_options, method_options, file_options)


def new_topic(name: str | None, options: dict[str, Any]) -> Topic:
    topic = with_options(Topic(name="unnamed"), options)
    if not topic.query and not topic.collectors:
        raise InputError("give a query, or name a feed, site, page or file")
    return replace(topic, name=_default_name(topic) if name is None else name)


def with_options(topic: Topic, options: dict[str, Any]) -> Topic:
    """The topic, changed only where an option was given."""
    given = {name: value for name, value in options.items() if value not in (None, ())}
    if "query" in given and not given["query"].strip():
        raise InputError("the query is empty")
    return replace(
        topic,
        window=_window(topic.window, given),
        collectors=_collectors(given) or topic.collectors,
        method=_method(topic.method, given),
        files=_files(topic.files, given),
        **_only(given, "query", "timezone"),
    )


def _window(window: Window, given: dict[str, Any]) -> Window:
    days = {end: parse_day(day) for end, day in _only(given, "since", "until").items()}
    if days or "last" in given:
        kept = {} if "last" in given else {"since": window.since, "until": window.until}
        window = Window(
            **kept | days, last=given.get("last"), include_undated=window.include_undated
        )
    return replace(window, **_only(given, "include_undated"))


def _collectors(given: dict[str, Any]) -> tuple[Collector, ...]:
    return tuple(_collector(kind, target) for kind in _COLLECTORS for target in given.get(kind, ()))


def _collector(kind: CollectorKind, target: str) -> Collector:
    if (kind, target) == ("file", "-"):
        return PIPED
    return Collector(kind, _absolute(target) if kind in _LOCAL_COLLECTORS else target, trusted=True)


def _method(method: Method, given: dict[str, Any]) -> Method:
    changes = _only(given, "top_sentences", "sweep", "clusters_from", "sentence_model", "language")
    if "reference" in given:
        changes["reference"] = _absolute(given["reference"])
    if "sentence_model" in given and Path(given["sentence_model"]).is_dir():
        changes["sentence_model"] = _absolute(given["sentence_model"])
    if given.get("method") == "default":
        changes = {"top_sentences": None, "sweep": False} | changes
    return replace(method, name=given.get("method", method.name), **changes)


def _files(files: FileOptions, given: dict[str, Any]) -> FileOptions:
    columns = dict(files.columns)
    for pair in given.get("column", ()):
        field, _, column = pair.partition("=")
        if not column:
            raise InputError(f"--column takes FIELD=NAME, such as text=Comment, not {pair!r}")
        columns[field] = column
    return replace(files, columns=columns, **_only(given, "date_order", "encoding", "sheet"))


def _default_name(topic: Topic) -> str:
    target = topic.collectors[0].target.rstrip("/") if topic.collectors else ""
    name = slug(topic.query or Path(target).name.partition("?")[0].partition(".")[0])
    if not name:
        raise InputError("no topic name can be made from that: give one with --name")
    return name


def _only(given: dict[str, Any], *names: str) -> dict[str, Any]:
    return {name: given[name] for name in names if name in given}


def _absolute(path: str) -> str:
    """Workers run in other folders."""
    return str(Path(path).expanduser().absolute())
