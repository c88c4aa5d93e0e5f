"""The y and the sample_weight of a call, as columns."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.utils import column_or_1d

from stepnet import _columns
from stepnet._table import listed, trimmed
from stepnet._wire import Column


@dataclass(frozen=True)
class Classes:
    """A classifier's two classes in sorted order, and the model's label for each."""

    values: NDArray[Any]
    labels: list[str]

    @staticmethod
    def of_labels(labels: list[str]) -> "Classes":
        """A model file holds only text. Truth values and numbers get their types back, as pandas would read them."""
        values = np.array(labels, dtype=object)
        if set(labels) == {"False", "True"}:
            values = values == "True"
        else:
            numbers = np.asarray(pd.to_numeric(values, errors="coerce"))
            if [label_of(number) for number in numbers] == labels and np.isfinite(numbers).all():
                values = numbers
        order = np.argsort(values)
        return Classes(values[order], [labels[i] for i in order])


def series_of(y: Any, rows: int) -> "pd.Series[Any]":
    if y is None:
        raise ValueError("fit requires y to be passed, but the target y is None")
    if isinstance(y, pd.DataFrame) and y.shape[1] == 1:
        y = y.iloc[:, 0]
    if isinstance(y, list | tuple):
        # NumPy would turn a NaN among strings into the label 'nan'.
        y = np.array(y, dtype=object)
    elif np.ma.is_masked(y):
        y = np.where(y.mask, None, y.data.astype(object))
    series = y if isinstance(y, pd.Series) else pd.Series(column_or_1d(np.asarray(y), warn=True), copy=False)
    if len(series) != rows:
        raise ValueError(f"X and y have inconsistent numbers of samples: {rows} and {len(series)}")
    return series


def name_of(y: "pd.Series[Any]") -> str:
    return (trimmed(y.name) if isinstance(y.name, str) else "") or "y"


def numbers(y: "pd.Series[Any]") -> Column:
    return _columns.encode("y", y.astype("Int64") if pd.api.types.infer_dtype(y) == "boolean" else y)


def labels(y: "pd.Series[Any]") -> tuple[Column, Classes]:
    try:
        positions, distinct = pd.factorize(y)
        found = np.asarray(pd.Series(np.asarray(distinct)).infer_objects())
        order = np.argsort(found)
    except TypeError as error:
        raise ValueError(f"Unknown label type in y; its labels must be of one type: {error}") from None
    texts = [label_of(value) for value in found]
    if found.dtype.kind == "f" and not np.isfinite(found).all():
        raise ValueError("y holds infinity, which is no label")
    if found.dtype.kind == "f" and np.any(found % 1):
        raise ValueError("Unknown label type: y is continuous. Use StepRegressor or AutoRegressor for numbers")
    if len(found) > 2:
        raise ValueError(
            f"Only binary classification is supported. y has {len(found)} labels ({listed(sorted(texts))}); "
            "use sklearn.multiclass.OneVsRestClassifier, or fit y == label"
        )
    if len(found) < 2:
        raise ValueError(f"y has {len(found)} class{'' if texts else 'es'}, and a classifier tells two apart")
    if "" in texts or texts[0] == texts[1]:
        raise ValueError(f"y has the labels {listed(list(found))}; each needs a text of its own, besides spaces")
    return Column("l", positions, texts), Classes(found[order], [texts[i] for i in order])


def label_of(value: object) -> str:
    """1 and 1.0 are one label, as they are in a file."""
    if isinstance(value, float | np.floating):
        return np.format_float_positional(value + 0.0, trim="-")
    return trimmed(value.decode(errors="replace") if isinstance(value, bytes) else str(value))


def weights(sample_weight: Any, rows: int) -> Column:
    try:
        values = np.asarray(sample_weight, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise ValueError(f"sample_weight must hold numbers: {error}") from None
    if values.shape not in ((), (rows,)):
        raise ValueError(f"sample_weight has the shape {values.shape}, but X has {rows} rows")
    if not np.isfinite(values).all():
        raise ValueError("sample_weight holds NaN or infinity")
    if not values.any():
        raise ValueError("sample_weight is zero in every row; give some row a weight above zero")
    return Column("d", np.broadcast_to(values, rows))
