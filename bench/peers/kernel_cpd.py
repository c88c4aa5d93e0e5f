"""The best constant pieces of a series, by ruptures. Arguments: TABLE BREAKS MIN_ROWS, or none for the version."""

import sys

import numpy as np
import ruptures

from protocol import Floats, Stopwatch, read_table, report


def squared_error(series: Floats, ends: list[int]) -> float:
    return sum(float(np.sum((piece - piece.mean()) ** 2)) for piece in np.split(series, ends[:-1]))


def solve(table: str, breaks: int, min_rows: int) -> None:
    inputs, target = read_table(table)
    if np.any(np.diff(inputs[:, 0]) <= 0):
        sys.exit("the input must increase from row to row")
    series = np.ascontiguousarray(target)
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
    else:
        solve(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
