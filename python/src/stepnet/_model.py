"""A model file's bytes, and the commands that take one."""

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stepnet import _messages, _parameters, _session
from stepnet._wire import Frame

# The names under which Java finds what is in memory, and by which its messages call it.
MODEL = "the model"
_PAGE = "the report"

_ANSWER = np.dtype([("region", "<i8"), ("prediction", "<f8"), ("score", "<f8"), ("probability", "<f8")])


@dataclass(frozen=True)
class Model:
    """The result is the JSON of the command that made or showed the model. The rest is what Java says of the file."""

    file: bytes
    result: dict[str, Any]
    column_of_input: dict[str, str]
    categories: list[str]
    labels: list[str]
    probabilities: bool
    text: str

    @staticmethod
    def of(file: bytes, result: dict[str, Any]) -> "Model":
        return Model(file, result, **json.loads(_session.run(["describe", MODEL], {MODEL: file}).printed))

    @staticmethod
    def read(path: str | os.PathLike[str]) -> "Model":
        file, name = Path(path).read_bytes(), os.path.abspath(path)
        return Model.of(file, json.loads(_session.run(["show", name, "--json"], {name: file}).printed))

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(self.column_of_input.values()))

    @property
    def options(self) -> dict[str, Any]:
        """The options of training, as the file records them. A compiled model has none."""
        options: dict[str, Any] = json.loads(self.file).get("training", {}).get("options", {})
        return options

    def predict(self, frame: Frame, reading: Mapping[str, Any]) -> tuple[NDArray[np.void], list[str]]:
        """A record for each row, and the notices."""
        words = ["predict-columns", MODEL, "X", *_parameters.flags(reading)]
        reply = _session.run(words, {MODEL: self.file, "X": frame})
        return np.frombuffer(reply.printed, _ANSWER), reply.reading

    def report(self, frame: Frame | None, options: Mapping[str, Any]) -> str:
        rows = {} if frame is None else {"X": frame}
        words = ["report", MODEL, *rows, "--out", _PAGE, *_parameters.flags(options)]
        reply = _session.run(words, {MODEL: self.file, **rows}, [_PAGE])
        _messages.warn_of_table(notice for notice in reply.reading if notice.startswith(("Dropped", "In ")))
        return reply.outputs[0].decode()

    def export(self, name: str, options: Mapping[str, Any]) -> bytes:
        """The name's extension says what to write, unless the options do."""
        reply = _session.run(["export", MODEL, "--out", name, *_parameters.flags(options)], {MODEL: self.file}, [name])
        for caveat in reply.reading:
            _messages.warn(caveat, UserWarning)
        return reply.outputs[0]


def write(path: str | os.PathLike[str], content: bytes) -> None:
    """Writes as the commands do: whole or not at all."""
    try:
        _session.run(["copy", "content", os.path.abspath(path)], {"content": content})
    except ValueError as error:
        raise OSError(str(error)) from None
