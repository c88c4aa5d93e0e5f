"""The tables of the comparison, each split into training rows and held-out rows."""

import csv
import random
from dataclasses import dataclass
from pathlib import Path

import numpy as np

SIMULATED = "simulated"
SIMULATED_TRAINING_ROWS = 100_000
Rows = list[list[str]]


@dataclass(frozen=True)
class Case:
    group: str
    name: str
    target: str
    positive: str | None = None


def read_cases(file: Path) -> list[Case]:
    return [Case(*line.split()) for line in file.read_text().splitlines() if line and not line.startswith("#")]


def simulate(seed: int) -> Rows:
    """50 columns, of which ten matter: by slopes, steps, curves, a product and a category. One has gaps."""
    draw = np.random.default_rng(seed)
    count = SIMULATED_TRAINING_ROWS * 10 // 7 + 1
    x = draw.normal(size=(49, count)).round(3)
    site = draw.integers(4, size=count)
    odds = (x[0] - 0.7 * x[1] + 0.5 * x[2] + 1.2 * (x[3] > 0.5) - 1.5 * (x[4] < -1) + np.abs(x[5]) + np.sin(2 * x[6])
            + 0.8 * x[7] * x[8] + 0.8 * (site == 2) - 1)
    labels = draw.random(count) < 1 / (1 + np.exp(-odds))
    cells = np.vstack([x.astype(str), np.array(list("abcd"))[site], labels.astype(int).astype(str)])
    cells[2, draw.random(count) < 0.1] = ""
    return [[*(f"x{k}" for k in range(49)), "site", "y"], *cells.T.tolist()]


def write_split(case: Case, tables: Path, seed: int, training: Path, held_out: Path) -> None:
    """Holds out 30% of the rows that have a target."""
    if case.name == SIMULATED:
        header, *rows = simulate(seed)
    else:
        with (tables / f"{case.name}.csv").open(newline="") as file:
            header, *rows = csv.reader(file)
    rows = [row for row in rows if row[header.index(case.target)] not in ("", "NA")]
    uniform = random.Random(seed).random
    rows.sort(key=lambda _: uniform())
    cut = len(rows) * 7 // 10
    for path, part in ((training, rows[:cut]), (held_out, rows[cut:])):
        with path.open("w", newline="") as file:
            csv.writer(file).writerows([header, *part])
