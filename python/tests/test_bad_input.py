import re

import numpy as np
import pandas as pd
import pytest
from sklearn.exceptions import NotFittedError

from stepnet import AutoRegressor, StepClassifier, StepRegressor

X = pd.DataFrame({"a": [1.0, 2, 3, 4], "b": [1, 0, 1, 0]})
Y = [0, 0, 1, 1]


@pytest.mark.parametrize(
    ("estimator", "words"),
    [
        (StepRegressor(layers=(2, -1)), "`layers` must be widths"),
        (StepRegressor(layers=1.5), "`layers` must be widths"),
        (StepRegressor(max_inputs="many"), "max_inputs"),
        (StepRegressor(max_inputs=0), "at least 1, not 0 (with max_inputs=0)"),
        (StepRegressor(time_limit=-1), "`time_limit` must be"),
        (StepRegressor(time_limit=float("nan")), "`time_limit` must be"),
        (StepRegressor(min_rows=5), "min_rows=5 is more than"),
        (StepRegressor(loss="cubic"), "loss"),
        (StepRegressor(loss="logistic"), "loss='logistic' is for labels"),
        (StepClassifier(loss="squared"), "loss must be"),
        (StepRegressor(shortcut="no"), "shortcut must be True or False"),
        (StepRegressor(missing="--min-rows"), "`missing` must be drop or keep, not ' --min-rows'"),
        (StepRegressor(inputs=["a", "c"]), "inputs names 'c', which is no column of X"),
        (StepRegressor(inputs=[]), "inputs is empty"),
        (StepRegressor(inputs="a", exclude="b"), "`exclude` changes the default inputs"),
        (StepRegressor(exclude=["a", "b"]), "no column of X is left"),
        (StepRegressor(counts=7), "counts names 7"),
        (StepRegressor(inputs="a", break_cost=1, layers=2), "`break_cost` chooses the number of breaks itself"),
        (StepRegressor(inputs="a", break_cost=-1), "`break_cost` must be"),
        (StepRegressor(break_cost=1), "break_cost"),
        (StepRegressor(penalty=1, no_base=True), "no_base"),
        (StepRegressor(errors="white"), "errors"),
        (StepRegressor(break_test=0), "break_test"),
        (StepRegressor(checkpoint=3), "checkpoint must be a path"),
        (StepRegressor(checkpoint_every=3), "`checkpoint_every` needs checkpoint"),
        (StepRegressor(threads=0), "`threads` must be"),
        (StepClassifier(positive=2), "positive is 2"),
        (AutoRegressor(max_size=0), "`max_size` must be"),
        (AutoRegressor(loss="absolute"), "not absolute, or use StepClassifier or StepRegressor"),
        (AutoRegressor(time_order=True, seed=1), "`time_order` does not shuffle; leave out `seed`"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_parameter_is_named_as_python_spells_it(estimator, words):
    with pytest.raises(ValueError, match=re.escape(words)) as refusal:
        estimator.fit(X, Y)
    assert "--" not in re.sub("'.*?'", "", str(refusal.value))
    assert "stepnet" not in str(refusal.value)


@pytest.mark.parametrize(
    ("column", "words"),
    [
        ([1, np.inf, 3, 4], "X, row 1, column 'on line 3': infinity"),
        (np.array([1, -np.inf, 3, 4], dtype=object), "'on line 3' holds infinity"),
        (["1", "2", "three", "4"], "X, row 2, column 'on line 3': 'three' is not a number"),
        (pd.to_timedelta([1, 2, 3, 4], unit="s"), "'on line 3' holds durations"),
        ([1j, 2, 3, 4], "'on line 3' holds a complex"),
        ([[1], [2], [3], [4]], "'on line 3' holds a list"),
        (np.array(["12000-01-01"] * 4, dtype="datetime64[s]"), "outside the years 1 to 9999"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_column_is_named(column, words):
    with pytest.raises(ValueError, match=re.escape(words)):
        StepRegressor().fit(pd.DataFrame({"on line 3": column}), Y)


@pytest.mark.parametrize(
    ("estimator", "arguments", "words"),
    [
        (StepRegressor(), (X.set_axis(["a", "a "], axis=1), Y), "2 columns named 'a'"),
        (StepRegressor(), (X[:0], []), "at least one row"),
        (StepRegressor(), (X, Y[:3]), "4 and 3"),
        (StepRegressor(), (X, list("abab")), "column 'y': 'a' is not a number"),
        (StepRegressor(loss="poisson"), (X, [1, -1, 2, 3]), "row 1, column 'y'"),
        (StepRegressor(), (X, Y, [1, 1, -1, 1]), "row 2, column 'sample_weight': the weight '-1' is negative"),
        (StepRegressor(), (X, Y, [1, 1, np.nan, 1]), "sample_weight holds NaN"),
        (StepRegressor(weights="b"), (X, Y, [1, 1, 1, 1]), "sample_weight is given too"),
        (StepClassifier(), (X, [0, 1, 2, 2]), "OneVsRestClassifier"),
        (StepClassifier(), (X, [1, 1, 1, 1]), "y has 1 class"),
        (StepClassifier(), (X, [1, 1, "a", "a"]), "must be of one type"),
        (StepClassifier(), (X, ["", "", "a", "a"]), "a text of its own"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_arguments_are_named(estimator, arguments, words):
    with pytest.raises(ValueError, match=re.escape(words)):
        estimator.fit(*arguments)


def test_a_column_of_another_kind_at_prediction():
    with pytest.raises(ValueError, match="row 0, column 'a': '2020-01-01' is not a number"):
        StepRegressor().fit(X, Y).predict(X.assign(a=pd.Timestamp("2020-01-01")))


def test_a_refused_fit_leaves_no_old_model():
    model = StepClassifier().fit(X, Y)
    with pytest.raises(ValueError, match="min_rows"):
        model.set_params(min_rows=9).fit(X, list("aabb"))
    with pytest.raises(NotFittedError):
        model.predict(X)
