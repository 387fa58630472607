"""Timing whole processes, from the interpreter's start to its end."""

import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import psutil

_POLL_SECONDS = 0.25


@dataclass(frozen=True)
class Run:
    """`memory` is the most bytes that the process and its children held together at any poll.

    `own_cpu` is the CPU time of the process alone at the last poll.
    """

    seconds: float
    memory: int
    own_cpu: float

    def __add__(self, other: "Run") -> "Run":
        return Run(self.seconds + other.seconds, max(self.memory, other.memory), self.own_cpu + other.own_cpu)

    @property
    def megabytes(self) -> str:
        return f"{self.memory / 1e6:,.0f}"


def run_python(*arguments: object) -> Run:
    start, peak, own = time.perf_counter(), 0, 0.0
    with subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL) as process:
        while process.returncode is None:
            with suppress(subprocess.TimeoutExpired):
                process.wait(_POLL_SECONDS)
            with suppress(psutil.Error):
                parent = psutil.Process(process.pid)
                own = sum(parent.cpu_times()[:2])
                peak = max(peak, sum(each.memory_info().rss for each in (parent, *parent.children(recursive=True))))
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return Run(time.perf_counter() - start, peak, own)


def run_themeflow(*arguments: object) -> Run:
    return run_python("-m", "themeflow", *arguments)


def median(runs: Sequence[Run]) -> Run:
    """The run of median time, with the most memory that any took."""
    middle = sorted(runs, key=lambda run: run.seconds)[len(runs) // 2]
    return replace(middle, memory=max(run.memory for run in runs))


def medians(*works: Callable[[], Run], times: int) -> list[Run]:
    """The works take turns, so that a busy moment slows them alike."""
    rounds = [[work() for work in works] for _ in range(times)]
    return [median(runs) for runs in zip(*rounds, strict=True)]


def median_seconds(*commands: tuple[object, ...], times: int = 9) -> list[float]:
    """For short runs of Python. The commands take turns, so that a busy moment slows them alike."""

    def once(arguments: tuple[object, ...]) -> float:
        start = time.perf_counter()
        subprocess.run([sys.executable, *map(str, arguments)], check=True, stdout=subprocess.DEVNULL)
        return time.perf_counter() - start

    rounds = [list(map(once, commands)) for _ in range(times)]
    return [sorted(seconds)[times // 2] for seconds in zip(*rounds, strict=True)]
