"""Everything in one terminal: children that are restarted when they die, and stopped together."""

import logging
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

from redis.exceptions import RedisError

from pipeline.errors import NewsviewsError, ServiceError
from store.agenda import STAGES
from store.connection import Store
from store.embedded import embedded_server
from store.reader_port import open_reader_port
from workers.processes import catch_stop_signals, describe_exit, fork, rest, stop, stop_requested
from workers.scheduler import run_scheduler
from workers.webhooks import check_webhooks
from workers.worker import work

Task = Callable[[], object]

# A child that dies at once is restarted no faster than this.
_RESTART_SECONDS = 1.0
# A child that refuses to start, say for a port in use, is not cured by a restart.
_START_SECONDS = 15.0

logger = logging.getLogger(__name__)


def run_everything(
    store: Store, extras: Mapping[str, Task], *, redis_port: int | None = None
) -> None:
    """The scheduler, a worker for each queue and the extras, until a signal."""
    check_webhooks(store.settings)
    tasks: dict[str, Task] = {"scheduler": partial(run_scheduler, store.settings)}
    tasks |= {f"{stage} worker": partial(work, store.settings, stage) for stage in STAGES}
    supervise({**tasks, **extras}, partial(_tend_server, store, redis_port))


def hold_store(store: Store, port: int | None = None) -> None:
    """Keeps the embedded server, and its port, open until a signal."""
    catch_stop_signals()
    while not stop_requested():
        _tend_server(store, port)
        rest(_RESTART_SECONDS)


def supervise(tasks: Mapping[str, Task], each_second: Task) -> None:
    catch_stop_signals()
    began = time.monotonic()
    children = {}
    try:
        for name, task in tasks.items():
            children[name] = fork(partial(_report_refusal, name, task))
        while not stop_requested():
            each_second()
            for name, child in children.items():
                if child.exitcode is None:
                    continue
                if child.exitcode > 0 and time.monotonic() - began < _START_SECONDS:
                    raise ServiceError(f"the {name} could not start")
                logger.warning("the %s %s: restarting it", name, describe_exit(child.exitcode))
                children[name] = fork(partial(_report_refusal, name, tasks[name]))
            rest(_RESTART_SECONDS)
    finally:
        stop(children.values())


def _report_refusal(name: str, task: Task) -> None:
    try:
        task()
    except NewsviewsError as error:
        logger.error("%s: %s", name, error)
        raise SystemExit(1) from error


def _tend_server(store: Store, port: int | None) -> None:
    if store.folder:
        # Joining it again restarts whatever part of it has been killed.
        with embedded_server(store.folder), suppress(RedisError):
            if port:
                open_reader_port(store, port)
