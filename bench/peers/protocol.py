"""The lines by which a Python peer talks to the benchmark; Child.java and PeerScript.java are the other end."""

import sys
import time
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


def read_table(path: str) -> tuple[Floats, Floats]:
    """The inputs and the target, which is the last column."""
    table = np.loadtxt(path, delimiter=",", ndmin=2)
    return table[:, :-1], table[:, -1]


class Stopwatch:
    """Announces the start of the solve, from which the cap counts."""

    def __init__(self) -> None:
        print("start", flush=True)
        self.wall = time.perf_counter()
        self.cpu = time.process_time()

    def read(self) -> dict[str, float]:
        return {"seconds": time.perf_counter() - self.wall, "cpu": time.process_time() - self.cpu}


def report(status: str, figures: dict[str, float]) -> None:
    """Prints the result, and stays alive while the benchmark reads the peak memory."""
    print()  # HiGHS writes here too, and may have left a line unfinished.
    print("result", status, *(f"{name}={float(value)!r}" for name, value in figures.items()), flush=True)
    sys.stdin.read()


def report_quickest(work: Callable[[], float]) -> None:
    """Prints the least CPU time of four runs, and their result."""
    seconds = []
    for _ in range(4):
        start = time.process_time()
        result = work()
        seconds.append(time.process_time() - start)
    print(min(seconds), result)
