"""Timing, scoring and printing that every benchmark shares."""

import os
import resource
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from math import comb
from tempfile import TemporaryFile
from threading import Thread
from typing import NamedTuple

import psutil

NEWSVIEWS = (sys.executable, "-P", "-m", "newsviews")
# What BERTopic embeds with.
PEER_MODEL = "sentence-transformers/all-MiniLM-L6-v2"


class Cost(NamedTuple):
    cpu_seconds: float
    wall_seconds: float
    peak_megabytes: float


def cpu_seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The least CPU time of the repeats, with that of any child process."""
    costs = []
    for _ in range(repeats):
        before = _cpu_so_far()
        work()
        costs.append(_cpu_so_far() - before)
    return min(costs)


def command_cost(command: Sequence[str], environment: dict[str, str] | None = None) -> Cost:
    """What a fresh process costs, from start to exit, with the children that it waits for.

    Memory is the peak of the whole process tree, with shared pages counted once.
    """
    started, peak = time.perf_counter(), [0]
    with TemporaryFile() as errors:
        process = subprocess.Popen(
            command, env=environment, stdout=subprocess.DEVNULL, stderr=errors
        )
        Thread(target=_watch_memory, args=(process.pid, peak), daemon=True).start()
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            errors.seek(0)
            raise RuntimeError(f"{command} failed: {errors.read().decode()}")
    return Cost(usage.ru_utime + usage.ru_stime, wall, peak[0] / 2**20)


def _watch_memory(pid: int, peak: list[int]) -> None:
    while psutil.pid_exists(pid):
        with suppress(psutil.Error):
            root = psutil.Process(pid)
            tree = (root, *root.children(recursive=True))
            peak[0] = max(peak[0], sum(each.memory_full_info().pss for each in tree))
        # Reading a large process's pages takes time, so it is read less often.
        time.sleep(0.02 + peak[0] / 2**33)


def adjusted_rand_index(gold: Sequence[Hashable], found: Sequence[Hashable]) -> float:
    both = _pairs(zip(gold, found, strict=True))
    in_gold, in_found = _pairs(gold), _pairs(found)
    expected = in_gold * in_found / max(comb(len(gold), 2), 1)
    best = (in_gold + in_found) / 2
    return 1.0 if best == expected else (both - expected) / (best - expected)


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """As Markdown, ready for the docs."""
    print(f"\n### {title}\n")
    for row in (header, ["---"] * len(header), *rows):
        cells = (f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row)
        print("| " + " | ".join(cells) + " |", flush=True)


def _pairs(labels: Iterable[Hashable]) -> int:
    return sum(comb(size, 2) for size in Counter(labels).values())


def _cpu_so_far() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime
