"""Finding the articles that crash or hang a step, by trying ever fewer in a child process."""

import math
import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from pipeline.errors import NewsviewsError
from pipeline.records.article import Article
from workers.processes import describe_exit, fork

Step = Callable[[Sequence[Article]], object]

# Each round of splitting waits out a hang once, so few wide rounds beat many narrow ones.
_PARTS = 8
_MAX_ERROR_LENGTH = 500


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """The kernel ends the process, so this holds even inside native code."""
    handler = signal.signal(signal.SIGALRM, signal.SIG_DFL)
    timer = signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.signal(signal.SIGALRM, handler)
        signal.setitimer(signal.ITIMER_REAL, *timer)


def find_culprits(step: Step, articles: Sequence[Article]) -> Iterator[tuple[Article, str]]:
    """Only an article that fails on its own is blamed."""
    size = math.ceil(len(articles) / _PARTS) or 1
    for start in range(0, len(articles), size):
        part = articles[start : start + size]
        if error := failure_of(step, part):
            yield from [(part[0], error)] if size == 1 else find_culprits(step, part)


def failure_of(step: Step, articles: Sequence[Article]) -> str | None:
    receiver, sender = multiprocessing.Pipe(duplex=False)

    def attempt() -> None:
        try:
            step(articles)
        except NewsviewsError:
            pass  # An orderly refusal of these few, such as for a column that they lack.
        except Exception as error:
            sender.send(f"raised {error!r}"[:_MAX_ERROR_LENGTH])

    with receiver, sender:
        child = fork(attempt)
        child.join()
        if receiver.poll():
            return str(receiver.recv())
    return None if child.exitcode == os.EX_OK else describe_exit(child.exitcode)
