"""NumPy's seconds for least squares with a constant, and the sum of squares. Argument: TABLE, with the target last."""

import sys

import numpy as np

from protocol import report_quickest


def main(path: str) -> None:
    table = np.loadtxt(path, delimiter=",", skiprows=1)
    design = np.column_stack([np.ones(len(table)), table[:, :-1]])
    report_quickest(lambda: float(np.linalg.lstsq(design, table[:, -1], rcond=None)[1][0]))


if __name__ == "__main__":
    main(sys.argv[1])
