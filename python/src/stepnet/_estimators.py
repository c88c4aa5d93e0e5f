"""The four estimators. Step* run the command fit, and Auto* run select."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import ClassifierMixin, RegressorMixin
from sklearn.metrics import accuracy_score
from sklearn.utils import Tags
from sklearn.utils.metaestimators import available_if

from stepnet import _parameters, _results, _targets
from stepnet._base import Estimator
from stepnet._model import Model
from stepnet._table import listed
from stepnet._wire import Column

_LABEL_LOSSES = ("zero-one", "logistic")


def _loss_name(loss: object) -> str:
    return str(loss).strip().lower()


def _has_probabilities(classifier: "Classifier") -> bool:
    if not (classifier._model.probabilities if classifier.__sklearn_is_fitted__() else classifier._is_logistic()):
        raise AttributeError("predict_proba needs loss='logistic'")
    return True


class Classifier(ClassifierMixin, Estimator):  # type: ignore[misc]
    _classes: _targets.Classes

    @property
    def classes_(self) -> NDArray[Any]:
        """The two classes, sorted."""
        _ = self._fitted
        return self._classes.values

    def _is_logistic(self) -> bool:
        """Whether a fit would be. scikit-learn asks before there is one."""
        if self.loss is not None:
            return _loss_name(self.loss) == "logistic"
        return self._command == "select" or bool(self.ridge) or self.penalty is not None

    def _encode_target(self, y: "pd.Series[Any]", options: dict[str, Any]) -> Column:
        if self.loss is not None and _loss_name(self.loss) not in _LABEL_LOSSES:
            raise ValueError(f"loss must be 'zero-one' or 'logistic' for a classifier, not {self.loss!r}")
        column, self._classes = _targets.labels(y)
        classes = self._classes.values.tolist()
        if self.positive is not None and self.positive not in classes:
            raise ValueError(f"positive is {self.positive!r}, but the labels of y are {listed(classes)}")
        options["positive"] = self._classes.labels[1 if self.positive is None else classes.index(self.positive)]
        return column

    def _encode_actual(self, y: "pd.Series[Any]") -> Column:
        positions, distinct = pd.factorize(y)
        known = dict(zip(self._classes.values.tolist(), self._classes.labels, strict=True))
        return Column("l", positions, [known.get(value, _targets.label_of(value)) for value in distinct])

    def _check_model(self, model: Model) -> None:
        if sorted(model.labels) != sorted(self._classes.labels):
            raise ValueError(
                f"y has the labels {listed(self._classes.labels)}, but the usable rows have only one; "
                "if the two differ only in case, match_case=True keeps them apart"
            )

    def _is_reversed(self) -> bool:
        """Whether the model's second label is the first of classes_."""
        return self._model.labels[1] == self._classes.labels[0]

    def predict(self, X: Any) -> NDArray[Any]:
        second = self._answers(X, every_row=True)["prediction"] == 1
        return np.asarray(self.classes_[(second != self._is_reversed()).astype(np.intp)])

    def decision_function(self, X: Any) -> NDArray[np.float64]:
        """The network's output, which is positive for classes_[1]. Under logistic loss it is the log-odds."""
        scores = np.array(self._answers(X)["score"], dtype=np.float64)
        return -scores if self._is_reversed() else scores

    @available_if(_has_probabilities)  # type: ignore[untyped-decorator]
    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        """Under logistic loss, the probability of each of classes_."""
        second = self._answers(X)["probability"]
        return np.column_stack([second, 1 - second] if self._is_reversed() else [1 - second, second])

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The accuracy. A model file of one label against all others is right where it says 'not' that label."""
        predicted = self.predict(X)
        other, positive = self._model.labels
        if other == f"not {positive}":
            y = [positive if _targets.label_of(label) == positive else other for label in np.ravel(y)]
        return float(accuracy_score(y, predicted, sample_weight=sample_weight))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags


class Regressor(RegressorMixin, Estimator):  # type: ignore[misc]
    def _encode_target(self, y: "pd.Series[Any]", options: dict[str, Any]) -> Column:
        if _loss_name(self.loss) in _LABEL_LOSSES:
            raise ValueError(f"loss={self.loss!r} is for labels; use StepClassifier or AutoClassifier")
        # Without a loss, Java would take a y of 0 and 1 for labels.
        options["loss"] = "squared" if self.loss is None else self.loss
        return _targets.numbers(y)

    def _encode_actual(self, y: "pd.Series[Any]") -> Column:
        return _targets.numbers(y)

    def predict(self, X: Any) -> NDArray[np.float64]:
        """The fitted value of each row. Under Poisson loss it is the mean."""
        return np.array(self._answers(X)["prediction"], dtype=np.float64)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.positive_only = _loss_name(self.loss) == "poisson"
        return tags


class _Auto(_parameters.Select):
    _command = "select"
    result_: dict[str, Any]

    @property
    def selection_(self) -> pd.DataFrame:
        """The candidates that were tried, each with its held-out loss or, for a long series, its BIC."""
        return _results.selection(self.result_)


@dataclass(repr=False, eq=False, kw_only=True)
class StepClassifier(_parameters.Labels, _parameters.Fit, Classifier):
    """The provably best step network of a given size, for two classes.

    The parameters are the options of 'stepnet fit', with underscores; 'stepnet fit --help' describes each. By default
    it finds the linear rule on all columns of X with the fewest errors, and keeps rows with missing values.

    >>> StepClassifier(layers=(2,), max_inputs=1, loss="logistic", time_limit=10).fit(X, y)

    A fitted one has status_, objective_, lower_bound_, regions_, coefficients_, breaks_, result_ and notices_.
    """

    _command = "fit"


@dataclass(repr=False, eq=False, kw_only=True)
class StepRegressor(_parameters.Fit, Regressor):
    """The provably best step network of a given size, for numbers.

    The parameters are the options of 'stepnet fit', with underscores; 'stepnet fit --help' describes each. By default
    it finds the one step on all columns of X with the least squared loss, and keeps rows with missing values.

    >>> StepRegressor(layers=2, inputs="year", shortcut=True, min_rows=0.15).fit(X, y)

    A fitted one has status_, objective_, lower_bound_, regions_, coefficients_, breaks_, result_ and notices_.
    """

    _command = "fit"

    continuous: bool = False
    break_test: int | None = None

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        # The best single step explains under two thirds of a linear trend in a normal variable.
        tags.regressor_tags.poor_score = not self.shortcut
        return tags


@dataclass(repr=False, eq=False, kw_only=True)
class AutoClassifier(_parameters.Labels, _Auto, Classifier):
    """A model of at most max_size numbers that predicts two classes well, chosen by cross-validation.

    The parameters are the options of 'stepnet select', with underscores. The loss is logistic. A fitted one has the
    attributes of StepClassifier, which speak of the chosen class, and selection_.
    """


@dataclass(repr=False, eq=False, kw_only=True)
class AutoRegressor(_Auto, Regressor):
    """A model of at most max_size numbers that predicts numbers well, chosen by cross-validation.

    The parameters are the options of 'stepnet select', with underscores. A fitted one has the attributes of
    StepRegressor, which speak of the chosen class, and selection_.
    """
