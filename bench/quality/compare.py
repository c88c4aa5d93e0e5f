"""Compares the held-out quality of `stepnet select` with that of the usual models, and prints Markdown tables."""

import argparse
import json
import subprocess
import sys
import tempfile
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

from learners import LEARNERS, STEPNET, read
from splits import SIMULATED, Case, read_cases, write_split

Run = dict[str, Any]


def measure(case: Case, tables: Path, seed: int) -> list[Run]:
    runs = []
    with tempfile.TemporaryDirectory() as scratch:
        training, held_out = Path(scratch, "training.csv"), Path(scratch, "held-out.csv")
        write_split(case, tables, seed, training, held_out)
        _, target = read(case, held_out)
        for learner, learn in LEARNERS.items():
            run = asdict(learn(case, training, held_out))
            outputs = run.pop("outputs")
            if case.positive:
                run.update(errors=100 * np.mean((outputs > 0) != target), auc=roc_auc_score(target, outputs))
            else:
                run.update(rmse=np.sqrt(np.mean((outputs - target) ** 2)))
            runs.append({"group": case.group, "table": case.name, "seed": seed, "learner": learner, **run})
    return runs


def print_table(titles: list[str], rows: list[list[str]]) -> None:
    print()
    for row in (titles, ["---"] + ["---:"] * (len(titles) - 1), *rows):
        print("| " + " | ".join(row) + " |")


def report(group: str, runs: pd.DataFrame) -> None:
    """A table's figure is the mean over its splits, and every table counts the same."""
    figures = runs.reindex(columns=["errors", "auc", "rmse", "size", "seconds"])
    means = figures.groupby([runs["table"], runs["learner"]], sort=False).mean()
    means["relative"] = means["rmse"].div(means["rmse"].xs("EBM", level="learner"), level="table")

    def cell(table: str, learner: str) -> str:
        row = means.xs((table, learner))
        return f"{row['errors']:.1f}%, {row['auc']:.3f}" if np.isnan(row["rmse"]) else f"{row['rmse']:.4g}"

    def summary(learner: str) -> list[str]:
        own = means.xs(learner, level="learner")
        cells = [f"{own['errors'].mean():.1f}%", f"{own['auc'].mean():.3f}", f"{own['relative'].mean():.3f}",
                 f"{own['size'].median():,.0f}", f"{own['seconds'].median():.2f}"]
        return [learner, *("" if text.startswith("nan") else text for text in cells)]

    print(f"\nGroup: {group}")
    print_table(["Model", "Errors", "AUC", "RMSE / EBM's", "Median size", "Median seconds"],
                [summary(learner) for learner in LEARNERS])
    families = runs[runs["learner"] == "stepnet"].groupby("table")["note"].unique()
    print_table(["Table", *LEARNERS, "Families chosen"],
                [[table, *(cell(table, learner) for learner in LEARNERS), ", ".join(families[table])]
                 for table in runs["table"].unique()])


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run quality", description=__doc__)
    parser.add_argument("tables", type=Path, metavar="TABLES_FOLDER")
    parser.add_argument("--only", default="", metavar="WORD", help="the tables whose name or group contains this")
    parser.add_argument("--splits", type=int, default=3, choices=range(1, 11), metavar="N", help="by default, 3")
    parser.add_argument("--keep", type=Path, metavar="FILE", help="save the runs here, and skip those that it holds")
    options = parser.parse_args()
    cases = [case for case in read_cases(Path(__file__).resolve().parents[1] / "cases" / "quality.txt")
             if options.only in case.name or options.only in case.group]
    if not cases:
        parser.error(f"no table's name or group contains '{options.only}'")
    for case in cases:
        if case.name != SIMULATED and not (options.tables / f"{case.name}.csv").is_file():
            parser.error(f"{options.tables} has no {case.name}.csv")

    # The launcher builds on first use, which must not be timed.
    ours = subprocess.run([STEPNET, "--version"], stdout=subprocess.PIPE, text=True, check=True).stdout.strip()
    print(ours, *(f"{name} {version(name)}" for name in ("interpret-core", "scikit-learn")), sep="; ")
    kept = json.loads(options.keep.read_text()) if options.keep and options.keep.exists() else {}
    runs: list[Run] = []
    for case in cases:
        for seed in range(1 if case.name == SIMULATED else options.splits):
            key = f"{case.name} {seed}"
            if key not in kept:
                print(f"bench: {case.name}, split {seed + 1}", file=sys.stderr)
                kept[key] = measure(case, options.tables, seed)
                if options.keep:
                    options.keep.write_text(json.dumps(kept))
            runs += kept[key]
    for group, part in pd.DataFrame(runs).groupby("group", sort=False):
        report(str(group), part)


if __name__ == "__main__":
    main()
