"""What a route can ask for, beyond the parts of its path."""

from datetime import UTC, datetime
from typing import Annotated

from fastapi import Depends, Query, Request
from redis import Redis

MAX_PAGE_SIZE = 200
_MAX_OFFSET = 10**9


# These are async only so that they need no thread.
async def _redis(request: Request) -> Redis:
    redis: Redis = request.app.state.store.redis
    return redis


async def _now() -> datetime:
    return datetime.now(UTC)


Client = Annotated[Redis, Depends(_redis)]
Now = Annotated[datetime, Depends(_now)]
Offset = Annotated[int, Query(ge=0, le=_MAX_OFFSET)]
Limit = Annotated[int, Query(ge=1, le=MAX_PAGE_SIZE)]
