import html
import runpy
import warnings

import numpy as np
import pandas as pd
import pytest
from sklearn import config_context
from sklearn.exceptions import ConvergenceWarning

from conftest import ROOT, command
from stepnet import AutoRegressor, StepClassifier, StepRegressor, StoppedWarning, load


@pytest.fixture
def noise():
    random = np.random.default_rng(0)
    return random.normal(size=(200, 8)), random.normal(size=200)


def test_printing_shows_rules_and_status(nile):
    model = StepRegressor(min_rows=5)
    assert str(model) == "StepRegressor(min_rows=5)"
    text = str(model.fit(*nile))
    assert "year <= 1898.5" in text
    assert "Optimal" in text
    assert repr(model) == "StepRegressor(min_rows=5)"


def test_regions_and_breaks_are_frames(nile):
    X, y = nile
    model = StepRegressor().fit(X, y)
    assert model.regions_["rule"].to_dict() == {0: "year <= 1898.5", 1: "year > 1898.5"}
    assert model.regions_["rows"].to_dict() == pd.Series(model.apply(X)).value_counts().to_dict()
    assert model.regions_["loss"].sum() == pytest.approx(model.objective_)
    assert model.lower_bound_ <= model.objective_ == pytest.approx(((y - model.predict(X)) ** 2).sum())
    assert model.breaks_["between"].tolist() == [[1898, 1899]]
    assert list(model.coefficients_.columns) == ["estimate"]


def test_coefficients_and_errors_are_those_of_least_squares(nile):
    X, y = nile
    model = StepRegressor(shortcut=True, min_rows=15, errors="classical").fit(X, y)
    regions = model.apply(X)
    for region in model.regions_.index:
        design = np.c_[np.ones(len(X)), X][regions == region]
        found = model.coefficients_.loc[region]
        assert list(found.index) == ["(intercept)", "year"]
        assert found["estimate"].to_numpy() == pytest.approx(
            np.linalg.lstsq(design, y[regions == region], rcond=None)[0]
        )
        variances = np.diag(np.linalg.inv(design.T @ design)) * model.objective_ / (len(y) - 4)
        assert found["se"].to_numpy() == pytest.approx(np.sqrt(variances))


def test_the_selection_is_a_frame(nile):
    model = AutoRegressor(max_size=5, time_limit=None).fit(*nile)
    assert model.selection_["chosen"].sum() == 1
    assert model.selection_["size"].max() <= 5


def test_a_long_series_is_selected_as_the_command_would():
    y = np.repeat([0.0, 5, 1], 200) + np.random.default_rng(0).normal(size=600)
    model = AutoRegressor().fit(pd.DataFrame({"day": pd.date_range("2020-01-01", periods=600)}), y)
    assert model.selection_.query("chosen")["width"].tolist() == [2]
    assert len(model.breaks_) == 2


def test_a_stopped_fit_warns_and_keeps_its_bound(noise, tmp_path):
    with pytest.warns(ConvergenceWarning, match="at the time limit.*raise `time_limit`") as caught:
        model = StepRegressor(layers=3, time_limit=0.2).fit(*noise)
    assert caught[0].filename == __file__
    assert model.status_ == "stopped"
    assert model.lower_bound_ < model.objective_
    model.save(tmp_path / "model.json")
    loaded = load(tmp_path / "model.json")
    assert (loaded.status_, loaded.lower_bound_) == ("stopped", model.lower_bound_)


def test_a_stopped_selection_or_bootstrap_warns(noise, nile):
    with pytest.warns(StoppedWarning, match="The selection stopped"):
        AutoRegressor(time_limit=0).fit(*noise)
    with pytest.warns(StoppedWarning, match="stopped after"):
        StepRegressor(bootstrap=1_000_000, time_limit=0.5).fit(*nile)


def test_a_warning_that_is_an_error_leaves_the_model(noise):
    model = StepRegressor(layers=3, time_limit=0)
    with warnings.catch_warnings(action="error"), pytest.raises(StoppedWarning):
        model.fit(*noise)
    assert model.status_ == "stopped"


def test_paths_are_relative_to_pythons_folder(sexes, tmp_path, monkeypatch):
    StepClassifier().fit(*sexes)
    monkeypatch.chdir(tmp_path)
    model = StepClassifier(checkpoint="X").fit(*sexes)
    model.save("é.json")
    assert sorted(file.name for file in tmp_path.iterdir() if file.suffix != ".lock") == ["X", "é.json"]
    with pytest.raises(OSError, match="absent"):
        model.save("absent/model.json")


def test_verbose_prints_the_notices(penguins, capsys):
    model = StepRegressor(inputs="island", verbose=True).fit(penguins, penguins["year"].rename("when"))
    assert capsys.readouterr().err.splitlines() == model.notices_
    assert model.notices_[0].startswith("Read 'island' as 3 categories")


def test_exports(nile, tmp_path):
    model = StepRegressor().fit(*nile)
    source = model.export(tmp_path / "model.py")
    assert source == (tmp_path / "model.py").read_text() == model.export(to="python")
    assert runpy.run_path(tmp_path / "model.py")["predict"]({"year": 1900}) == model.predict(
        pd.DataFrame({"year": [1900]})
    )
    assert model.export(tmp_path / "model.onnx") == (tmp_path / "model.onnx").read_bytes()
    assert "PostgreSQL" in model.export(dialect="postgresql", scores=True)
    with pytest.raises(ValueError, match="`to` must be onnx, c, python or sql, not 'java'"):
        model.export(to="java")
    with pytest.raises(ValueError, match="to='onnx'"):
        model.export()


def test_the_report_is_the_command_lines(nile, tmp_path):
    model = StepRegressor().fit(*nile)
    model.save(tmp_path / "model.json")
    (tmp_path / "X").write_bytes((ROOT / "examples/nile.csv").read_bytes())
    page = model.report(tmp_path / "page.html", *nile)
    assert page == (tmp_path / "page.html").read_text("utf-8")
    assert page == command("report", tmp_path / "model.json", tmp_path / "X", "--out", "-")
    with pytest.raises(ValueError, match=r"report\(X=X, y=y\)"):
        model.report(*nile)


def test_a_report_weighs_rows_as_training_did(sexes):
    X, y = sexes
    weights = np.arange(len(y)) % 3 + 1
    by_argument = StepClassifier().fit(X, y, weights)
    assert by_argument.report(X=X, y=y, sample_weight=weights) != by_argument.report(X=X, y=y)
    counted = StepClassifier(counts="n").fit(X.assign(n=weights), y)
    assert counted.report(X=X.assign(n=weights), y=y) != counted.report(X=X.assign(n=1), y=y)


def test_a_notebook_shows_the_report_and_names_stay_text():
    X = pd.DataFrame({'"><script>alert(1)</script>': [1, 2, 3, 4]})
    model = StepRegressor()
    assert "iframe" not in model._repr_mimebundle_()["text/html"]
    shown = model.fit(X, [0, 0, 1, 1])._repr_mimebundle_()
    assert shown["text/plain"] == str(model)
    assert shown["text/html"] == model._repr_html_()
    assert shown["text/html"].count("<") == 2
    assert html.unescape(shown["text/html"].split('"')[1]) == model.report()
    assert "<script>alert" not in model.report()
    with config_context(display="text"):
        assert list(model._repr_mimebundle_()) == ["text/plain"]
