"""Time a function or a whole process, and show the result beside a peer's as a row of a Markdown table."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from statistics import median
from typing import TypeVar

import psutil

T = TypeVar("T")

ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
HEADER = "| Work | Ours | Against | Theirs | Ratio | Target |\n|---|---|---|---|---|---|"


@dataclass(frozen=True)
class Figure:
    work: str
    ours: float
    peer: str
    theirs: float
    max_ratio: float | None = None  # the target for ours ÷ theirs
    unit: str = "s"

    @property
    def meets_target(self) -> bool:
        return self.max_ratio is None or self.ours <= self.max_ratio * self.theirs

    def __str__(self) -> str:
        target = "" if self.max_ratio is None else f"≤ {self.max_ratio:g}: {'holds' if self.meets_target else 'MISSED'}"
        ours, theirs = (f"{x:.{max(0, 3 - len(str(int(x))))}f} {self.unit}".strip() for x in (self.ours, self.theirs))
        return f"| {self.work} | {ours} | {self.peer} | {theirs} | {self.ours / self.theirs:.3g} | {target} |"


def timed(work: Callable[[], T]) -> tuple[T, float]:
    start = time.perf_counter()
    return work(), time.perf_counter() - start


def medians(works: Sequence[Callable[[], object]], rounds: int = 5) -> list[float]:
    """The median seconds of each function. They take turns, so that other load on the machine slows all alike."""
    seconds = [[timed(work)[1] for work in works] for _ in range(rounds)]
    return [median(times) for times in zip(*seconds, strict=True)]


def python(*arguments: object, watch_memory: bool = False, **environment: str) -> tuple[float, float]:
    """Run Python. Return the seconds, and the peak memory in gigabytes of the process and its children together.

    Watching the memory takes time from the process. Without it, the peak is 0.
    """
    start, peak = time.perf_counter(), 0
    process = psutil.Popen([sys.executable, *map(str, arguments)], env=os.environ | environment, stdout=sys.stderr)
    while watch_memory and process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children(recursive=True))))
        time.sleep(0.1)
    if status := process.wait():
        raise subprocess.CalledProcessError(status, process.args)
    return time.perf_counter() - start, peak / 1e9
