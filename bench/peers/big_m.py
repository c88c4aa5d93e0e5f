"""The fewest errors of one neuron, by HiGHS on a big-M model.

Arguments: TABLE CAP [MOST_INPUTS], or none for the version.
"""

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


def column_limit(inputs: int, points: int, most: int) -> LinearConstraint:
    """A weight is 0 unless its column's switch is on, and at most so many are. The switches are the last variables."""
    own = sparse.eye(inputs)
    others = sparse.csr_matrix((inputs, 1 + points))
    total = sparse.csr_matrix(np.concatenate([np.zeros(inputs + 1 + points), np.ones(inputs)]))
    rows = sparse.vstack([sparse.hstack([own, others, -own]), sparse.hstack([-own, others, -own]), total])
    return LinearConstraint(rows, ub=np.append(np.zeros(2 * inputs), most))


def solve(table: str, cap: float, most: int | None) -> None:
    inputs, labels = read_table(table)
    watch = Stopwatch()
    rows = scaled(inputs)
    points, costs, unavoidable = merged(rows, labels)
    count, width = points.shape
    # With weights in [-1, 1], this is the least M that frees a point.
    big_m = MARGIN + 1 + np.sort(np.abs(points[:, :-1]))[:, ::-1][:, :most].sum(axis=1)
    switches = 0 if most is None else width - 1
    is_binary = np.concatenate([np.zeros(width), np.ones(count + switches)])
    sides = sparse.hstack([sparse.csr_matrix(points), sparse.diags(big_m), sparse.csr_matrix((count, switches))])
    constraints = [LinearConstraint(sides, lb=MARGIN)]
    if most is not None:
        constraints.append(column_limit(switches, count, most))
    warnings.filterwarnings("ignore", "Unrecognized options")  # SciPy hands "threads" on to HiGHS.
    result = milp(
        np.concatenate([np.zeros(width), costs, np.zeros(switches)]),
        constraints=constraints,
        integrality=is_binary,
        bounds=Bounds(is_binary - 1, 1),
        options={"time_limit": cap, "mip_rel_gap": 0, "threads": 1},
    )
    figures = watch.read()
    if result.status not in (0, 1):
        sys.exit(result.message)
    if result.x is not None:
        weights = result.x[:width].copy()
        weights[:switches] *= np.round(result.x[width + count:])
        figures["claim"] = unavoidable + round(result.fun)
        figures["loss"] = float(np.sum((rows @ weights > 0) != (labels == 1)))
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
        solve(sys.argv[1], float(sys.argv[2]), int(sys.argv[3]) if len(sys.argv) > 3 else None)
