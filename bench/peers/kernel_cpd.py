"""The best constant pieces of a series, by ruptures.

Arguments: TABLE breaks MOST MIN_ROWS, or TABLE cost COST MIN_ROWS, or none for the version.
"""

import sys

import numpy as np
import ruptures

from protocol import Floats, Stopwatch, read_table, report


def squared_error(series: Floats, ends: list[int]) -> float:
    return sum(float(np.sum((piece - piece.mean()) ** 2)) for piece in np.split(series, ends[:-1]))


def read_series(table: str) -> Floats:
    inputs, target = read_table(table)
    if np.any(np.diff(inputs[:, 0]) <= 0):
        sys.exit("the input must increase from row to row")
    return np.ascontiguousarray(target)


def solve_at_cost(series: Floats, cost: float, min_rows: int) -> None:
    watch = Stopwatch()
    ends = ruptures.KernelCPD(kernel="linear", min_size=min_rows).fit(series).predict(pen=cost)
    figures = watch.read()
    objective = squared_error(series, ends) + cost * (len(ends) - 1)
    report("proved", figures | {"loss": objective, "bound": objective})


def solve(series: Floats, breaks: int, min_rows: int) -> None:
    most = min(breaks, len(series) // min_rows - 1)
    watch = Stopwatch()
    search = ruptures.KernelCPD(kernel="linear", min_size=min_rows).fit(series)
    # Fewer breaks can be better when pieces have a least size. The first call solves for every smaller number too.
    candidates = [search.predict(n_bkps=k) for k in range(most, 0, -1)] + [[len(series)]]
    figures = watch.read()
    loss = min(squared_error(series, ends) for ends in candidates)
    report("proved", figures | {"loss": loss, "bound": loss})


if __name__ == "__main__":
    if len(sys.argv) == 1:
        print("version", ruptures.__version__)
    elif sys.argv[2] == "cost":
        solve_at_cost(read_series(sys.argv[1]), float(sys.argv[3]), int(sys.argv[4]))
    else:
        solve(read_series(sys.argv[1]), int(sys.argv[3]), int(sys.argv[4]))
