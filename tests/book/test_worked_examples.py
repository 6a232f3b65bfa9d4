"""The book's figures, fixed here so that refreshing the notebooks cannot bless a wrong one."""

import re
from dataclasses import replace

import numpy as np
import pytest
import torch

import xorcore as xc
from sources import NOTEBOOKS, PAGES, defined, printed
from worked import (
    ADAM,
    CORNERS,
    EXACT,
    FOUR_VECTORS,
    OPPOSITE_TEST,
    OPPOSITE_TRAIN,
    SGD,
    TEST,
    TRAIN,
    VALIDATION,
)
from xorcore.selection import Candidate, compare

PYTORCH_ADAM = replace(ADAM, init="fan_in_uniform")


def accuracy(network, data):
    return xc.evaluate(network, data).accuracy


def test_1_a_line_fails():
    line = defined("01", "regression")["regression"](OPPOSITE_TRAIN.X, OPPOSITE_TRAIN.y)
    fitted, corner = (
        xc.Network(v=line.coef_[0], c=line.intercept_[0]),
        xc.Network(v=[-1, -1], c=2 / 3),
    )
    square = xc.grid(1000, rule=xc.opposite_sign)
    assert (accuracy(fitted, OPPOSITE_TRAIN), accuracy(fitted, OPPOSITE_TEST)) == (0.69, 0.6274)
    assert [round(accuracy(n, square), 3) for n in (fitted, corner)] == [0.624, 0.667]


def test_2_hand_picked_vectors():
    H = EXACT.hidden(OPPOSITE_TRAIN.X)
    model = defined("02", "regression")["regression"](H, OPPOSITE_TRAIN.y)
    assert model.score(H, OPPOSITE_TRAIN.y) == 1
    assert model.score(EXACT.hidden(OPPOSITE_TEST.X), OPPOSITE_TEST.y) == 0.9861


def test_3_learned_vectors():
    # test_sweeps holds these very runs to those of `fit`.
    runs = xc.sweep(FOUR_VECTORS, ADAM, OPPOSITE_TRAIN, seeds=range(1, 21))
    networks = [run.network for run in runs]
    stuck = [a for network in networks if (a := accuracy(network, OPPOSITE_TRAIN)) < 0.95]
    assert (len(stuck), min(stuck), max(stuck)) == (6, 0.72, 0.835)
    assert not any(xc.diagnose(network, OPPOSITE_TRAIN).dead_units for network in networks)


def from_pytorch_start(width, run):
    torch.manual_seed(run)
    layers = torch.nn.Linear(2, width), torch.nn.Linear(width, 1)
    W, b, v, c = (p.detach().numpy() for layer in layers for p in layer.parameters())
    start = xc.Network(W=W.T, b=b, v=v[0], c=c[0], activation="relu")
    return xc.fit(start.architecture, ADAM, OPPOSITE_TRAIN, seed=0, start=start).network


def test_4_more_neurons():
    narrow, wide = ([from_pytorch_start(width, run) for run in range(10)] for width in (4, 10))
    assert sum(accuracy(network, OPPOSITE_TRAIN) < 0.95 for network in narrow) == 5
    assert min(accuracy(network, OPPOSITE_TRAIN) for network in wide) >= 0.95
    assert {round(accuracy(network, OPPOSITE_TEST), 2) for network in wide} == {0.97, 0.98}
    assert accuracy(narrow[6], OPPOSITE_TRAIN) == 0.725
    assert len(xc.diagnose(narrow[6], OPPOSITE_TRAIN).dead_units) == 2


def test_5_the_exact_logit():
    assert EXACT.logits([[0.5, 0.2], [0.5, -0.2]]) == pytest.approx([0.4, -0.4])
    assert accuracy(EXACT, xc.grid(101, rule=xc.same_sign)) == 1


def test_5_two_units_solve_the_truth_table():
    two = xc.Network(W=[[1, -1], [-1, 1]], v=[2, 2], c=-1, activation="relu")
    assert accuracy(two, CORNERS) == 1


def test_5_two_tanh_bumps_are_exact_off_the_axes():
    W, b = [[1, 1, 1, 1], [-1, -1, 1, 1]], [1, -1, 1, -1]
    bumps = xc.Network(W=W, b=b, v=[1, -1, -1, 1], activation="tanh")
    assert accuracy(bumps, xc.grid(200, rule=xc.same_sign)) == 1


def test_6_parameter_counts():
    shapes = [xc.Architecture.logistic(), FOUR_VECTORS, *map(xc.Architecture, (4, 10, 12))]
    assert [shape.parameter_count(2) for shape in shapes] == [3, 13, 17, 41, 49]


def test_7_train_validate_test():
    shapes = [xc.Architecture.logistic(), xc.Architecture(4), xc.Architecture(12)]
    candidates = [Candidate(str(shape.width), shape, SGD) for shape in shapes]
    comparison = compare(candidates, TRAIN, VALIDATION, seeds=[7])
    baseline, narrow, wide = comparison.trials
    assert (TRAIN.y.sum(), TEST.y.sum()) == (50, 34)
    assert (baseline.best_epoch, round(baseline.loss, 4)) == (2, 0.6912)
    assert accuracy(baseline.network, TEST) == 0.575
    assert (narrow.accuracy, comparison.winner) == (wide.accuracy, wide)

    model = comparison.freeze()
    report = model.test(TEST)
    assert (report.tp, report.fp, report.fn, report.tn) == (31, 0, 3, 46)
    assert (report.accuracy, report.precision, round(report.loss, 4)) == (0.9625, 1, 0.1116)
    misses = TEST.X[model.predict(TEST.X) != TEST.y]
    assert misses.round(3).tolist() == [[0.096, 0.710], [0.650, 0.024], [0.154, 0.935]]
    assert model.scores(misses).round(2).tolist() == [0.42, 0.43, 0.42]
    errors = VALIDATION.X[model.predict(VALIDATION.X) != VALIDATION.y]
    assert len(errors) == 7
    assert np.abs(errors).min(axis=1).max() < 0.08
    assert accuracy(model.network, xc.Dataset(TEST.X, 1 - TEST.y)) == 0.0375
    assert round(xc.exact_interval(0, 46, alternative="less")[1], 3) == 0.063
    assert np.round(xc.exact_interval(77, 80), 3).tolist() == [0.894, 0.992]


@pytest.mark.parametrize(
    ("width", "figures"),
    [(4, [0.2226, 0.3682, 0.2595, 0.2226]), (12, [0.2157, 0.2501, 0.2360, 0.2501])],
)
def test_8_ten_seeds(width, figures):
    runs = xc.sweep(xc.Architecture(width), SGD, TRAIN, validation=VALIDATION, seeds=range(1, 11))
    losses = runs.validation_losses
    assert np.round([losses.min(), losses.max(), losses.mean(), losses[0]], 4).tolist() == figures


def test_the_teaching_guide_lists_the_seeds_that_stick():
    rows = re.findall(r"^\| ([34]) \| (\d+) \| ([\d, ]+|none) \|$", PAGES["teaching"], re.MULTILINE)
    assert len(rows) == 3
    for section, width, listed in rows:
        shape = xc.Architecture(int(width), "relu", hidden_bias=section == "4")
        recipe = PYTORCH_ADAM if section == "4" else ADAM
        runs = xc.sweep(shape, recipe, OPPOSITE_TRAIN, seeds=range(1, 21))
        stuck = runs.seeds[runs.accuracies(OPPOSITE_TRAIN) < 0.95]
        assert listed == (", ".join(map(str, stuck)) or "none")


# Most notebooks compute these in their own cells, where the tests above cannot see a slip.
HEADLINES = {
    "01": ["training accuracy 0.69", "0.6274", "mean 0.559", "training points 0.735"],
    "02": ["training accuracy 1.0", "test accuracy 0.9861", "default penalty 0.97"],
    "03": ["13 parameters", "14 of 20 solved; 6 stuck", "661 of 1000"],
    "04": ["4: 5 of 10 stuck", "10: 0 of 10 stuck", "10, test: 0.97 to 0.98", "961 of 1000"],
    "05": ["0.7 - 0.3 = 0.4", "0.3 - 0.7 = -0.4", "equals formula: True"],
    "06": ["X (16, 2)  W (2, 12)  H (16, 12)  z (16,)", "width 4: 17", "width 12: 49"],
    "07": [
        "TP 31, FP 0, FN 3, TN 46",
        "0.1116",
        "below 0.063",
        "0.6912",
        "0.3024",
        "within 0.16",
        "0.0375",
    ],
    "08": ["0.2226  0.2226  0.3682  0.2595", "0.2501  0.2157  0.2501  0.2360", "0.894 to 0.992"],
    "09": ["TP 0, FP 0, FN 42, TN 71", "logistic regression *"],
    "pl": ["41 of 100", "97 of 100"],
    "10": ["130 degrees", "973 of 1000", "7 of 7 widths", "215.7      216", "35 of 40"],
    "11": [
        "training accuracy 0.97",
        "true accuracy 0.83",
        "chose it at 64: 0.82",
        "fresh cases at 64: 0.78",
    ],
    "12": ["columns 0 1 with 0.75", "network at haystack: 0.95", "32 units: 128 changes"],
    "13": [
        "on the pair: 0.49",
        "formula 0.85\ncounted 0.85",
        "four units: 0.84",
        "two layers: 0.96",
        "four diagonals: 14 of 40; three: 18 of 40",
        "6 of 6 deals, two layers beat one layer of 36",
        "6 of 6 deals, two layers beat one layer of 256",
        "old images: 1.000",
        "169 of 180",
    ],
    "in": ["first: mean loss", "second: mean loss"],
    "tr": ["0.1269", "1.1269", "0.5506", "-0.8731", "0.725, 2 dead", "1.414", "diverged"],
}


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_the_notebook_prints_its_headlines_and_no_failed_agreement(name):
    text = printed(NOTEBOOKS[name])
    assert [line for line in HEADLINES[name[:2]] if line not in text] == []
    assert "False" not in text
