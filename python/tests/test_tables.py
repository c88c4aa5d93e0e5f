"""What X and y may hold."""

import datetime
import json
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

from stepnet import AutoRegressor, StepClassifier, StepRegressor, TableWarning, load

STEP = [0.0, 0.0, 1.0, 1.0]
DAYS = pd.to_datetime(["1969-12-30", "1969-12-31", "2020-02-28", "2020-02-29"])
TICKS = pd.Timestamp("2020-01-01") + pd.to_timedelta([0, 1, 2, 3], unit="ns")

# In each the first two cells differ from the last two, and many by less than a lossy crossing would keep.
COLUMNS = {
    "neighbouring doubles": 1 + np.arange(4) * 2.0**-52,
    "subnormal doubles": np.arange(4) * 5e-324,
    "huge doubles": np.array([1, 2, 3, 4]) * 4e307,
    "float16": np.arange(4, dtype=np.float16),
    "float32": np.arange(4, dtype=np.float32) / 10,
    "long doubles": 1 + np.arange(4) * np.finfo(np.longdouble).eps,
    "big-endian": np.arange(4).astype(">f8"),
    "int64": 2**62 + np.arange(4),
    "least int64": np.iinfo(np.int64).min + np.arange(4),
    "uint64": np.uint64(2**63) + np.arange(4, dtype=np.uint64),
    "Python's integers": np.array([10**30 + i for i in range(4)], dtype=object),
    "integers and None": np.array([None, 2**62, 2**62 + 1, 2**62 + 1], dtype=object),
    "Decimal": [Decimal("950"), Decimal("950"), Decimal("1.200"), Decimal("1.200")],
    "Int64": pd.array([pd.NA, 2**62, 2**62 + 1, 2**62 + 1], dtype="Int64"),
    "Float64": pd.array([pd.NA, pd.NA, 1.5, 2.5], dtype="Float64"),
    "sparse": pd.arrays.SparseArray([0.0, 0.0, 1.0, 2.0], fill_value=0),
    "NaN": [np.nan, np.nan, 1, 2],
    "bool": [False, False, True, True],
    "boolean": pd.array([pd.NA, False, True, True], dtype="boolean"),
    "objects that are bool": np.array([None, False, True, True], dtype=object),
    "text": ["é, 'ü'", "é, 'ü'", "東京\n", "Total"],
    "string": pd.array([pd.NA, pd.NA, "b", "b"], dtype="string"),
    "text with None and NaN": np.array([None, np.nan, "b", "b"], dtype=object),
    "numbers as text": ["1", "2", "10", "20"],
    "categories of numbers": pd.Categorical([1, 3, 2, 2], categories=[0, 1, 2, 3]),
    "intervals": pd.cut([1, 1, 9, 9], 2),
    "days": DAYS,
    "days in seconds": DAYS.as_unit("s"),
    "nanoseconds": TICKS,
    "a time zone": TICKS.tz_localize("Asia/Tokyo"),
    "NaT": DAYS.where(DAYS.year > 2000),
    "dates": [day.date() for day in DAYS],
    "datetimes and None": np.array([None, None, datetime.datetime(2020, 1, 1), datetime.datetime(2020, 1, 2)]),
    "dates as text": DAYS.strftime("%Y-%m-%d"),
    "months": pd.period_range("2020-01", periods=4, freq="M"),
}


@pytest.mark.parametrize("name", COLUMNS)
def test_a_column_tells_its_rows_apart(name):
    X = pd.DataFrame({"c": COLUMNS[name]})
    model = StepRegressor().fit(X, STEP)
    assert model.objective_ == 0
    assert model.predict(X).tolist() == STEP
    assert [model.predict(X[row : row + 1])[0] for row in range(4)] == STEP


ARRAYS = {
    "lists": [[0.5, "a"], [1, "a"], [0.5, "b"], [1, "b"]],
    "objects": np.array([[0.5, None], [0.5, None], [0.5, "b"], [0.5, "b"]], dtype=object),
    "bool": np.array([[False], [False], [True], [True]]),
    "bytes": np.array([[b"a"], [b"a"], [b"b"], [b"b"]]),
    "days": DAYS.to_numpy().astype("datetime64[D]")[:, None],
    "masked": np.ma.array(np.ones((4, 1)), mask=[[1], [1], [0], [0]]),
    "records": np.array([(0, 1), (0, 1), (0, 2), (0, 2)], dtype=[("a", int), ("b", float)]),
    "strided": np.arange(32.0).reshape(8, 4)[::-2, ::2],
}


@pytest.mark.parametrize("name", ARRAYS)
def test_an_array_tells_its_rows_apart(name):
    assert StepRegressor().fit(ARRAYS[name], STEP).predict(ARRAYS[name]).tolist() == STEP


def test_targets_come_back_bit_for_bit():
    values = np.random.default_rng(0).normal(size=20) * 10.0 ** np.arange(-30, 30, 3)
    for value in values:
        assert StepRegressor(layers=0, loss="absolute").fit([[0], [1]], [value, value]).predict([[0]])[0] == value


def test_a_table_that_fills_many_blocks_of_the_pipe():
    X = np.random.default_rng(0).normal(size=(50_001, 2))
    y = X[:, 1] > 0.25
    assert (StepClassifier(max_inputs=1).fit(X, y).predict(X) == y).all()


def test_times_are_read_in_utc():
    X = pd.DataFrame({"t": pd.date_range("2020-01-01", periods=4, freq="h", tz="UTC")})
    elsewhere = X.assign(t=X["t"].dt.tz_convert("America/Lima"))
    assert StepRegressor().fit(X, STEP).predict(elsewhere).tolist() == STEP


NAMES = [
    (0, 1),
    (2021, 2020),
    ("a", 1),
    ("y", "Y"),
    ("a,b", '"c", d'),
    ("--json", "-q"),
    (" é ", "a\nb"),
    ("region", "prediction"),
]


@pytest.mark.parametrize("names", [*NAMES, pd.MultiIndex.from_tuples([("a", "b"), ("a", "c")])], ids=str)
def test_any_names_of_columns(names, tmp_path):
    X = pd.DataFrame([[5, 1], [7, 2], [5, 3], [7, 4]], columns=names)
    y = pd.Series(STEP, name="-q")
    model = StepRegressor(max_inputs=1).fit(X, y)
    assert model.predict(X).tolist() == STEP
    assert StepRegressor(inputs=[X.columns[0]]).fit(X, y).objective_ == 1
    model.save(tmp_path / "model.json")
    assert load(tmp_path / "model.json").predict(X.iloc[:, ::-1]).tolist() == STEP


def test_a_column_without_a_name_is_named_by_its_position():
    X = pd.DataFrame({"a": [5, 7, 5, 7], "": [1, 2, 3, 4]})
    assert StepRegressor(max_inputs=1).fit(X, STEP).regions_["rule"][0] == "x1 <= 2.5"


def test_labels_that_are_not_strings_are_followed_when_reordered():
    X = pd.DataFrame({2020: [5, 7, 5, 7], 2021: [1, 2, 3, 4]})
    assert StepRegressor(max_inputs=1).fit(X, STEP).predict(X[[2021, 2020]]).tolist() == STEP


def test_an_arrays_columns_go_by_position_or_name(tmp_path):
    X = np.array([[5, 1, 0], [7, 2, 0], [5, 3, 0], [7, 4, 0]])
    assert StepRegressor(inputs=0).fit(X, STEP).objective_ == StepRegressor(exclude="x1").fit(X, STEP).objective_ == 1
    StepRegressor(inputs=[1]).fit(X, STEP).save(tmp_path / "model.json")
    assert load(tmp_path / "model.json").predict(X).tolist() == STEP


LABELS = [
    (0, 1),
    (-1, 1),
    (2, 10),
    (False, True),
    ("no", "yes"),
    ("EU", "NA"),
    ("--json", "-q"),
    ("a", "not a"),
]


@pytest.mark.parametrize("labels", LABELS, ids=str)
def test_labels_keep_their_type_and_order(labels, tmp_path):
    X, y = [[0], [1], [2], [3]], np.array(labels)[[1, 1, 0, 0]]
    fitted = StepClassifier().fit(X, y)
    fitted.save(tmp_path / "model.json")
    for model in fitted, load(tmp_path / "model.json"):
        assert [(label, type(label)) for label in model.classes_.tolist()] == [(label, type(label)) for label in labels]
        assert model.predict(X).tolist() == y.tolist()
        assert (model.decision_function(X) > 0).tolist() == [True, True, False, False]
        assert model.score(X, y) == 1


def test_labels_that_are_floats_are_whole_numbers_in_the_rules():
    model = StepClassifier().fit([[0], [1]], np.array([0.0, 1.0]))
    assert model.predict([[0]]).dtype == float
    assert model.regions_["law"].tolist() == ["0", "1"]


def test_labels_that_differ_only_in_case():
    X, y = [[0], [1]], ["a", "A"]
    with pytest.raises(ValueError, match="match_case=True"):
        StepClassifier().fit(X, y)
    assert StepClassifier(match_case=True).fit(X, y).predict(X).tolist() == y


@pytest.mark.parametrize(
    "y",
    [
        ["a", np.nan, "b"],
        [False, None, True],
        pd.Series([0, pd.NA, 1], dtype="Int64"),
        pd.Categorical(["a", None, "b"]),
    ],
    ids=lambda y: str(list(y)),
)
def test_a_missing_label_drops_its_row(y):
    with pytest.warns(TableWarning, match=r"Dropped 1 of 3 rows for missing values in 'y' \(1\): row 1\.") as caught:
        model = StepClassifier().fit([[0], [1], [2]], y)
    assert caught[0].filename == __file__
    assert model.predict([[0], [2]]).tolist() == [y[0], y[2]]


@pytest.mark.parametrize("y", [[0, 0, 1], [False, False, True]])
def test_a_regressor_takes_two_values_as_numbers(y):
    assert StepRegressor(layers=0).fit([[0], [1], [2]], y).predict([[0]])[0] == pytest.approx(1 / 3)


def test_gaps_and_new_levels_get_an_answer_unless_dropping_is_asked_for():
    X = pd.DataFrame({"x": [1.0, 2, 3, 4], "site": list("abab")})
    new = pd.DataFrame({"x": [np.nan, 4], "site": ["a", "c"]})
    with pytest.warns(TableWarning, match="'c' in 'site'"):
        assert np.isfinite(StepRegressor().fit(X, STEP).predict(new)).all()
    with pytest.warns(TableWarning, match="No prediction for 1 row with a missing input: row 0"):
        assert np.isnan(StepRegressor(missing="drop").fit(X, STEP).predict(new)).all()


def test_a_fold_may_make_a_column_constant_or_empty():
    X = pd.DataFrame({"x": [1, 2, 3, 4], "rare": False, "empty": np.nan})
    with pytest.warns(TableWarning, match="'rare', 'empty'"):
        model = StepRegressor().fit(X, STEP)
    assert model.predict(X.assign(rare=True, empty=1.0)).tolist() == STEP


def test_columns_that_are_not_used_may_hold_anything():
    X = pd.DataFrame({"x": [1, 2, 3, 4], "other": [{}, [], 1j, None]})
    for model in StepRegressor(inputs="x"), StepRegressor(exclude="other"), StepRegressor(exclude=1, all_columns=True):
        assert model.fit(X, STEP).predict(X).tolist() == STEP


def test_only_select_and_all_columns_leave_out_identifiers(tmp_path):
    X = pd.DataFrame({"id": np.arange(30), "x": np.arange(30) % 2})
    y = 1.0 * X["x"]
    assert StepRegressor().fit(X, y).result_["inputs"] == ["id", "x"]
    for model in StepRegressor(all_columns=True), AutoRegressor(max_size=3):
        with pytest.warns(TableWarning, match=r"Left out of the inputs: 'id' \(row numbers\)"):
            model.fit(X, y).save(tmp_path / "model.json")
        assert json.loads((tmp_path / "model.json").read_text())["inputs"] == ["x"]
