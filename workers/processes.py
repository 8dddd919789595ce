"""Child processes. They are forked, so they start at once with all that the parent has loaded."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from multiprocessing.process import BaseProcess

STOP_CHECK_SECONDS = 0.05
_ORPHAN_CHECK_SECONDS = 0.2
_STOP_SECONDS = 10
_STOP_SIGNALS = {signal.SIGINT, signal.SIGTERM}

_caught: set[int] = set()


def fork(task: Callable[[], object]) -> BaseProcess:
    """The child leaves Ctrl-C to its parent, and ends when its parent does, however that ends."""
    child = multiprocessing.get_context("fork").Process(target=_run, args=(task, os.getpid()))
    # Held back until the child has its own handlers, or it would run its parent's.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, _STOP_SIGNALS)
    try:
        child.start()
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
    return child


def stop(children: Iterable[BaseProcess]) -> None:
    stopping = list(children)
    for child in stopping:
        child.terminate()
    deadline = time.monotonic() + _STOP_SECONDS
    for child in stopping:
        child.join(max(deadline - time.monotonic(), 0))
        child.kill()
        child.join()


def kill_group(leader: BaseProcess) -> None:
    """The child and, if it has called `os.setpgrp`, whatever it has started."""
    leader.kill()
    with suppress(ProcessLookupError, PermissionError):
        if leader.pid:
            os.killpg(leader.pid, signal.SIGKILL)
    leader.join()


def catch_stop_signals() -> None:
    """They are only noted, for `stop_requested`. An exception raised from a handler would be
    swallowed whenever it landed in a finaliser."""
    for number in _STOP_SIGNALS:
        signal.signal(number, lambda caught, _: _caught.add(caught))


def stop_requested() -> bool:
    return bool(_caught)


def rest(seconds: float) -> None:
    """Sleeps, but not through a request to stop."""
    deadline = time.monotonic() + seconds
    while not stop_requested() and (left := deadline - time.monotonic()) > 0:
        time.sleep(min(left, STOP_CHECK_SECONDS))


def describe_exit(code: int | None) -> str:
    if code == -signal.SIGALRM:
        return "ran out of time"
    if code is not None and code < 0:
        return f"was killed by {signal.Signals(-code).name}"
    return f"exited with status {code}"


def _run(task: Callable[[], object], parent: int) -> None:
    _caught.clear()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_follow, args=(parent,), daemon=True).start()
    signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOP_SIGNALS)
    task()


def _follow(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(_ORPHAN_CHECK_SECONDS)
    send = os.killpg if os.getpgrp() == os.getpid() else os.kill
    send(os.getpid(), signal.SIGTERM)
    time.sleep(_STOP_SECONDS)
    send(os.getpid(), signal.SIGKILL)
