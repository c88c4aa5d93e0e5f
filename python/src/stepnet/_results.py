"""A command's JSON as frames, and a report as a notebook shows it."""

import html
from collections.abc import Mapping
from typing import Any

import pandas as pd


class Page(str):
    """A report's HTML. A notebook shows it in a frame, where its styles and scripts meet no others."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        return (
            f'<iframe srcdoc="{html.escape(self)}" sandbox="allow-scripts" title="stepnet report" '
            'style="width: 100%; height: 640px; border: 0"></iframe>'
        )

    def __repr__(self) -> str:
        return f"<stepnet report of {len(self)} characters>"


def regions(result: Mapping[str, Any]) -> pd.DataFrame:
    frame = pd.DataFrame(result["regions"], columns=["region", "rule", "law", "rows", "loss"])
    return frame.set_index("region")


def coefficients(result: Mapping[str, Any]) -> pd.DataFrame:
    rows = [
        {"region": region["region"], "term": term, **figures}
        for region in result["regions"]
        for term, figures in [("(intercept)", region["intercept"]), *region["slopes"].items()]
    ]
    frame = pd.DataFrame(rows) if rows else pd.DataFrame(columns=["region", "term", "estimate"])
    return frame.set_index(["region", "term"]).astype(float)


def breaks(result: Mapping[str, Any]) -> pd.DataFrame:
    return pd.DataFrame(result.get("breaks", []))


def selection(result: Mapping[str, Any]) -> pd.DataFrame:
    return pd.DataFrame(result["selection"]["path"])
