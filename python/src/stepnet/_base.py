"""What the four estimators share: fitting, finding the model's columns in X, and showing and saving the model."""

import dataclasses
import os
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from stepnet import _messages, _model, _parameters, _results, _session, _targets, _training
from stepnet._model import Model
from stepnet._table import Table, listed
from stepnet._wire import Column, Frame

# The input of a series, which Java counts if X lacks it.
_ROW_NUMBER = "row number"


class Estimator(BaseEstimator):  # type: ignore[misc]
    _command: ClassVar[str]
    _model: Model
    # The names of the columns of the X of fit. A loaded model has none.
    _names: list[str] | None

    def _encode_target(self, y: "pd.Series[Any]", options: dict[str, Any]) -> Column:
        """Also settles the options that depend on the kind of target."""
        raise NotImplementedError

    def _encode_actual(self, y: "pd.Series[Any]") -> Column:
        """For comparing a fitted model with y."""
        raise NotImplementedError

    def _check_model(self, model: Model) -> None:
        """Raises if the model is not the one that was asked for."""

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Trains on an array or a frame. Ctrl-C and the time limit leave the best model so far, with a warning."""
        # A fit that fails must not leave an old model beside new names or classes.
        for name in ("_model", "status_", "objective_", "lower_bound_", "notices_"):
            self.__dict__.pop(name, None)
        table = Table(X)
        series = _targets.series_of(y, table.rows)
        validate_data(self, table.for_validation(), skip_check_array=True)
        options = {field.name: getattr(self, field.name) for field in self._fields()}
        target = _targets.name_of(series), self._encode_target(series, options)
        weights = None if sample_weight is None else _targets.weights(sample_weight, table.rows)
        try:
            model, reply = _training.train(self._command, options, table, target, weights)
        except _session.Refusal as refusal:
            raise ValueError(_messages.with_parameters(str(refusal), self._given())) from None
        self._check_model(model)
        self._adopt(model, table.names, reply.reading + reply.searching)
        _training.warn(model, reply)
        return self

    def _fields(self) -> "tuple[dataclasses.Field[Any], ...]":
        """The options. Unlike get_params, they leave out what a subclass adds."""
        return dataclasses.fields(self)

    def _given(self) -> dict[str, object]:
        values = {field: getattr(self, field.name) for field in self._fields()}
        return {field.name: value for field, value in values.items() if repr(value) != repr(field.default)}

    def _adopt(self, model: Model, names: list[str] | None, notices: list[str]) -> None:
        self._model, self._names, self.notices_ = model, names, notices
        self.status_: str | None = model.result.get("status")
        objective, bound = model.result.get("objective"), model.result.get("lower_bound")
        self.objective_ = None if objective is None else float(objective)
        self.lower_bound_ = None if bound is None else float(bound)

    def __sklearn_is_fitted__(self) -> bool:
        return "_model" in vars(self)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    @property
    def _fitted(self) -> Model:
        check_is_fitted(self)
        return self._model

    @property
    def result_(self) -> dict[str, Any]:
        """All that the command prints under --json."""
        return self._fitted.result

    @property
    def regions_(self) -> pd.DataFrame:
        """For each region its rule, its law, and its rows and loss in training."""
        return _results.regions(self.result_)

    @property
    def coefficients_(self) -> pd.DataFrame:
        """For each region and term the estimate and, if errors were asked for, its standard error."""
        return _results.coefficients(self.result_)

    @property
    def breaks_(self) -> pd.DataFrame:
        """With one input: the two values between which each break lies, and any intervals."""
        return _results.breaks(self.result_)

    def apply(self, X: Any) -> NDArray[np.int64]:
        """The region of each row, as in regions_. It is -1 for a row that the model cannot answer."""
        return np.array(self._answers(X)["region"], dtype=np.int64)

    def _answers(self, X: Any, *, every_row: bool = False) -> NDArray[np.void]:
        model = self._fitted
        table = Table(X)
        positions = self._positions(table)
        frame = Frame(table.rows, {name: table.encode(position) for name, position in positions.items()})
        answers, notices = model.predict(frame, self._reading())
        if np.isnan(answers["score"]).any():
            gaps = [name for name, at in positions.items() if pd.DataFrame(table.data).iloc[:, at].isna().any()]
            advice = f"Values are missing in {listed(gaps)}. " if gaps else ""
            notices = [" ".join(notices) + f" {advice}A model fitted with missing='keep' answers for every row."]
            if every_row:
                raise ValueError(notices[0])
        _messages.warn_of_table(notices)
        return answers

    def _reading(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _parameters.READING}

    def _positions(self, table: Table) -> dict[str, int]:
        """Where each of the model's columns is in X."""
        needed = self._model.columns
        names = self._names_in_training(table) if self._names else _names_for_file(table, needed)
        positions = {name: position for position, name in enumerate(names)}
        folded = {name.casefold(): position for name, position in positions.items()}
        found = {name: positions.get(name, folded.get(name.casefold())) for name in needed}
        if absent := [name for name, position in found.items() if position is None and name != _ROW_NUMBER]:
            raise ValueError(f"X has no column {listed(absent)}; the model reads {listed(needed)}")
        return {name: position for name, position in found.items() if position is not None}

    def _names_in_training(self, table: Table) -> list[str]:
        validate_data(self, table.for_validation(), skip_check_array=True, reset=False)
        names = self._names or []
        # scikit-learn takes labels that are not strings by position, even if they are the same ones in another order.
        return table.names if table.labels and set(table.names) == set(names) else names

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the command line's model file, which stepnet.load reads."""
        _model.write(path, self._fitted.file)

    def export(
        self,
        path: str | os.PathLike[str] | None = None,
        *,
        to: str | None = None,
        dialect: str | None = None,
        scores: bool = False,
    ) -> str | bytes:
        """The model as 'onnx', 'c', 'python' or 'sql', also written to the path, whose extension can say which."""
        suffix = "" if path is None else Path(path).suffix.lower()
        if not (to or dialect or suffix):
            raise ValueError("say what to write, with to='onnx', 'c', 'python' or 'sql', or with a path's extension")
        content = self._fitted.export("export" + suffix, {"to": to, "dialect": dialect, "scores": scores})
        if path is not None:
            _model.write(path, content)
        return content if (to or suffix[1:]).lower() == "onnx" else content.decode()

    def report(
        self, path: str | os.PathLike[str] | None = None, X: Any = None, y: Any = None, sample_weight: Any = None
    ) -> _results.Page:
        """The report's HTML, which is also written to the path. A model holds no rows: give X and y to draw them."""
        if path is not None and not isinstance(path, str | os.PathLike):
            raise ValueError(f"path must be a path or None, not a {type(path).__name__}; write report(X=X, y=y)")
        if (X is None and y is not None) or (y is None and sample_weight is not None):
            raise ValueError("y needs X, and sample_weight needs both")
        model, options = self._fitted, self._reading()
        page = model.report(None if X is None else self._rows_to_draw(X, y, sample_weight, options), options)
        if path is not None:
            _model.write(path, page.encode())
        return _results.Page(page)

    def _rows_to_draw(self, X: Any, y: Any, sample_weight: Any, options: dict[str, Any]) -> Frame:
        table, trained = Table(X), self._model.options
        positions = self._positions(table)
        names = self._names or table.names
        positions |= {
            trained[key]: names.index(trained[key]) for key in _parameters.ONE_COLUMN if trained.get(key) in names
        }
        columns = {name: table.encode(position) for name, position in positions.items()}
        if y is not None:
            series = _targets.series_of(y, table.rows)
            options["target"] = trained.get("target") or table.unused_name(_targets.name_of(series), *columns)
            columns[options["target"]] = self._encode_actual(series)
        if sample_weight is not None:
            if "weights" not in trained:
                raise ValueError("sample_weight is for a model that was fitted with weights; leave it out")
            columns[trained["weights"]] = _targets.weights(sample_weight, table.rows)
        return Frame(table.rows, columns)

    def __str__(self) -> str:
        """Once fitted, the rules and what is proved, as 'stepnet show' prints them."""
        return self._model.text.rstrip() if self.__sklearn_is_fitted__() else repr(self)

    def _repr_html_inner(self) -> str:
        return self.report()._repr_html_() if self.__sklearn_is_fitted__() else str(super()._repr_html_inner())

    def _repr_mimebundle_(self, **ignored: object) -> dict[str, str]:
        pictures = {"text/html": self._repr_html_()} if hasattr(self, "_repr_html_") else {}
        return {"text/plain": str(self), **pictures}


def _names_for_file(table: Table, needed: list[str]) -> list[str]:
    """A loaded model finds its columns by name. An array of just their number holds them in the model's order."""
    in_order = not table.labels and len(table.names) == len(needed) and not set(needed) <= set(table.names)
    return needed if in_order else table.names
