"""Python and the command line have the same options, models and predictions."""

import json
import re

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone

from conftest import ROOT, command, predicted_by_command
from stepnet import AutoClassifier, AutoRegressor, StepClassifier, StepRegressor, TableWarning, load

# These say where a table is and how it was saved, or where the result goes.
OF_FILES = {"target", "test", "out", "json", "quiet", "help", "sheet", "header_line", "separator", "encoding"}
# With these, select chooses a width or a price; without them, it refuses the rest.
NOT_BY_SIZE = {
    "up_to",
    "inputs_up_to",
    "penalty",
    "break_cost",
    "errors",
    "level",
    "by",
    "shortcut",
    "regressors",
    "common",
    "continuous",
    "no_base",
    "gap",
}
NOT_ON_ONE_KIND = {"positive", "balance", "continuous", "break_test"}


@pytest.mark.parametrize(
    ("name", "kinds", "others"),
    [("fit", [StepClassifier, StepRegressor], set()), ("select", [AutoClassifier, AutoRegressor], NOT_BY_SIZE)],
)
def test_every_option_of_training_is_a_parameter(name, kinds, others):
    flags = re.findall(r"(?m)^ {2}(?:-\w, | {4})--([a-z-]+)", command(name, "--help"))
    options = {flag.replace("-", "_") for flag in flags} - OF_FILES - others
    classifier, regressor = (set(kind().get_params()) - {"verbose"} for kind in kinds)
    assert classifier | regressor == options
    assert classifier ^ regressor <= NOT_ON_ONE_KIND


@pytest.fixture(scope="module")
def table():
    random = np.random.default_rng(18)
    rows = 60
    table = pd.DataFrame(
        {
            "x": random.normal(size=rows),
            "z": random.integers(6, size=rows) / 10,
            "gappy": pd.Series(random.normal(size=rows)).mask(random.random(rows) < 0.2),
            "site": random.choice(["north", "south", None], rows),
            "flag": random.random(rows) < 0.5,
            "day": pd.Timestamp("2020-01-01") + pd.to_timedelta(random.permutation(rows), unit="D"),
            "code": pd.Categorical(random.choice([10, 2, 33], rows)),
            "n": random.integers(1, 4, rows),
        }
    )
    table["y"] = 3 * (table["x"] > 0) + table["z"] + table["flag"] + random.normal(size=rows)
    table["visits"] = random.poisson(np.exp(table["x"]))
    table["label"] = np.where(table["y"] > 2.5, "high", "low")
    return table


CASES = [
    (
        StepRegressor(inputs=["x", "gappy", "site", "flag", "day", "code"], max_inputs=1, layers=2),
        "fit y --inputs x,gappy,site,flag,day,code --categories code --max-inputs 1 --layers 2",
    ),
    (
        StepRegressor(inputs="x", regressors=["z"], common=["day"], min_rows=0.15, errors="robust", weights="z"),
        "fit y --inputs x --regressors z --common day --min-rows 15% --errors robust --weights z",
    ),
    (
        StepRegressor(inputs="day", errors="hac:2", break_test=19, bootstrap=19, level=0.8, seed=3),
        "fit y --inputs day --errors hac:2 --break-test 19 --bootstrap 19 --level 0.8 --seed 3",
    ),
    (StepRegressor(inputs="x", break_cost=4.5, counts="n"), "fit y --inputs x --break-cost 4.5 --counts n"),
    (StepRegressor(inputs="x", continuous=True), "fit y --inputs x --continuous"),
    (
        StepRegressor(inputs="z", regressors="x", loss="poisson", min_rows=10),
        "fit visits --inputs z --regressors x --loss poisson --min-rows 10",
    ),
    (
        StepClassifier(inputs=["z", "flag"], layers=(2, 1), balance=True),
        "fit label --inputs z,flag --layers 2,1 --balance",
    ),
    (StepClassifier(inputs="x", penalty=2, positive="high"), "fit label --inputs x --penalty 2 --positive high"),
    (
        AutoClassifier(max_size=5, folds=3, seed=1, exclude=["y", "day", "code"], time_limit=None),
        "select label --max-size 5 --folds 3 --seed 1 --exclude y,day,code --time-limit none",
    ),
]


@pytest.mark.filterwarnings("ignore::stepnet.StoppedWarning")
@pytest.mark.parametrize(("estimator", "words"), CASES, ids=[words for _, words in CASES])
def test_the_model_file_and_the_predictions_are_the_command_lines(table, tmp_path, estimator, words):
    name, target, *options = words.split()
    file, theirs, ours = tmp_path / "table.csv", tmp_path / "theirs.json", tmp_path / "ours.json"
    table.to_csv(file, index=False)
    result = json.loads(
        command(name, file, "--target", target, *options, "--missing", "keep", "--out", theirs, "--json")
    )
    X = table.drop(columns=target)
    model = clone(estimator).fit(X, table[target])
    model.save(ours)
    assert ours.read_text() == theirs.read_text()
    assert (model.status_, model.objective_) == (result["status"], result["objective"])
    assert model.result_["regions"] == result["regions"]

    expected = predicted_by_command(theirs, file)
    for fitted, rows in [(model, X), (load(theirs), table[table.columns[::-1]])]:
        assert fitted.predict(rows).tolist() == expected["prediction"].tolist()
        assert fitted.apply(rows).tolist() == expected["region"].tolist()
        if "probability" in expected:
            second = list(fitted.classes_).index(result["labels"][1])
            assert fitted.predict_proba(rows)[:, second].tolist() == expected["probability"].tolist()
            assert fitted.decision_function(rows).tolist() == ((2 * second - 1) * expected["score"]).tolist()
    if model.status_ == "optimal":
        assert clone(load(theirs)).fit(X, table[target]).objective_ == pytest.approx(model.objective_)


def test_points_on_a_wall_fall_as_their_decimals_do(tmp_path):
    # In doubles, 0.1 + 0.2 is above 0.3.
    network = {
        "format": "stepnet-model",
        "version": 1,
        "inputs": ["a", "b"],
        "layers": [[{"weights": {"a": "1", "b": "1"}, "bias": "-0.3"}]],
        "output": {"base": {"weights": {"a": "1/3"}, "bias": "0"}, "terms": [{"weights": {}, "bias": "1"}]},
    }
    (tmp_path / "model.json").write_text(json.dumps(network))
    a = np.arange(-50, 50) / 10
    on_wall = np.round(0.3 - a, 1)
    X = pd.DataFrame({"a": np.tile(a, 3), "b": np.r_[on_wall, np.nextafter(on_wall, 9), np.nextafter(on_wall, -9)]})
    X.to_csv(tmp_path / "rows.csv", index=False)
    model = load(tmp_path / "model.json")
    assert model.apply(X).tolist() == [0] * 100 + [1] * 100 + [0] * 100
    assert (a + on_wall > 0.3).any()
    expected = predicted_by_command(tmp_path / "model.json", tmp_path / "rows.csv")["prediction"]
    assert model.predict(X).tolist() == model.predict(X.to_numpy()).tolist() == expected.tolist()
    assert (model.status_, model.objective_) == (None, None)


def test_a_file_of_one_label_against_the_others(penguins, tmp_path):
    file = tmp_path / "model.json"
    command(
        "fit",
        ROOT / "examples/penguins.csv",
        "--target=species",
        "--positive=Adelie",
        "--inputs=bill_length_mm",
        "--out",
        file,
    )
    model, complete = load(file), penguins.dropna(subset="bill_length_mm")
    assert model.classes_.tolist() == ["Adelie", "not Adelie"]
    assert model.score(complete, complete["species"]) == pytest.approx(1 - model.objective_ / len(complete))
    assert (model.predict(complete) == model.classes_[(model.decision_function(complete) > 0).astype(int)]).all()
    with pytest.raises(ValueError, match=r"rows 3 and 271\. Values are missing in 'bill_length_mm'.*missing='keep'"):
        model.predict(penguins)
    with pytest.raises(ValueError, match="X has no column 'bill_length_mm'"):
        model.predict(penguins[["year", "island"]])


def test_a_series_counts_the_rows_itself(tmp_path):
    (tmp_path / "series.csv").write_text("y\n1\n1\n5\n5\n")
    command("fit", tmp_path / "series.csv", "--target=y", "--out", tmp_path / "model.json")
    with pytest.warns(TableWarning, match="counts the rows of X from 1"):
        assert load(tmp_path / "model.json").predict(pd.DataFrame({"other": [9, 9, 9]})).tolist() == [1, 1, 5]


def test_a_file_that_is_no_model(tmp_path):
    with pytest.raises(FileNotFoundError):
        load(tmp_path / "absent.json")
    with pytest.raises(ValueError, match=r"nile\.csv is not a usable model file"):
        load(ROOT / "examples/nile.csv")
