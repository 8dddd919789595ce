"""The process that keeps an embedded server alive for exactly as long as it has users.

Users hold a shared lock on a file. The kernel drops a lock however its holder dies, so the server
stops even when its last user is killed. Run as a script with only the standard library, so that it
starts at once: `keeper.py FOLDER SERVER_BINARY`.
"""

import fcntl
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

USERS_LOCK = "users.lock"
KEEPER_LOCK = "keeper.lock"
# Held by the server itself, because two servers would happily write to one folder.
SERVER_LOCK = "server.lock"
CONFIG = "server.conf"
LOG = "server.log"

POLL_SECONDS = 0.005


def is_locked(path: Path, wanted: int = fcntl.LOCK_EX) -> bool:
    """Whether someone holds a lock that rules out the wanted one."""
    with path.open("a") as file:
        try:
            fcntl.flock(file, wanted | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
        return False


def keep(folder: Path, binary: str) -> None:
    unused = threading.Event()
    with (folder / USERS_LOCK).open("a") as users:

        def wait_until_unused() -> None:
            # Kept until this process ends, so that newcomers wait for the server to finish.
            fcntl.flock(users, fcntl.LOCK_EX)
            unused.set()

        threading.Thread(target=wait_until_unused, daemon=True).start()
        server = _start(folder, binary)
        while not unused.wait(0.2):
            if server and server.poll() is None:
                continue
            if server and server.returncode > 0:
                sys.exit(server.returncode)
            server = _start(folder, binary)
        _stop(folder, server)


def _start(folder: Path, binary: str) -> subprocess.Popen[bytes] | None:
    """None while a server left by a killed keeper still runs."""
    with (folder / SERVER_LOCK).open("a") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return None
        server = subprocess.Popen([binary, folder / CONFIG], cwd=folder, pass_fds=[lock.fileno()])
        lock.truncate(0)
        lock.write(str(server.pid))
        return server


def _stop(folder: Path, server: subprocess.Popen[bytes] | None) -> None:
    if server:
        server.terminate()
        server.wait()
    elif is_locked(folder / SERVER_LOCK):
        with suppress(ProcessLookupError):
            os.kill(int((folder / SERVER_LOCK).read_text()), signal.SIGTERM)
        while is_locked(folder / SERVER_LOCK):
            time.sleep(POLL_SECONDS)


if __name__ == "__main__":
    keep(Path(sys.argv[1]), sys.argv[2])
