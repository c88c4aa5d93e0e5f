import io
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

ROOT = Path(__file__).resolve().parents[2]


def command(*words):
    """Runs the command line of the same jar, and gives what it prints."""
    done = subprocess.run([sys.executable, "-m", "stepnet", *map(str, words)], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


def predicted_by_command(model, table):
    text = command("predict", model, table, "--scores")
    return pd.read_csv(io.StringIO(text), float_precision="round_trip")


@pytest.fixture
def penguins():
    return pd.read_csv(ROOT / "examples" / "penguins.csv")


@pytest.fixture
def sexes(penguins):
    """Two measurements and the sex, without gaps."""
    complete = penguins.dropna()
    return complete[["bill_depth_mm", "body_mass_g"]], complete["sex"]


@pytest.fixture
def nile():
    table = pd.read_csv(ROOT / "examples" / "nile.csv")
    return table[["year"]], table["flow"]
