"""A container's health check: `python -m workers.health` succeeds while a scheduler or worker on
this host is beating."""

import socket
import sys

from pipeline.errors import NewsviewsError
from store.connection import open_store
from store.heartbeats import live_processes
from store.settings import read_settings


def main() -> None:
    try:
        with open_store(read_settings()) as store:
            hosts = {process.host for process in live_processes(store.redis)}
    except NewsviewsError as error:
        sys.exit(str(error))
    if socket.gethostname() not in hosts:
        sys.exit("no scheduler or worker on this host has been heard from")


if __name__ == "__main__":
    main()
