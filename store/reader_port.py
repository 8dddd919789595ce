"""Offering the embedded server's public keys on a loopback port."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from urllib.parse import quote

from redis.exceptions import RedisError, ResponseError

from pipeline.errors import InputError, ServiceError
from store.connection import Store
from store.embedded import lasting_secret
from store.reader_account import READER, grant_reader


@contextmanager
def offer_reader_port(store: Store, port: int) -> Iterator[str]:
    """The read-only account's URL. The port closes at the end, if it was opened here."""
    before = _offered_port(store) if store.folder else 0
    url = open_reader_port(store, port)
    try:
        yield url
    finally:
        with suppress(RedisError):
            store.redis.config_set("port", before)


def open_reader_port(store: Store, port: int) -> str:
    """Safe to repeat, as it must be: a restarted server forgets both the port and the account."""
    if store.folder is None:
        raise InputError(
            "only the embedded server can be given a port: on the server in NEWSVIEWS_REDIS_URL, "
            "set NEWSVIEWS_READER_PASSWORD and the scheduler creates the read-only account"
        )
    password = store.settings.reader_password or lasting_secret(store.folder / "reader-password")
    grant_reader(store.redis, password)
    if (offered := _offered_port(store)) not in (0, port):
        raise InputError(f"another command already offers this Redis on port {offered}")
    try:
        store.redis.config_set("port", port)
    except ResponseError as error:
        raise ServiceError(f"cannot listen on 127.0.0.1:{port}: it is in use") from error
    return f"redis://{READER}:{quote(password, safe='')}@127.0.0.1:{port}"


def _offered_port(store: Store) -> int:
    return int(store.redis.config_get("port")["port"] or 0)
