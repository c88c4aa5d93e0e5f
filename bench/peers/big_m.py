"""The fewest errors of one neuron, by HiGHS on a big-M model. Arguments: TABLE CAP, or none for the version."""

import math
import sys
import warnings

import numpy as np
import scipy
from scipy import sparse
from scipy.optimize import Bounds, LinearConstraint, milp

from protocol import Floats, Stopwatch, read_table, report

# Well above M times HiGHS's integrality tolerance of 1e-6, or an error could pass as a right answer.
MARGIN = 1e-4


def scaled(inputs: Floats) -> Floats:
    """Each column mapped onto [-1, 1], and a column of ones."""
    low, high = inputs.min(axis=0), inputs.max(axis=0)
    columns = (2 * inputs - low - high) / np.where(high > low, high - low, 1)
    return np.column_stack([columns, np.ones(len(inputs))])


def merged(rows: Floats, labels: Floats) -> tuple[Floats, Floats, float]:
    """Distinct points times their majority's sign, what an error on each adds, and the errors no rule avoids."""
    points, group = np.unique(rows, axis=0, return_inverse=True)
    ones = np.bincount(group.ravel(), weights=labels)
    zeros = np.bincount(group.ravel(), weights=1 - labels)
    lead = ones - zeros
    signed = np.sign(lead)[:, None] * points
    return signed[lead != 0], np.abs(lead[lead != 0]), float(np.minimum(ones, zeros).sum())


def solve(table: str, cap: float) -> None:
    inputs, labels = read_table(table)
    watch = Stopwatch()
    rows = scaled(inputs)
    points, costs, unavoidable = merged(rows, labels)
    count, width = points.shape
    # With weights in [-1, 1], this is the least M that frees a point.
    big_m = MARGIN + np.abs(points).sum(axis=1)
    is_error = np.concatenate([np.zeros(width), np.ones(count)])
    warnings.filterwarnings("ignore", "Unrecognized options")  # SciPy hands "threads" on to HiGHS.
    result = milp(
        np.concatenate([np.zeros(width), costs]),
        constraints=LinearConstraint(sparse.hstack([sparse.csr_matrix(points), sparse.diags(big_m)]), lb=MARGIN),
        integrality=is_error,
        bounds=Bounds(is_error - 1, 1),
        options={"time_limit": cap, "mip_rel_gap": 0, "threads": 1},
    )
    figures = watch.read()
    if result.status not in (0, 1):
        sys.exit(result.message)
    if result.x is not None:
        figures["claim"] = unavoidable + round(result.fun)
        figures["loss"] = float(np.sum((rows @ result.x[:width] > 0) != (labels == 1)))
        figures["bound"] = unavoidable + math.ceil(max(0, result.mip_dual_bound) - 1e-6)
        figures["nodes"] = result.mip_node_count
    report("proved" if result.status == 0 else "capped", figures)


def version() -> str:
    try:
        from scipy.optimize._highspy import _core as highs
    except ImportError:
        return f"of SciPy {scipy.__version__}"
    number = f"{highs.HIGHS_VERSION_MAJOR}.{highs.HIGHS_VERSION_MINOR}.{highs.HIGHS_VERSION_PATCH}"
    return f"{number} (SciPy {scipy.__version__})"


if __name__ == "__main__":
    if len(sys.argv) == 1:
        print("version", version())
    else:
        solve(sys.argv[1], float(sys.argv[2]))
