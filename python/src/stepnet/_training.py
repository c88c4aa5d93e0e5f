"""Puts X, y and the parameters together as one table and one command, and runs that."""

import json
from collections.abc import Mapping
from typing import Any

from stepnet import _columns, _messages, _parameters, _session
from stepnet._model import MODEL, Model
from stepnet._table import Table, listed
from stepnet._wire import Column, Frame

_STOPS = {
    "interrupted": "on an interrupt",
    "time_limit": "at the time limit",
    "gap": "at the requested gap",
    "size": "at a class too large for the exact search",
}


def train(
    command: str, parameters: Mapping[str, Any], table: Table, target: tuple[str, Column], weights: Column | None
) -> tuple[Model, _session.Reply]:
    if command == "select" and table.rows == 1:
        raise ValueError("X has 1 sample, and cross-validation needs one for each of its folds")
    options = _with_names(parameters, table)
    verbose = _parameters.is_on("verbose", options.pop("verbose"))
    columns = _choose_columns(command, options, table)
    options["target"] = table.unused_name(target[0])
    columns[options["target"]] = target[1]
    if weights is not None:
        if options["weights"] is not None:
            raise ValueError("weights names a column, and sample_weight is given too; leave one of them out")
        name = table.unused_name("sample_weight", options["target"])
        options["weights"], columns[name] = name, weights

    words = [command, "X", "--json", "--out", MODEL, *_parameters.flags(options)]
    reply = _session.run(words, {"X": Frame(table.rows, columns)}, [MODEL], stoppable=True, verbose=verbose)
    model = Model.of(reply.outputs[0], json.loads(reply.printed))
    return model, reply


def _with_names(parameters: Mapping[str, Any], table: Table) -> dict[str, Any]:
    options = dict(parameters)
    for name, value in parameters.items():
        if value is not None and name in _parameters.COLUMN_LISTS:
            options[name] = table.find(name, value)
        elif value is not None and name in _parameters.ONE_COLUMN:
            options[name] = table.find(name, [value])[0]
    if options["inputs"] == []:
        raise ValueError("inputs is empty; name a column, or give None for all")
    return options


def _choose_columns(command: str, options: dict[str, Any], table: Table) -> dict[str, Column]:
    """Encodes the columns that the fit may read, and settles the options that name them."""
    of_rows = {options[name] for name in _parameters.ONE_COLUMN}
    not_inputs = of_rows.union(options["exclude"] or [])
    named = of_rows.union(*(options.get(name) or [] for name in _parameters.COLUMN_LISTS if name != "exclude"))
    free = [name for name in table.names if name not in not_inputs] if options["inputs"] is None else []
    read = named.union(free)
    columns = {name: table.encode(position) for position, name in enumerate(table.names) if name in read}

    idle = [name for name in free if name not in named and _columns.tells_no_rows_apart(columns[name])]
    if idle and len(idle) < len(free):
        _messages.warn(f"Left out of the inputs, as they tell no rows apart: {listed(idle)}.", _messages.TableWarning)
        for name in idle:
            free.remove(name)
            del columns[name]
    if options["inputs"] is None and not free:
        raise ValueError("no column of X is left as an input; name fewer in exclude, weights and counts")

    categories = [name for name in table.categoricals() if name in columns and name not in of_rows]
    options["categories"] = list(dict.fromkeys([*(options["categories"] or []), *categories]))
    if command == "fit" and options["inputs"] is None and options["all_columns"] is None:
        options.update(inputs=free, exclude=None)
    # Java checks that an excluded column exists, and never reads it.
    return columns | {name: _columns.blank(table.rows) for name in options["exclude"] or [] if name not in columns}


def warn(model: Model, reply: _session.Reply) -> None:
    _messages.warn_of_table(reply.reading)
    _messages.warn_of_search(_stop(model.result), reply.searching)


def _stop(result: Mapping[str, Any]) -> str | None:
    sentences = []
    if "stopped_by" in result.get("selection", {}):
        sentences.append(f"The selection stopped {_cause(result['selection'])}, before its planned work was done.")
    if "stopped_by" in result:
        sentences.append(
            f"The search stopped {_cause(result)}, so the model is not proved best: "
            f"its objective is {result['objective']:.8g}, and the lower bound {result['lower_bound']:.8g}."
        )
    return " ".join(sentences) or None


def _cause(result: Mapping[str, Any]) -> str:
    return _STOPS.get(result["stopped_by"], f"at its limit of {result['stopped_by']}")
