"""A misleading table draws a warning, and an honest one does not."""

import itertools
import re

import numpy as np
import pandas as pd
import pytest
from sklearn import datasets

from xorcore.tables import TableWarning, read_table, split_table

pytestmark = pytest.mark.filterwarnings("error")


def split(table, seed=0, **options):
    return split_table(table, target="outcome", seed=seed, **options)


@pytest.mark.parametrize("name", ["train", "validation", "test"])
@pytest.mark.parametrize("value", [-999, 99999999])
def test_a_wild_value_is_named_in_whichever_set_it_falls(patients, name, value):
    row = split(patients).rows[name][3]
    patients.loc[row, "age"] = value
    message = rf"'age' has {value} \(row {row}\), .*missing=\[{value}\]"
    with pytest.warns(TableWarning, match=message):
        split(patients)
    (note,) = split(read_table(patients, missing=[value])).notes
    assert f"training median (row {row})" in note


def test_wild_values_do_not_hide_one_another(patients):
    rows = split(patients).rows["train"][:4]
    patients.loc[rows, "age"] = [9999, 9999, 8888, -9999]
    with pytest.warns(TableWarning, match=rf"\(rows {str(rows)[1:-1]}\), far outside"):
        split(patients)


@pytest.mark.parametrize(
    "leaks",
    [
        lambda signed: {"change": signed},
        lambda signed: {"change": -signed - np.sign(signed)},
        lambda signed: {"change": signed.mask(signed.index % 9 == 0)},
        lambda signed: {"change": signed, "percent": 100 * signed / (50 + signed.index % 7)},
    ],
    ids=["plain", "with a gap", "with blanks", "twice"],
)
def test_a_column_that_one_cut_turns_into_the_target_warns(patients, leaks):
    size = np.random.default_rng(1).uniform(0, 1, 200)
    columns = leaks(pd.Series(np.where(patients["outcome"] == "sick", size, -size)))
    with pytest.warns(TableWarning) as caught:
        split(patients.assign(**columns))
    named = [re.match(r"One cut on '(\w+)'.*ignore=", str(w.message))[1] for w in caught]
    assert named == list(columns)


def test_a_leak_stands_out_among_strong_honest_columns():
    cancer = datasets.load_breast_cancer(as_frame=True)
    bill = cancer.target + np.random.default_rng(0).uniform(0, 0.5, len(cancer.target))
    with pytest.warns(TableWarning, match="One cut on 'bill'"):
        split(cancer.data.assign(outcome=cancer.target, bill=bill))


def test_a_category_for_nearly_every_row_warns(patients):
    patients["batch"] = [f"b{number}" for number in np.random.default_rng(0).integers(0, 200, 200)]
    with pytest.warns(TableWarning, match=r"categories in 120 training rows.*ignore=\['batch'\]"):
        split(patients)


@pytest.mark.parametrize("first", [0, 1])
def test_unnamed_row_numbers_are_left_out(patients, save, first):
    patients = patients.sort_values("outcome").set_axis(range(first, 200 + first))
    path = save(patients.to_csv())
    for source in (path, read_table(path), pd.read_csv(path)):
        result = split(source)
        assert re.fullmatch(r"Left out .*only counts the rows\.", *result.notes)
        assert "2 numeric" in repr(result)


def test_an_unnamed_column_of_measurements_stays(patients, save):
    result = split(save(patients.set_index(patients["age"].round().rename(None)).to_csv()))
    assert result.notes == ()
    assert "3 numeric" in repr(result)


@pytest.mark.parametrize("positive", ["sick", "well"])
def test_a_rare_class_points_to_recall_and_the_threshold(patients, positive):
    patients["outcome"] = ["sick"] * 10 + ["well"] * 190
    (note,) = split(patients, positive=positive).notes
    assert re.match(r"'sick' is rare \(5\.0%\).*recall.*threshold", note)


@pytest.mark.parametrize("seed", range(3))
def test_skewed_but_honest_columns_raise_nothing(seed):
    rng, n = np.random.default_rng(seed), 500
    columns = {
        "income": rng.lognormal(10, 1, n),
        "town": rng.lognormal(8, 2, n).round(),
        "wealth": rng.pareto(1.16, n),
        "wait": rng.exponential(1, n),
        "gain": (rng.random(n) < 0.08) * rng.lognormal(7, 1.5, n).round(),
        "visits": rng.poisson(0.3, n),
        "outcome": rng.integers(0, 2, n),
    }
    assert split(pd.DataFrame(columns), seed).notes == ()


def bundled_tables():
    for name in ("breast_cancer", "iris", "wine", "digits"):
        X, y = getattr(datasets, f"load_{name}")(return_X_y=True, as_frame=True)
        classes = sorted(set(y))[: 2 if name == "digits" else 3]
        yield from (X.assign(outcome=y == label) for label in classes)
        yield from (X.assign(outcome=y)[y.isin(two)] for two in itertools.combinations(classes, 2))
    for X, y in (
        load(return_X_y=True, as_frame=True)
        for load in (datasets.load_diabetes, datasets.load_linnerud)
    ):
        y = pd.DataFrame(y).iloc[:, 0]
        yield X.assign(outcome=y > y.median())


@pytest.mark.filterwarnings("ignore:.*(same features|copy of the target)")
def test_the_tables_bundled_with_scikit_learn_raise_nothing():
    for table in bundled_tables():
        assert not re.search("One cut|far |categories in", " ".join(split(table).notes))
