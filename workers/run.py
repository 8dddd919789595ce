"""Running one topic now, with whatever workers that needs."""

import logging
import time
from collections.abc import Callable
from functools import partial
from multiprocessing.process import BaseProcess

from redis.exceptions import RedisError

from pipeline.errors import InputError, ServiceError
from store.agenda import DEFAULT_WAIT_SECONDS, STAGES, Agenda, Stage, announcements, load_agenda
from store.connection import Store
from store.heartbeats import check_writable, live_roles
from store.progress import Progress, load_progress
from store.queues import is_queued
from store.settings import Settings
from store.topics import load_topic
from workers.dispatch import dispatch
from workers.outage import wait_for_redis
from workers.processes import describe_exit, fork, stop
from workers.topics import request_refresh
from workers.webhooks import check_webhooks, deliver_pending
from workers.worker import work

# Each stage starts the next at once. This is how often progress is shown and lost work is noticed.
_TICK_SECONDS = 0.2
# Standing workers that leave a job waiting this long are busy or dead, and get help.
_PATIENCE_SECONDS = 1.0


def run_now(
    store: Store,
    name: str,
    *,
    rebuild: bool = False,
    collect: bool = True,
    wait_seconds: float = DEFAULT_WAIT_SECONDS,
    on_progress: Callable[[Progress], object] = lambda progress: None,
) -> None:
    """Returns when the report is published. Without `collect`, it finishes what is already owed."""
    redis = store.redis
    check_webhooks(store.settings)
    run, abandoned = None, load_agenda(redis, name).abandoned
    if collect:
        run = request_refresh(redis, name, rebuild=rebuild, wait_seconds=wait_seconds)
    crew = _Crew(store, name)
    try:
        # Started together, so that the models load while the crawl runs.
        for stage in STAGES if collect else ():
            if stage not in live_roles(redis):
                crew.start(stage)
        while True:
            try:
                agenda = _follow(store, name, run, crew, on_progress)
                break
            except RedisError:
                wait_for_redis(redis, store.url, store.settings.lease_seconds)
    finally:
        crew.stop()
    # There may be no scheduler to send this run's alerts.
    deliver_pending(redis, store.settings)
    if agenda.error and (collect or agenda.abandoned > abandoned):
        raise (InputError if agenda.error_is_input else ServiceError)(agenda.error)


def _follow(
    store: Store,
    name: str,
    run: int | None,
    crew: "_Crew",
    on_progress: Callable[[Progress], object],
) -> Agenda:
    redis, shown = store.redis, None
    with announcements(redis, name) as listener:
        while True:
            load_topic(redis, name)
            agenda = load_agenda(redis, name)
            if not agenda.due or (run is not None and agenda.published >= run):
                return agenda
            crew.staff(agenda.due)
            if (progress := load_progress(redis, name)) != shown:
                on_progress(shown := progress)
            if not listener.get_message(timeout=_TICK_SECONDS):
                check_writable(redis)
                dispatch(redis, name)


class _Crew:
    """The workers that this command starts for its own topic."""

    def __init__(self, store: Store, name: str) -> None:
        self._store, self._name = store, name
        self._workers: dict[Stage, BaseProcess] = {}
        self._unqueued_at: dict[Stage, float] = {}

    def start(self, stage: Stage) -> None:
        self._workers[stage] = fork(partial(_work_quietly, self._store.settings, stage, self._name))

    def staff(self, due: list[Stage]) -> None:
        redis, now = self._store.redis, time.monotonic()
        for stage in STAGES:
            worker = self._workers.get(stage)
            if worker and (worker.exitcode or 0) > 0:
                raise ServiceError(f"the {stage} worker {describe_exit(worker.exitcode)}")
            if stage not in due or not is_queued(redis, self._name, stage):
                self._unqueued_at[stage] = now
            elif not (worker and worker.is_alive()):
                waited = now - self._unqueued_at.setdefault(stage, now)
                if waited > _PATIENCE_SECONDS or stage not in live_roles(redis):
                    self.start(stage)

    def stop(self) -> None:
        stop(self._workers.values())


def _work_quietly(settings: Settings, stage: Stage, name: str) -> None:
    """The command itself reports outages and failures."""
    logging.getLogger("workers").setLevel(logging.ERROR)
    work(settings, stage, only_topic=name)
