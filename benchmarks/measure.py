"""Timing, scoring and printing that every benchmark shares."""

import os
import resource
import subprocess
import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from math import comb
from typing import NamedTuple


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
    """What a fresh process costs, from start to exit."""
    started = time.perf_counter()
    process = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    wall = time.perf_counter() - started
    return Cost(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss / 1024)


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
