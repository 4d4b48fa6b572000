import os
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def data():
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        end = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        end(f"there is no data in {folder}")
    return folder


@pytest.fixture(scope="session")
def airports(data):
    return pd.read_csv(data / "points/airports.csv", usecols=["icao", "lon", "lat"])


@pytest.fixture
def rng():
    return np.random.default_rng(9)
