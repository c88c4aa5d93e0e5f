"""stepnet and its peers. Each learns from one file, and gives its outputs on another: log-odds for labels."""

import io
import json
import os
import subprocess
import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from interpret.glassbox import ExplainableBoostingClassifier, ExplainableBoostingRegressor
from numpy.typing import NDArray
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from splits import Case

Floats = NDArray[np.float64]
STEPNET = os.environ.get("STEPNET", str(Path(__file__).resolve().parents[2] / "stepnet"))

# EBM warns that its plots leave out missing values, and nothing is plotted here.
warnings.filterwarnings("ignore", message="Missing values detected")


@dataclass(frozen=True)
class Answer:
    outputs: Floats
    size: int
    seconds: float
    note: str = ""


def read(case: Case, file: Path) -> tuple[pd.DataFrame, Floats]:
    table = pd.read_csv(file, dtype={case.target: str})
    target = table.pop(case.target)
    return table, np.asarray(target == case.positive if case.positive else target, dtype=np.float64)


def stepnet(case: Case, training: Path, held_out: Path) -> Answer:
    def run(*words: str | Path) -> str:
        environment = {"STEPNET_JAVA_OPTS": "-Xmx2g", **os.environ}
        done = subprocess.run([STEPNET, *words], capture_output=True, text=True, env=environment)
        if done.returncode:
            raise SystemExit(f"bench: stepnet failed on {case.name}: {done.stderr.strip()}")
        return done.stdout

    model = training.with_name("model.json")
    options = ["--positive", case.positive] if case.positive else []
    options += [] if case.group == "large" else ["--time-limit", "20"]
    start = time.perf_counter()
    result = json.loads(run("select", training, "--target", case.target, *options, "--out", model, "--json"))
    seconds = time.perf_counter() - start
    scores = pd.read_csv(io.StringIO(run("predict", model, held_out, "--scores")))["score"]
    selection = result["selection"]
    note = selection.get("family", "steps") + (" (stopped)" if "stopped_by" in selection else "")
    return Answer(scores.to_numpy(dtype=float), result["size"], seconds, note)


def peer(classifier: Any, regressor: Any, size: Callable[[Any], int], coded: bool) -> Callable[..., Answer]:
    """A coded peer gets an indicator for each level of a text column that training saw."""
    def learn(case: Case, training: Path, held_out: Path) -> Answer:
        inputs, target = read(case, training)
        others, _ = read(case, held_out)
        if coded:
            inputs = pd.get_dummies(inputs, dtype=float)
            others = pd.get_dummies(others, dtype=float).reindex(columns=inputs.columns, fill_value=0.0)
        start = time.perf_counter()
        model = (classifier if case.positive else regressor).fit(inputs, target)
        seconds = time.perf_counter() - start
        return Answer((model.decision_function if case.positive else model.predict)(others), size(model), seconds)

    return learn


def filled(model: Any) -> Any:
    return make_pipeline(SimpleImputer(strategy="median", add_indicator=True), StandardScaler(), model)


EBM = {"interactions": 0, "outer_bags": 4, "n_jobs": -1, "random_state": 0}

LEARNERS: dict[str, Callable[[Case, Path, Path], Answer]] = {
    "stepnet": stepnet,
    "EBM": peer(
        ExplainableBoostingClassifier(**EBM), ExplainableBoostingRegressor(**EBM),
        lambda model: 1 + sum(int(np.count_nonzero(scores)) for scores in model.term_scores_), coded=False),
    "Boosted trees": peer(
        HistGradientBoostingClassifier(random_state=0), HistGradientBoostingRegressor(random_state=0),
        lambda model: sum(len(tree.nodes) for trees in model._predictors for tree in trees), coded=True),
    "Linear": peer(
        filled(LogisticRegression(max_iter=1000)), filled(Ridge()),
        lambda model: 1 + int(np.count_nonzero(model[-1].coef_)), coded=True),
}
