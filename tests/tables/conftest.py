import numpy as np
import pandas as pd
import pytest

from xorcore import _record


@pytest.fixture
def save(tmp_path):
    """Write text exactly as given, with no translation of line ends, and return the path."""

    def save(text, name="table.csv", encoding="utf-8"):
        path = tmp_path / name
        path.write_bytes(text.encode(encoding))
        return path

    return save


@pytest.fixture
def patients():
    """A noisy problem with columns on very different scales, and one of categories."""
    rng = np.random.default_rng(0)
    age, dose = rng.normal(50, 10, 200), rng.normal(0.01, 0.002, 200)
    ward = rng.choice(["north", "south", "east"], 200)
    risk = (age - 55) / 10 + (dose - 0.01) / 0.002 + (ward == "east") + rng.normal(0, 0.7, 200)
    outcome = np.where(risk > 0, "sick", "well")
    return pd.DataFrame({"age": age, "dose": dose, "ward": ward, "outcome": outcome})


@pytest.fixture(autouse=True)
def no_test_set_opened_yet(monkeypatch):
    monkeypatch.setattr(_record, "_TEST_SETS", [])
