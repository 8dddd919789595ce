"""An RQ worker for one stage. Each job runs in a process forked from the warmed-up worker."""

import os
import time
from contextlib import suppress
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from typing import NamedTuple

from redis import Redis
from redis.exceptions import RedisError
from rq import Queue, Worker
from rq.exceptions import DequeueTimeout
from rq.executions import Execution
from rq.job import Job
from rq.serializers import JSONSerializer
from rq.suspension import is_suspended

from store.agenda import Stage, announce, announcements
from store.heartbeats import beat, sign_off
from store.queues import stage_queue, take_job
from workers.dispatch import dispatch
from workers.jobs import INTERRUPTED, count_crash
from workers.processes import (
    STOP_CHECK_SECONDS,
    describe_exit,
    fork,
    kill_group,
    stop_requested,
)

# A job that outlasts its turn goes on in the background, so that it does not hold up the queue.
_TURN_SECONDS: dict[Stage, int] = {"crawl": 1, "ingest": 2, "analyze": 10}
# Crawls mostly wait on other hosts. An analysis takes a core, and up to 2 GB.
_MAX_RUNNING: dict[Stage, int] = {"crawl": 8, "ingest": 2, "analyze": 2}
# With every place taken and others waiting, a crawl this old goes to the back, to resume later.
_LONG_CRAWL_SECONDS = 180
_BEAT_SECONDS = 1
# At a stop, lets a job whose work is done tell RQ so, lest it be listed as failed.
_PARTING_SECONDS = 1
# RQ's defaults leave a killed worker's job listed as running for a quarter of an hour.
_RQ_WORKER_SECONDS = 20
_RQ_CLEAN_UP_SECONDS = 30


class _Running(NamedTuple):
    process: BaseProcess
    job: Job
    execution: Execution
    started: float


class StageWorker(Worker):
    def __init__(self, redis: Redis, stage: Stage) -> None:
        self._stage, self._queue = stage, stage_queue(redis, stage)
        self._running: list[_Running] = []
        super().__init__(
            self._queue,
            connection=redis,
            serializer=JSONSerializer,
            worker_ttl=_RQ_WORKER_SECONDS,
            job_monitoring_interval=_RQ_WORKER_SECONDS,
            maintenance_interval=_RQ_CLEAN_UP_SECONDS,
        )

    def dequeue_job_and_maintain_ttl(
        self, timeout: int | None, max_idle_time: int | None = None
    ) -> tuple[Job, Queue] | None:
        while not stop_requested():
            self._tend()
            if not self._has_room() or is_suspended(self.connection):
                wait([running.process.sentinel for running in self._running], _BEAT_SECONDS)
            elif job := self._next_job():
                return job, self._queue
        return None

    def execute_job(self, job: Job, queue: Queue) -> None:
        execution = self.prepare_execution(job)

        def perform() -> None:
            # A large analysis forks, and a child that hangs must not outlive the job.
            os.setpgrp()
            with suppress(RedisError):
                self.perform_job(job, queue, execution)

        self._running.append(_Running(fork(perform), job, execution, time.monotonic()))

    def teardown(self) -> None:
        deadline = time.monotonic() + _PARTING_SECONDS
        for running in self._running:
            running.process.join(max(deadline - time.monotonic(), 0))
            kill_group(running.process)
        with suppress(RedisError):
            for running in list(self._running):
                self._close(running, "was stopped with its worker")
            sign_off(self.connection, self._stage)
            self.register_death()  # type: ignore[no-untyped-call]

    def subscribe(self) -> None:
        """RQ's remote commands assume one job at a time, and their thread slows each stop."""

    def check_for_suspension(self, burst: bool) -> None:
        """The wait for a job checks it, and tends the running jobs meanwhile."""

    def _install_signal_handlers(self) -> None:
        """The command has set them."""

    def _next_job(self) -> Job | None:
        with suppress(DequeueTimeout):
            found = Queue.dequeue_any(
                [self._queue], _BEAT_SECONDS, self.connection, serializer=JSONSerializer
            )
            return found[0] if found else None
        return None

    def _beat(self) -> None:
        beat(self.connection, self._stage)

    def _has_room(self) -> bool:
        if not self._running:
            return True
        if len(self._running) < _MAX_RUNNING[self._stage]:
            return time.monotonic() - self._running[-1].started > _TURN_SECONDS[self._stage]
        oldest = self._running[0]
        long = self._stage == "crawl" and time.monotonic() - oldest.started > _LONG_CRAWL_SECONDS
        if long and self._queue.count:
            kill_group(oldest.process)
            self._close(oldest, "gave way to other topics")
            return True
        return False

    def _tend(self) -> None:
        for running in list(self._running):
            code = running.process.exitcode
            if code is None:
                if time.monotonic() - running.started > _BEAT_SECONDS:
                    self.maintain_heartbeats(running.job, running.execution)
                continue
            kill_group(running.process)
            if code not in (os.EX_OK, INTERRUPTED):
                count_crash(self.connection, running.job.args[1], self._stage, describe_exit(code))
            self._close(running, describe_exit(code))
        self.set_state("busy" if self._running else "idle")
        self.heartbeat()
        self._beat()
        if self.should_run_maintenance_tasks:
            self.run_maintenance_tasks()  # type: ignore[no-untyped-call]

    def _close(self, running: _Running, cause: str) -> None:
        """Tells RQ of a job whose process could not, and has any work it left taken up again."""
        self._running.remove(running)
        if running.process.exitcode != os.EX_OK:
            self.handle_job_failure(
                running.job, self._queue, exc_string=cause, execution=running.execution
            )
        self.executions.pop(running.execution.id, None)
        dispatch(self.connection, running.job.args[1], may_jump_queue=False)
        announce(self.connection, running.job.args[1])


class TopicWorker(StageWorker):
    """Serves one command's topic, and leaves the rest of the queue to the standing workers."""

    def __init__(self, redis: Redis, stage: Stage, topic: str) -> None:
        super().__init__(redis, stage)
        self._topic = topic

    def _next_job(self) -> Job | None:
        with announcements(self.connection, self._topic) as listener:
            if job := take_job(self.connection, self._topic, self._stage):
                return job
            deadline = time.monotonic() + _BEAT_SECONDS
            while not stop_requested() and time.monotonic() < deadline:
                if listener.get_message(timeout=STOP_CHECK_SECONDS):
                    break
        return None

    def _beat(self) -> None:
        """Other topics must not count on this worker."""
