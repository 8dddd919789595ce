import click

from newsviews.cli.options import json_option
from newsviews.cli.stored import users_store
from newsviews.cli.terminal import show, show_heading, show_json, show_table
from newsviews.wording import counted
from store.status import SystemStatus, system_status

_MEGABYTE = 1 << 20


@click.command()
@json_option
def command(as_json: bool) -> None:
    with users_store() as store:
        status = system_status(store.redis)
    if as_json:
        show_json(status)
    else:
        _show_status(status)


def _show_status(status: SystemStatus) -> None:
    used, limit = status.memory.used_bytes, status.memory.limit_bytes
    room = f" of {limit / _MEGABYTE:,.0f} MB" if limit else ""
    stored = f"{counted(status.topics, 'topic')}, {counted(status.articles, 'article')}"
    show(f"{stored}; {status.inbox:,} in the inbox, {len(status.quarantine):,} quarantined")
    show(f"Redis memory: {used / _MEGABYTE:,.1f} MB{room}")
    show(f"Scheduler: {'running' if status.scheduler_alive else 'not running'}")
    for warning in status.warnings:
        show(f"Warning: {warning}")
    show_heading("Queues")
    show_table(
        ("queue", "workers", "queued", "running", "failed in the last hour"),
        ((one.name, one.workers, one.queued, one.running, one.failed) for one in status.queues),
    )
    if status.sources:
        show_heading("Sources")
        show_table(
            ("topic", "collector", "last success", "failures", "error"),
            (
                (one.topic, one.collector, one.last_success, one.failures, one.error)
                for one in status.sources
            ),
        )
