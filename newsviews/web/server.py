"""Listening, on loopback unless a token guards the door."""

import socket
from collections.abc import Callable

import uvicorn

from newsviews.web.access import is_loopback
from newsviews.web.app import create_app
from pipeline.errors import InputError
from store.connection import Store

# Long enough for a download to finish, short enough that Ctrl-C feels obeyed.
_SHUTDOWN_SECONDS = 3


def serve(store: Store, *, host: str, port: int, on_ready: Callable[[str], None]) -> None:
    """Until interrupted. `on_ready` is given the URL, which names the port where 0 was asked."""
    server = create_server(store, host)
    with listen(host, port) as listener:
        name = f"[{host}]" if ":" in host else host
        on_ready(f"http://{name}:{listener.getsockname()[1]}")
        server.run([listener])


def create_server(store: Store, host: str) -> uvicorn.Server:
    config = uvicorn.Config(
        create_app(store, loopback=is_loopback(host)),
        log_level="warning",
        server_header=False,
        ws="none",
        timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
    )
    return uvicorn.Server(config)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        raise InputError(f"cannot listen on {host} port {port}: {error}") from error
    # Connections inherit this. Without it each reply waits 40 ms between its head and its body.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
