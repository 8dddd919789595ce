"""Using more than one core. Steps are mostly Python, so threads would only take turns."""

import os
import pickle
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import TypeVar

T = TypeVar("T")
Item = TypeVar("Item")

# Below this much text, a fork and the journey of its result cost more than they save.
WORTH_A_FORK_CHARACTERS = 3_000_000
# Each process holds its own share of the work in memory.
_MOST_PROCESSES = 4


def process_count(characters: int) -> int:
    """How many processes should share the work on this much text."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else 1
    return min(cores, _MOST_PROCESSES, characters // WORTH_A_FORK_CHARACTERS + 1)


def map_shares(work: Callable[[Sequence[Item]], T], items: Sequence[Item], shares: int) -> list[T]:
    """The results for consecutive shares of the items, each worked on by its own process."""
    size = -(-len(items) // shares) or 1
    with ExitStack() as stack:
        others = [
            stack.enter_context(meanwhile(partial(work, items[start : start + size])))
            for start in range(size, len(items), size)
        ]
        return [work(items[:size]), *(result() for result in others)]


@contextmanager
def meanwhile(task: Callable[[], T], *, fork: bool = True) -> Iterator[Callable[[], T]]:
    """Starts the task in a child, and gives the function that waits for its result."""
    if not fork:
        yield task
        return
    reader, writer = os.pipe()
    child = os.fork()
    if not child:
        os.close(reader)
        _answer(task, writer)
    os.close(writer)
    with os.fdopen(reader, "rb") as pipe:

        def result() -> T:
            outcome: T | Exception = pickle.load(pipe)
            if isinstance(outcome, Exception):
                raise outcome
            return outcome

        try:
            yield result
        finally:
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)


def _answer(task: Callable[[], object], writer: int) -> None:
    try:
        try:
            outcome = task()
        except Exception as error:
            outcome = error
        with os.fdopen(writer, "wb") as pipe:
            pickle.dump(outcome, pipe, pickle.HIGHEST_PROTOCOL)
    finally:
        # The parent's clean-up, such as stopping its Redis, must not run here too.
        os._exit(0)
