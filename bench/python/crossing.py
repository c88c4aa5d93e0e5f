"""Measures what calling stepnet from Python costs, and prints Markdown tables. The package must be installed."""

import argparse
import math
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
import pandas as pd

from stepnet import StepClassifier, StepRegressor, _java

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
FITS = 200
ROWS = 1_000_000
RUNS = 5


def seconds(action: Callable[[], object], runs: int) -> list[float]:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return times


def in_java(jar: str, table: pd.DataFrame, width: int) -> tuple[float, list[float]]:
    """The objective, and the time of each fit, in a JVM with the package's options."""
    command = _java.command("dev.stepnet.bench.python.RepeatedFit")
    command[command.index("-cp") + 1] = jar
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "table.csv")
        table.to_csv(file, index=False)
        printed = subprocess.check_output([*command, file, table.columns[-1], str(width), str(FITS)], text=True)
    lines = [line.split() for line in printed.splitlines()]
    return float(lines[0][0]), [float(line[1]) for line in lines]


def small_fits(jar: str) -> None:
    penguins = pd.read_csv(EXAMPLES / "penguins.csv")[["bill_depth_mm", "body_mass_g", "sex"]].dropna()
    cases: list[tuple[str, pd.DataFrame, type[StepClassifier | StepRegressor], int]] = [
        ("Nile, two breaks", pd.read_csv(EXAMPLES / "nile.csv"), StepRegressor, 2),
        ("Penguins, a rule on two inputs", penguins, StepClassifier, 1),
    ]
    print(f"| Median of {FITS} fits | Java, ms | Python, ms | More, ms |\n| --- | ---: | ---: | ---: |")
    for name, table, kind, width in cases:
        objective, java = in_java(jar, table, width)
        estimator = kind(layers=width)
        python = seconds(partial(estimator.fit, table.iloc[:, :-1], table.iloc[:, -1]), FITS)
        if not math.isclose(estimator.result_["objective"], objective):
            raise SystemExit(f"bench: Java and Python disagree on {name}")
        a, b = 1000 * median(java), 1000 * median(python)
        print(f"| {name} | {a:.1f} | {b:.1f} | {b - a:.1f} |", flush=True)


def load_only(X: Any, y: Any) -> None:
    """Java can refuse this min_rows only once the rows are read, coded and filled, which is where a search starts."""
    try:
        StepRegressor(min_rows=ROWS + 1).fit(X, y)
    except ValueError as refusal:
        if f"usable rows, {ROWS}" in str(refusal):
            return
        raise
    raise SystemExit("bench: the fit was not refused")


def large_tables() -> None:
    random = np.random.default_rng(0)
    floats = random.normal(size=(ROWS, 10))
    y = floats.sum(axis=1)
    mixed = pd.DataFrame(floats[:, :8]).add_prefix("x")
    mixed["x0"] = mixed["x0"].mask(random.random(ROWS) < 0.1)
    mixed["site"] = random.choice(["north", "south", "east"], ROWS)
    mixed["day"] = pd.Timestamp("2020-01-01") + pd.to_timedelta(random.integers(1000, size=ROWS), unit="D")
    tables: dict[str, Any] = {
        "Floats of 17 digits": floats,
        "Integers": (1000 * floats).astype(np.int64),
        "Floats, with gaps in one; text; dates": mixed,
    }
    print(f"\n| {ROWS:,} rows of ten columns; median of {RUNS}, and first | Into a fit, s | predict, s |")
    print("| --- | ---: | ---: |")
    for name, X in tables.items():
        # On so few rows one neuron, which reads many of the columns, is proved at once.
        model = StepRegressor().fit(X[:14], y[:14])
        times = seconds(partial(load_only, X, y), RUNS), seconds(partial(model.predict, X), RUNS)
        print(f"| {name} | " + " | ".join(f"{median(runs):.2f} ({runs[0]:.2f})" for runs in times) + " |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jar", help="bench.jar, which bench/run builds and names")
    small_fits(parser.parse_args().jar)
    large_tables()
