"""Makes a fitted estimator of a model file."""

import os
from typing import Any

import numpy as np

from stepnet._estimators import StepClassifier, StepRegressor
from stepnet._model import Model
from stepnet._targets import Classes

_NUMBERS = ("penalty", "ridge", "break_cost")
_INPUT_LISTS = ("inputs", "regressors", "common")


def load(path: str | os.PathLike[str]) -> StepClassifier | StepRegressor:
    """Reads a model file, from save or from any command.

    The estimator finds its columns in X by name, and ignores others. Its parameters are the class of networks that the
    file records, so that a clone fits the same class again.
    """
    model = Model.read(path)
    estimator = StepClassifier() if model.labels else StepRegressor()
    known = estimator.get_params()
    estimator.set_params(**{name: value for name, value in _parameters(model).items() if name in known})
    if isinstance(estimator, StepClassifier):
        estimator._classes = Classes.of_labels(model.labels)
    estimator.n_features_in_ = len(model.columns)
    estimator.feature_names_in_ = np.array(model.columns, dtype=object)
    estimator._adopt(model, None, [])
    return estimator


def _parameters(model: Model) -> dict[str, Any]:
    recorded = model.options
    if not recorded:
        return {}
    options = {"missing": "drop", **recorded, "all_columns": None, "exclude": None}
    for name in _INPUT_LISTS:
        options[name] = list(dict.fromkeys(model.column_of_input[one] for one in recorded.get(name, []))) or None
    options.update({name: float(recorded[name]) for name in _NUMBERS if name in recorded})
    options["layers"] = None if "penalty" in recorded or "break_cost" in recorded else tuple(recorded["layers"])
    options["categories"] = model.categories or None
    if recorded["min_rows"] == 1:
        del options["min_rows"]
    # That column was an argument of fit, and is in no X.
    if recorded.get("weights", "").rstrip("_") == "sample_weight":
        del options["weights"]
    return options
