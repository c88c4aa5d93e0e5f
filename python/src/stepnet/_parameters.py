"""The estimators' parameters, and how each is written as a flag. Their values are checked in Java."""

import math
import numbers
import os
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import numpy as np

Columns = Hashable | Sequence[Hashable]

# Parameters whose values are columns of X.
ONE_COLUMN = ("weights", "counts")
COLUMN_LISTS = ("inputs", "exclude", "regressors", "common", "categories")
SWITCHES = ("shortcut", "continuous", "no_base", "all_columns", "balance", "match_case", "time_order", "scores")
# The parameters that say how text is read, in prediction as in training.
READING = ("match_case", "date_order", "decimal")


@dataclass(repr=False, eq=False, kw_only=True)
class Shared:
    """The options of both fit and select. None leaves an option out, but for time_limit, where it lifts the limit."""

    loss: str | None = None
    max_inputs: int | None = None
    ridge: float | None = None
    min_rows: int | float | str | None = None
    inputs: Columns = None
    exclude: Columns = None
    all_columns: bool | None = None
    categories: Columns = None
    missing: str = "keep"
    weights: Hashable = None
    counts: Hashable = None
    match_case: bool = False
    date_order: str | None = None
    decimal: str | None = None
    time_limit: float | str | None = 60
    threads: int | None = None
    seed: int | None = None
    verbose: bool = False


@dataclass(repr=False, eq=False, kw_only=True)
class Fit(Shared):
    layers: int | Sequence[int] | None = None
    penalty: float | None = None
    break_cost: float | None = None
    shortcut: bool = False
    regressors: Columns = None
    common: Columns = None
    no_base: bool = False
    gap: float | None = None
    errors: str | None = None
    bootstrap: int | None = None
    level: float | None = None
    checkpoint: str | os.PathLike[str] | None = None
    checkpoint_every: float | None = None


@dataclass(repr=False, eq=False, kw_only=True)
class Select(Shared):
    max_size: int | None = None
    folds: int | None = None
    time_order: bool = False


@dataclass(repr=False, eq=False, kw_only=True)
class Labels:
    positive: Hashable = None
    balance: bool = False


def flags(options: Mapping[str, Any]) -> list[str]:
    """Columns must be names by now."""
    words = []
    for name, value in options.items():
        flag = "--" + name.replace("_", "-")
        if name in SWITCHES:
            words += [flag] if is_on(name, value) else []
        elif name in COLUMN_LISTS:
            words += [f'{flag}="{column.replace(chr(34), 2 * chr(34))}"' for column in value or []]
        elif value is not None or name == "time_limit":
            text = _text(name, value)
            # The space, which Java takes off, keeps a column or a label from passing for a flag.
            words.append(f"{flag}={' ' if text.startswith('-') and not text[1:2].isdigit() else ''}{text}")
    return words


def is_on(name: str, value: object) -> bool:
    if value is not None and not (isinstance(value, numbers.Integral | np.bool_) and value in (0, 1)):
        raise ValueError(f"{name} must be True or False, not {value!r}")
    return bool(value)


def _text(name: str, value: object) -> str:
    if name == "time_limit" and (value is None or (isinstance(value, float) and value == math.inf)):
        return "none"
    if name == "layers" and isinstance(value, Iterable) and not isinstance(value, str):
        return ",".join(map(str, value)) or "0"
    if name == "min_rows" and isinstance(value, float | np.floating) and 0 < value < 1:
        return f"{Decimal(str(value)).scaleb(2):f}%"
    if name == "checkpoint":
        if not isinstance(value, str | os.PathLike):
            raise ValueError(f"checkpoint must be a path, not {value!r}")
        # Java works in another folder.
        return os.path.abspath(value)
    return str(value)
