"""Running a topic in the foreground, with its progress on standard error."""

import shutil
import sys
import time

import click

from newsviews.cli.options import combined, json_option, views_option
from newsviews.cli.terminal import tell
from newsviews.wording import counted, one_line
from store.agenda import DEFAULT_WAIT_SECONDS
from store.connection import Store
from store.progress import Progress
from workers.run import run_now

_CLEAR_LINE = "\r\x1b[K"
# In a log, a stage gets another line only this often.
_LOG_SECONDS = 5

run_options = combined(
    click.option(
        "--wait",
        type=click.FloatRange(0),
        default=DEFAULT_WAIT_SECONDS,
        metavar="SECONDS",
        help=f"The longest wait for a throttled collector ({DEFAULT_WAIT_SECONDS:.0f}).",
    ),
    views_option,
    json_option,
)


def run_with_progress(
    store: Store,
    name: str,
    *,
    rebuild: bool = False,
    collect: bool = True,
    wait: float = DEFAULT_WAIT_SECONDS,
) -> None:
    line = _ProgressLine()
    try:
        run_now(
            store,
            name,
            rebuild=rebuild,
            collect=collect,
            wait_seconds=wait,
            on_progress=line.update,
        )
    finally:
        line.clear()


class _ProgressLine:
    def __init__(self) -> None:
        self._live = sys.stderr.isatty()
        self._stage, self._told_at = "", 0.0

    def update(self, progress: Progress) -> None:
        if (text := _describe(progress)) is None:
            return
        if self._live:
            click.echo(
                _CLEAR_LINE + text[: shutil.get_terminal_size().columns - 1], nl=False, err=True
            )
        elif progress.stage != self._stage or time.monotonic() - self._told_at > _LOG_SECONDS:
            self._stage, self._told_at = progress.stage, time.monotonic()
            tell(text)

    def clear(self) -> None:
        if self._live:
            click.echo(_CLEAR_LINE, nl=False, err=True)


def _describe(progress: Progress) -> str | None:
    crawl = progress.crawl
    match progress.stage:
        case "collecting":
            waiting = f"; {one_line(crawl.waiting)}" if crawl.waiting else ""
            counts = f"{crawl.found:,} found, {crawl.kept:,} kept, {crawl.pending:,} to fetch"
            return f"Collecting: {counts}{waiting}"
        case "storing":
            return f"Storing {counted(progress.waiting, 'article')}"
        case "analysing":
            return f"Analysing {counted(progress.stored, 'article')}"
    return None
