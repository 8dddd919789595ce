"""Opening the store, and saying in one line what is wrong with it."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from msgspec import Struct
from msgspec.structs import replace
from redis import Redis
from redis.exceptions import AuthenticationError, OutOfMemoryError, RedisError, ResponseError

from pipeline.errors import InputError, ServiceError
from store.embedded import embedded_server
from store.keys import PRIVATE
from store.settings import Settings

# Raise it when stored values change in a way that older code would misread.
FORMAT_VERSION = 1
FORMAT_KEY = PRIVATE + "format"

_CONNECT_SECONDS = 5
# Longer than any blocking read of ours, so that only a silent server reaches it.
_REPLY_SECONDS = 60


class Store(Struct, frozen=True):
    redis: Redis
    url: str
    # With `redis_url` set, so that child processes reach this same server.
    settings: Settings
    # Ways in which the server could lose data, to be shown at start-up.
    warnings: list[str] = []
    # Where the embedded server keeps its data, if that is the one in use.
    folder: Path | None = None


@contextmanager
def open_store(settings: Settings) -> Iterator[Store]:
    """Redis failures inside the block are raised as ServiceError."""
    with ExitStack() as stack:
        folder = settings.home_folder / "redis"
        url = settings.redis_url or stack.enter_context(embedded_server(folder))
        redis = stack.enter_context(connect(url))
        try:
            _check_format(redis)
            yield Store(
                redis,
                url,
                replace(settings, redis_url=url),
                server_warnings(redis),
                None if settings.redis_url else folder,
            )
        except RedisError as error:
            raise ServiceError(describe_failure(error, url)) from error


def connect(url: str) -> Redis:
    """A client that connects on first use. A forked process makes its own."""
    try:
        return Redis.from_url(
            url, socket_connect_timeout=_CONNECT_SECONDS, socket_timeout=_REPLY_SECONDS
        )
    except ValueError as error:
        raise InputError(
            "NEWSVIEWS_REDIS_URL is not a URL like redis://:password@host:6379/0"
        ) from error


def describe_failure(error: RedisError, url: str) -> str:
    parts = urlsplit(url)
    server = f"Redis at {parts.netloc.rpartition('@')[2] or parts.path}"
    if isinstance(error, OutOfMemoryError) or "maxmemory" in str(error):
        return f"{server} is full: raise its maxmemory, or remove a topic with --purge"
    if isinstance(error, AuthenticationError):
        return f"{server} refused the user name or password in NEWSVIEWS_REDIS_URL"
    if isinstance(error, ResponseError):
        return f"{server} refused a command: {error}"
    return f"{server} cannot be reached: {error}"


def server_warnings(redis: Redis) -> list[str]:
    """Read from INFO, because hosted servers often forbid CONFIG."""
    server = redis.info()
    warnings = []
    policy = server.get("maxmemory_policy", "noeviction")
    if policy != "noeviction":
        warnings.append(
            f"this Redis evicts keys when full (maxmemory-policy {policy}), "
            "which loses articles: set it to noeviction"
        )
    if not server.get("aof_enabled", True):
        warnings.append(
            "this Redis does not persist each write (appendonly no), "
            "so a crash loses articles: set appendonly yes"
        )
    return warnings


def _check_format(redis: Redis) -> None:
    stored = redis.get(FORMAT_KEY)
    if stored is None:
        redis.set(FORMAT_KEY, FORMAT_VERSION, nx=True)
    elif int(stored) != FORMAT_VERSION:
        raise ServiceError(
            f"this Redis holds data in format {int(stored)}, and this version of newsviews reads "
            f"format {FORMAT_VERSION}: use the version that wrote it, or another database"
        )
