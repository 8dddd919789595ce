from typing import Any

import click
import msgspec
from msgspec.structs import replace

from crawler.catalogue import check_collectors
from newsviews.cli.options import (
    combined,
    json_option,
    new_topic,
    topic_options,
    views_option,
    with_options,
)
from newsviews.cli.piped import read_piped, store_piped
from newsviews.cli.running import run_options, run_with_progress
from newsviews.cli.stored import show_published, users_store
from newsviews.cli.terminal import show, show_json, tell
from newsviews.cli.topics import show_summaries, show_summary, summarize
from pipeline.errors import InputError
from pipeline.records.article import Article
from pipeline.records.topic import Topic
from store.connection import Store
from store.heartbeats import scheduler_alive
from store.reports import load_report
from store.topics import list_topics, load_topic
from workers import topics
from workers.schedules import DEFAULT_SCHEDULE
from workers.topic_file import apply_topics, read_topic_file

_NEVER = "never"

_schedule_options = combined(
    click.option("--every", metavar="1h", help=f"An interval, a cron line, or {_NEVER}."),
    click.option("--cron", metavar="LINE", help="A cron line, in the topic's time zone."),
    click.option("--retention", metavar="90d", help=f"Delete older articles, or {_NEVER}."),
)


@click.group()
def command() -> None:
    """Changes take effect without a restart."""


@command.command()
@click.argument("query", required=False)
@topic_options
@_schedule_options
@click.option("--name", help="By default it is made from the query.")
@json_option
def add(name: str | None, as_json: bool, **options: Any) -> None:
    """Monitor a query, hourly unless told otherwise."""
    topic = _scheduled(replace(new_topic(name, options), schedule=DEFAULT_SCHEDULE), options)
    piped = read_piped(topic, options)
    with users_store(warn=True) as store:
        topics.add_topic(store.redis, topic)
        _collect_piped(store, topic, piped)
        _confirm(store, topic.name, f"Added {topic.name}.", as_json)
        _advise(store, [topic])


@command.command()
@click.argument("name")
@click.option("--query")
@topic_options
@_schedule_options
@json_option
def edit(name: str, as_json: bool, **options: Any) -> None:
    """Change what is named, and keep the rest. Collectors that are named replace all the old."""
    with users_store() as store:
        topic = _scheduled(with_options(load_topic(store.redis, name), options), options)
        piped = read_piped(topic, options)
        topics.edit_topic(store.redis, topic)
        _collect_piped(store, topic, piped)
        _confirm(store, name, f"Saved {name}.", as_json)
        _advise(store, [topic])


@command.command(name="list")
@json_option
def list_all(as_json: bool) -> None:
    """Show every topic's state."""
    with users_store() as store:
        summaries = [summarize(store.redis, topic) for topic in list_topics(store.redis)]
    if as_json:
        show_json(summaries)
    elif summaries:
        show_summaries(summaries)
    else:
        show("There are no topics yet. Add one with: newsviews topic add QUERY")


@command.command(name="show")
@click.argument("name")
@views_option
@json_option
def show_one(name: str, view_count: int, as_json: bool) -> None:
    """Show a topic's settings, state and latest report."""
    with users_store() as store:
        summary = summarize(store.redis, load_topic(store.redis, name))
        if as_json:
            report = msgspec.to_builtins(load_report(store.redis, name)) if summary.revision else {}
            show_json(report | msgspec.to_builtins(summary))
            return
        show_summary(summary)
        if summary.revision:
            show()
            show_published(store, name, view_count, as_json=False)


@command.command()
@click.argument("name")
@click.option("--rebuild", is_flag=True, help="Analyse from the start, not from the last report.")
@run_options
def refresh(name: str, rebuild: bool, wait: float, view_count: int, as_json: bool) -> None:
    """Collect now, and print the report."""
    with users_store(warn=True) as store:
        run_with_progress(store, name, rebuild=rebuild, wait=wait)
        show_published(store, name, view_count, as_json)


@command.command()
@click.argument("name")
@json_option
def pause(name: str, as_json: bool) -> None:
    """Stop scheduled runs. The report stays."""
    with users_store() as store:
        topics.pause_topic(store.redis, name)
        _confirm(store, name, f"Paused {name}.", as_json)


@command.command()
@click.argument("name")
@json_option
def resume(name: str, as_json: bool) -> None:
    """Start scheduled runs again."""
    with users_store() as store:
        topics.resume_topic(store.redis, name)
        _confirm(store, name, f"Resumed {name}.", as_json)


@command.command()
@click.argument("name")
@click.option("--purge", is_flag=True, help="Also delete its articles and feedback, for good.")
@json_option
def remove(name: str, purge: bool, as_json: bool) -> None:
    """Stop a topic and withdraw its report."""
    with users_store() as store:
        topics.remove_topic(store.redis, name, purge=purge)
    if as_json:
        show_json({"removed": name, "purged": purge})
    elif purge:
        show(f"Removed {name}, with its articles and feedback.")
    else:
        show(f"Removed {name}. Its articles and feedback are kept; --purge deletes them.")


@command.command()
@click.argument("file")
@click.option("--prune", is_flag=True, help="Remove the topics that the file does not name.")
@json_option
def apply(file: str, prune: bool, as_json: bool) -> None:
    """Add and edit topics to match a TOML file."""
    wanted = read_topic_file(file)
    with users_store(warn=True) as store:
        applied = apply_topics(store.redis, wanted, prune=prune)
        if as_json:
            show_json(applied)
        else:
            for outcome, names in msgspec.structs.asdict(applied).items():
                if names:
                    show(f"{outcome.capitalize()}: {', '.join(names)}")
        _advise(store, wanted)


def _scheduled(topic: Topic, options: dict[str, Any]) -> Topic:
    if options["every"] and options["cron"]:
        raise InputError("give --every or --cron, not both")
    given = {"schedule": options["every"] or options["cron"], "retention": options["retention"]}
    changes = {field: value for field, value in given.items() if value is not None}
    return replace(topic, **{f: None if value == _NEVER else value for f, value in changes.items()})


def _collect_piped(store: Store, topic: Topic, piped: list[Article]) -> None:
    if piped:
        store_piped(store.redis, topic, piped)
        topics.request_refresh(store.redis, topic.name)


def _confirm(store: Store, name: str, message: str, as_json: bool) -> None:
    if as_json:
        show_json(summarize(store.redis, load_topic(store.redis, name)))
    else:
        show(message)


def _advise(store: Store, saved: list[Topic]) -> None:
    for notice in dict.fromkeys(notice for topic in saved for notice in check_collectors(topic)):
        tell(notice)
    if any(topic.schedule for topic in saved) and not scheduler_alive(store.redis):
        tell("No scheduler is running, so nothing runs by itself yet. Start one: newsviews up")
