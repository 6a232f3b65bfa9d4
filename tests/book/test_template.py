"""Section 13's `train_classifier`, copied alone as its readers are told to."""

import re

import numpy as np
import pytest
import torch
from sklearn.datasets import load_breast_cancer

import xorcore as xc
from sources import CODE_BLOCK, NOTEBOOKS, defined
from worked import TEST, TRAIN, VALIDATION

pytestmark = pytest.mark.slow

CELLS = [cell.source for cell in NOTEBOOKS["13-xor-of-two-digits"].cells]
(TEMPLATE,) = (source for source in CELLS if "def train_classifier" in source)


def train(*arrays, template=TEMPLATE):
    names = {}
    exec(template, names)
    torch.manual_seed(1)
    return names["train_classifier"](*arrays)


def three_parts(X, y, ends):
    order = np.random.default_rng(0).permutation(len(y))
    return [(X[rows], y[rows]) for rows in np.split(order, ends)]


def square():
    return [(data.X, data.y) for data in (TRAIN, VALIDATION, TEST)]


def raw_table():
    return three_parts(*load_breast_cancer(return_X_y=True), [343, 456])


def pairs_of_digits():
    images, digits = xc.digits()
    singles = [xc.Dataset(*part) for part in three_parts(images, digits % 2, [1077, 1437])]
    pairs = defined("13", "pairs")["pairs"]
    return [(data.X, data.y) for data in map(pairs, singles, (1, 2, 3))]


@pytest.mark.parametrize(
    ("problem", "least"), [(square, 0.93), (raw_table, 0.95), (pairs_of_digits, 0.9)]
)
def test_it_learns_unchanged_and_returns_the_checkpoint(problem, least, capsys):
    training, validation, (X, y) = problem()
    model = train(*training, *validation)
    logits = model(X).detach().numpy()
    assert logits.shape == (len(y), 1)
    assert np.mean((logits[:, 0] >= 0) == y) >= least

    first, *_, best = map(float, re.findall(r"best (\S+)", capsys.readouterr().out))
    kept = xc.cross_entropy(validation[1], logits=model(validation[0]).detach().numpy()[:, 0])
    assert round(kept, 2) == best < first / 2
    for row in ([list(X[0])], torch.tensor(X[:1]).float()):
        assert model(row).item() == pytest.approx(logits[0, 0], abs=1e-3)


def test_it_refuses_other_labels_and_missing_values():
    with pytest.raises(AssertionError, match="0 and 1"):
        train(TRAIN.X, 2 * TRAIN.y - 1, VALIDATION.X, 2 * VALIDATION.y - 1)
    with pytest.raises(ValueError, match="NaN"):
        train(np.where(TRAIN.X > 0.9, np.nan, TRAIN.X), TRAIN.y, VALIDATION.X, VALIDATION.y)


def test_the_advice_on_ten_classes_works_as_written():
    (advice,) = (source for source in CELLS if source.startswith("For ten classes"))
    last_layer, _, loss, prediction = re.findall("`(.*?)`", advice)
    edited = re.sub(r"assert .*\n.*", loss, TEMPLATE.replace("nn.Linear(16, 1)", last_layer))
    training, validation, (X, y) = three_parts(*xc.digits(), [1077, 1437])
    model = train(*training, *validation, template=edited)
    assert np.mean(eval(prediction, {"model": model, "X": X}).numpy() == y) >= 0.93


def test_the_shared_reader_of_the_last_exercise_fits_in():
    (solution,) = (source for source in CELLS if "nn.Unflatten(1, (2, 64)),\n" in source)
    pattern = re.compile(r"layers = nn.Sequential\(.*?\)\.double\(\)", re.DOTALL)
    shared = pattern.search(CODE_BLOCK.search(solution)[2])[0]
    training, validation, (X, y) = pairs_of_digits()
    model = train(*training, *validation, template=pattern.sub(shared, TEMPLATE))
    assert sum(p.numel() for p in model.parameters()) == 3137
    assert np.mean((model(X)[:, 0] >= 0).numpy() == y) >= 0.9
