"""Small, readable and provably best step networks, as scikit-learn estimators. All training runs in Java."""

from importlib import import_module
from typing import TYPE_CHECKING

from stepnet._java import JavaError

if TYPE_CHECKING:
    from stepnet._estimators import AutoClassifier, AutoRegressor, StepClassifier, StepRegressor
    from stepnet._loading import load
    from stepnet._messages import StoppedWarning, TableWarning

__all__ = [
    "AutoClassifier",
    "AutoRegressor",
    "JavaError",
    "StepClassifier",
    "StepRegressor",
    "StoppedWarning",
    "TableWarning",
    "load",
]

_MODULES = {"load": "_loading", "StoppedWarning": "_messages", "TableWarning": "_messages"}


def __getattr__(name: str) -> object:
    # Importing scikit-learn takes longer than most runs of the stepnet command, so it waits until it is needed.
    if name not in __all__:
        raise AttributeError(f"module 'stepnet' has no attribute {name!r}")
    return getattr(import_module(f"stepnet.{_MODULES.get(name, '_estimators')}"), name)


def __dir__() -> list[str]:
    return __all__
