"""Java's errors and notices, as a Python user should read them."""

import re
import sys
import warnings
from collections.abc import Iterable, Mapping

from sklearn.exceptions import ConvergenceWarning

_ERROR = "stepnet: "
# Notices that only confirm what was asked for. A frame has no row of totals, so that one is a coincidence.
_ROUTINE = ("Read '", "Filled missing values", "The target on row")
_FLAG = r"--[a-z]+(?:-[a-z]+)*"
_PARTS = re.compile(
    rf"option '(?P<quoted_flag>{_FLAG})'"
    r"|(?P<users>(?<!\w)'.*?'(?!\w))"
    rf"|(?P<flag>{_FLAG})"
    r"(?: (?P<number>\d+(?:\.\d+)?(?![\w%]))"
    r"| (?P<word>squared|logistic|zero-one|poisson|keep|drop|[dmy]{3}|point|comma)\b"
    r"| (?P<none>none)\b| (?P<placeholder>[A-Z]+)\b)?"
    r"|\bline(?P<plural>s?) (?=\d)"
)
_PHRASES = {
    "run the command again": "fit again",
    "(10m, or none)": "(600, or None)",
}


class StoppedWarning(ConvergenceWarning):  # type: ignore[misc]
    """A search ended before its proof, or a selection or a bootstrap before its planned work was done."""


class TableWarning(UserWarning):
    """Rows or columns were left out, or cells were read in a way that may not be meant."""


def lines(said: bytearray) -> list[str]:
    """The complete lines of standard error. A model that was saved to memory is no news."""
    complete = said.decode(errors="replace").split("\n")[:-1]
    return [_in_python(line.rstrip("\r")) for line in complete if not line.startswith("Saved the model to")]


def _in_python(message: str) -> str:
    """Spells flags as parameters and lines as rows. Quoted names and values stay as they are."""
    message = re.sub(r"\. See 'stepnet [a-z-]+ --help'\.$", "", message)
    message = re.sub(r"[;,] (?:or )?add --up-to K[^.;]*", r", or use StepClassifier or StepRegressor", message)
    for phrase, replacement in _PHRASES.items():
        message = message.replace(phrase, replacement)
    return _PARTS.sub(_respelled, message)


def _respelled(part: re.Match[str]) -> str:
    if part["users"]:
        return part[0]
    flag = part["flag"] or part["quoted_flag"]
    if not flag:
        return f"row{part['plural']} "
    name = flag[2:].replace("-", "_")
    if part["word"]:
        return f"{name}={part['word']!r}"
    value = "None" if part["none"] else part["number"] or part["placeholder"]
    return f"{name}={value}" if value else f"`{name}`"


def failure(said: list[str]) -> str:
    """The last error, with any stack trace below it."""
    start = max((i for i, line in enumerate(said) if line.startswith(_ERROR)), default=0)
    return "\n".join(said[start:]).removeprefix(_ERROR)


def with_parameters(refusal: str, given: Mapping[str, object]) -> str:
    """The trainer words its refusals for every caller, so they may name neither a parameter nor a place in X."""
    if not given or re.search(rf"\b(?:X|column|{'|'.join(given)})\b", refusal):
        return refusal
    return f"{refusal} (with {', '.join(f'{name}={value!r}' for name, value in given.items())})"


def warn_of_table(notices: Iterable[str]) -> None:
    for notice in notices:
        if not notice.startswith(_ROUTINE):
            warn(notice, TableWarning)


def warn_of_search(stop: str | None, notices: list[str]) -> None:
    """Warns of a stop, with Java's advice, and of what failed without ending the search, as a checkpoint can."""
    advice = [notice for notice in notices if "To go further" in notice]
    if stop or advice:
        warn(" ".join([stop, *advice] if stop else advice), StoppedWarning)
    for notice in notices:
        if notice.startswith(_ERROR):
            warn(notice.removeprefix(_ERROR), RuntimeWarning)


def warn(message: str, category: type[Warning]) -> None:
    """Blames the first caller outside this package."""
    level, frame = 1, sys._getframe()
    while frame.f_back is not None and frame.f_globals.get("__package__") == "stepnet":
        level, frame = level + 1, frame.f_back
    warnings.warn(message, category, stacklevel=level)
