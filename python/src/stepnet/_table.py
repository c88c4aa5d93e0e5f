"""The X of a call: its columns, and the names by which Java and the model file know them."""

import numbers
import re
from collections import Counter
from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.utils import check_array

from stepnet import _columns
from stepnet._wire import Column

_PADDING = re.compile(r"\A[\s\u200b\ufeff]+|[\s\u200b\ufeff]+\Z")


def trimmed(text: str) -> str:
    """As Java reads a name or a label."""
    return _PADDING.sub("", text)


class Table:
    """A frame's columns are named by the text of their labels, and an array's are x0, x1 and so on."""

    def __init__(self, X: Any) -> None:
        self.data = _checked(X)
        self.rows: int = self.data.shape[0]
        self.labels: list[Hashable] = list(self.data.columns) if isinstance(self.data, pd.DataFrame) else []
        texts = [trimmed(str(label)) for label in self.labels] or [""] * self.data.shape[1]
        self.names = [text or f"x{position}" for position, text in enumerate(texts)]
        for name, count in Counter(self.names).items():
            if count > 1:
                raise ValueError(f"X has {count} columns named {name!r}; rename them")

    @property
    def has_text_labels(self) -> bool:
        return bool(self.labels) and all(type(label) is str for label in self.labels)

    def for_validation(self) -> Any:
        """What scikit-learn may check. It knows names only if all are strings, and refuses a mixture."""
        return self.data if self.has_text_labels else np.broadcast_to(0.0, self.data.shape)

    def encode(self, position: int) -> Column:
        values = self.data.iloc[:, position] if isinstance(self.data, pd.DataFrame) else self.data[:, position]
        return _columns.encode(self.names[position], values)

    def categoricals(self) -> list[str]:
        if not isinstance(self.data, pd.DataFrame):
            return []
        types = self.data.dtypes
        return [name for name, kind in zip(self.names, types, strict=True) if isinstance(kind, pd.CategoricalDtype)]

    def find(self, parameter: str, columns: object) -> list[str]:
        """The names of a parameter's columns. Each is a label, a name, or else a position."""
        if isinstance(columns, Iterable) and not isinstance(columns, str):
            return [self._find(parameter, column) for column in columns]
        return [self._find(parameter, columns)]

    def _find(self, parameter: str, column: object) -> str:
        if isinstance(column, Hashable) and not isinstance(column, bool | np.bool_):
            if column in self.labels:
                return self.names[self.labels.index(column)]
            if isinstance(column, str) and column in self.names:
                return column
            if isinstance(column, numbers.Integral) and 0 <= int(column) < len(self.names):
                return self.names[int(column)]
        raise ValueError(f"{parameter} names {column!r}, which is no column of X; it has {listed(self.names)}")

    def unused_name(self, wanted: str, *others: str) -> str:
        taken = {name.casefold() for name in (*self.names, *others)}
        while wanted.casefold() in taken:
            wanted += "_"
        return wanted


def listed(names: list[str], most: int = 12) -> str:
    return ", ".join(map(repr, names[:most])) + (f" and {len(names) - most} more" if len(names) > most else "")


def _checked(X: Any) -> "pd.DataFrame | NDArray[Any]":
    if not isinstance(X, pd.DataFrame) and hasattr(X, "to_pandas"):
        X = X.to_pandas()
    if isinstance(X, np.ndarray) and X.dtype.names:
        X = pd.DataFrame(X)
    if isinstance(X, pd.DataFrame):
        if 0 in X.shape:
            raise ValueError(f"X has the shape {X.shape}; it needs at least one row and one column")
        return X
    if np.ma.is_masked(X):
        X = np.where(X.mask, None, X.data.astype(object))
    array: NDArray[Any] = check_array(X, dtype=None, ensure_all_finite=False, input_name="X")
    return array
