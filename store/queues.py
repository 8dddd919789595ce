"""The RQ queues, one for each stage. A job carries only a topic's name, as JSON."""

import secrets

from redis import Redis
from rq import Queue
from rq.job import Job
from rq.serializers import JSONSerializer

from store.agenda import Stage
from store.codec import text
from store.keys import LIVE

# Long enough to look at with `rq info`. RQ's own default keeps failures for a year.
_FINISHED_SECONDS = 60
_FAILED_SECONDS = 3600
# Stages set their own limits: a backfill may rightly take days.
_NO_TIMEOUT = -1


def stage_queue(redis: Redis, stage: Stage) -> Queue:
    return Queue(stage, connection=redis, serializer=JSONSerializer)


def _latest(name: str, stage: Stage) -> str:
    return f"{LIVE}job:{name}:{stage}"


def enqueue(redis: Redis, name: str, stage: Stage, *, urgent: bool) -> None:
    """In place of any that is waiting, so that a queue holds at most one job for each topic."""
    job_id = f"{stage}-{name}-{secrets.token_hex(4)}"
    with redis.pipeline() as transaction:
        stage_queue(redis, stage).enqueue_call(
            "workers.jobs.run_stage",
            args=(stage, name),
            job_id=job_id,
            description=f"{stage} {name}",
            timeout=_NO_TIMEOUT,
            result_ttl=_FINISHED_SECONDS,
            failure_ttl=_FAILED_SECONDS,
            at_front=urgent,
            pipeline=transaction,
        )
        transaction.set(_latest(name, stage), job_id, get=True)
        replaced = transaction.execute()[-1]
    _cancel(redis, stage, replaced)


def latest_job(redis: Redis, name: str, stage: Stage) -> str | None:
    job_id = redis.get(_latest(name, stage))
    return text(job_id) if job_id else None


def is_queued(redis: Redis, name: str, stage: Stage) -> bool:
    """Both the job and its place in the queue are checked, as either can be deleted alone."""
    job_id = latest_job(redis, name, stage)
    return (
        job_id is not None
        and stage_queue(redis, stage).get_job_position(job_id) is not None
        and Job.exists(job_id, redis)
    )


def take_job(redis: Redis, name: str, stage: Stage) -> Job | None:
    """This topic's job, wherever it stands in the queue."""
    queue, job_id = stage_queue(redis, stage), latest_job(redis, name, stage)
    return queue.fetch_job(job_id) if job_id and queue.remove(job_id) else None


def drop_job(redis: Redis, name: str, stage: Stage) -> None:
    _cancel(redis, stage, redis.getdel(_latest(name, stage)))


def _cancel(redis: Redis, stage: Stage, job_id: bytes | str | None) -> None:
    """Unless a worker has taken it."""
    if job_id and stage_queue(redis, stage).remove(text(job_id)):
        redis.delete(Job.key_for(text(job_id)))
