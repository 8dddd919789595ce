"""Seeing that all work which is owed has a job. Anyone may call this at any time: it is how one
stage starts the next, and how work lost with a process or a job is taken up again."""

from redis import Redis

from store.agenda import announce, load_agenda, retire, retire_if_idle
from store.leases import is_held
from store.queues import enqueue, is_queued
from store.topics import find_topic


def dispatch(redis: Redis, name: str, *, may_jump_queue: bool = True) -> None:
    if find_topic(redis, name) is None:
        retire(redis, name)
        return
    agenda = load_agenda(redis, name)
    if not agenda.due:
        retire_if_idle(redis, name)
    for stage in agenda.due:
        if not is_queued(redis, name, stage) and not is_held(redis, name, stage):
            # A topic's first collection is its backfill, and waits behind those already live.
            urgent = may_jump_queue and stage == "crawl" and agenda.collected > 0
            enqueue(redis, name, stage, urgent=urgent)
            announce(redis, name)
