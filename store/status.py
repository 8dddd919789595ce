"""The health of the whole installation."""

from msgspec import Struct
from redis import Redis

from pipeline.records.coverage import SourceHealth
from store.agenda import STAGES, Stage, busy_topics
from store.articles import count_articles
from store.connection import server_warnings
from store.coverage import source_health
from store.heartbeats import SCHEDULER, Process, live_processes
from store.inbox import count_waiting
from store.leases import is_held
from store.quarantine import Quarantined, list_quarantined
from store.queues import stage_queue
from store.topics import list_topics


class QueueStatus(Struct, frozen=True, kw_only=True):
    name: Stage
    queued: int
    running: int
    # Within the last hour.
    failed: int
    workers: int


class Memory(Struct, frozen=True, kw_only=True):
    used_bytes: int
    limit_bytes: int | None


class SystemStatus(Struct, frozen=True, kw_only=True):
    scheduler_alive: bool
    queues: list[QueueStatus]
    workers: list[Process]
    topics: int
    articles: int
    # Articles collected and not yet stored.
    inbox: int
    sources: list[SourceHealth]
    quarantine: list[Quarantined]
    memory: Memory
    warnings: list[str]


def system_status(redis: Redis) -> SystemStatus:
    processes = live_processes(redis)
    names = [topic.name for topic in list_topics(redis)]
    memory = redis.info("memory")
    return SystemStatus(
        scheduler_alive=any(process.role == SCHEDULER for process in processes),
        queues=[_queue_status(redis, stage, processes) for stage in STAGES],
        workers=[process for process in processes if process.role != SCHEDULER],
        topics=len(names),
        articles=sum(count_articles(redis, name) for name in names),
        inbox=sum(count_waiting(redis, name) for name in names),
        sources=source_health(redis),
        quarantine=[record for name in names for record in list_quarantined(redis, name)],
        memory=Memory(
            used_bytes=memory["used_memory"], limit_bytes=memory.get("maxmemory") or None
        ),
        warnings=server_warnings(redis),
    )


def _queue_status(redis: Redis, stage: Stage, processes: list[Process]) -> QueueStatus:
    queue = stage_queue(redis, stage)
    return QueueStatus(
        name=stage,
        queued=queue.count,
        running=sum(is_held(redis, name, stage) for name in busy_topics(redis)),
        failed=queue.failed_job_registry.count,
        workers=sum(process.role == stage for process in processes),
    )
