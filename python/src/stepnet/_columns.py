"""From one column of pandas or NumPy to a column on the wire. What the cells mean is decided in Java."""

import datetime
import numbers
from decimal import Decimal
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from stepnet._wire import MISSING, Column

_DECIMALS = {"s": 0, "ms": 3, "us": 6, "ns": 9}
# Doubles hold these integers exactly, and Java takes a column of doubles at once.
_QUICK_AS_DOUBLES = 10**13


class CellError(ValueError, TypeError):
    """A cell of a type that no table holds. scikit-learn expects a TypeError of it."""


def encode(name: str, values: "pd.Series[Any] | NDArray[Any]") -> Column:
    if isinstance(values, np.ndarray):
        # A column of a matrix is scattered in memory, and would be slow in each of the passes below.
        values = np.ascontiguousarray(values)
        if values.dtype.kind in "fb" and values.itemsize <= 8:
            return Column("d", values)
    series = pd.Series(values, copy=False)
    if series.dtype == object:
        series = series.infer_objects() if _has_one_type(series) else series
    elif isinstance(series.dtype, pd.SparseDtype):
        series = pd.Series(series.to_numpy())
    kind = series.dtype.kind
    if kind == "f" and getattr(series.dtype, "itemsize", 8) <= 8:
        return Column("d", series.to_numpy(np.float64, na_value=np.nan))
    if kind in "iu" and (largest := _largest(series)) < -MISSING:
        if largest < _QUICK_AS_DOUBLES:
            return Column("d", series.to_numpy(np.float64, na_value=np.nan))
        return Column("i", series.to_numpy(np.int64, na_value=MISSING))
    if kind == "M":
        # NaT is the least long, as a missing moment is on the wire.
        moments = pd.DatetimeIndex(series)
        ticks = (moments if moments.tz is None else moments.tz_convert(None)).to_numpy().view(np.int64)
        return Column("m", ticks, decimals=_DECIMALS[moments.unit])
    return _texts(name, series)


def blank(rows: int) -> Column:
    return Column("t", np.full(rows, -1, np.int32))


def tells_no_rows_apart(column: Column) -> bool:
    """Whether it has no value, or is one text throughout. Java refuses such an input, but a fold may make one."""
    if column.kind == "t":
        return not column.distinct or (len(column.distinct) == 1 and column.values.min() == 0)
    return bool(np.all(np.isnan(column.values) if column.kind == "d" else column.values == MISSING))


def _has_one_type(series: "pd.Series[Any]") -> bool:
    """Integers among floats or gaps would be rounded to floats, so those go as text."""
    return pd.api.types.infer_dtype(series, skipna=True) in ("floating", "datetime", "datetime64")


def _largest(series: "pd.Series[Any]") -> int:
    present = series.dropna()
    return 0 if present.empty else max(-int(present.min()), int(present.max()))


def _texts(name: str, series: "pd.Series[Any]") -> Column:
    if series.dtype.kind == "f" or (series.dtype == object and pd.api.types.infer_dtype(series) != "string"):
        # Cell by cell, since True equals 1, and some objects have no hash.
        cells = [None if missing else _text(name, cell) for cell, missing in zip(series, series.isna(), strict=True)]
        series = pd.Series(cells, dtype=object)
    positions, distinct = pd.factorize(series)
    return Column("t", positions, [_text(name, cell) for cell in distinct])


def _text(name: str, cell: object) -> str:
    if isinstance(cell, Decimal) and cell.is_finite():
        # With an exponent, the point of 1.200 cannot be taken to part thousands.
        return f"{cell:e}"
    if isinstance(cell, bytes):
        return cell.decode(errors="replace")
    if isinstance(cell, datetime.timedelta | np.timedelta64):
        raise CellError(f"the column {name!r} holds durations; make numbers of them, as with .dt.total_seconds()")
    if isinstance(cell, float | np.floating | Decimal) and abs(cell) == np.inf:
        raise ValueError(f"the column {name!r} holds infinity, which is not a finite number; correct it")
    known = str | bool | np.bool_ | numbers.Integral | float | np.floating
    if isinstance(cell, known | datetime.date | np.datetime64 | pd.Period | pd.Interval):
        return str(cell)
    raise CellError(
        f"the column {name!r} holds a {type(cell).__name__}; "
        "each cell of the argument must be a string, a real number, a date or a truth value"
    )
