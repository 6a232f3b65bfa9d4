"""Sentences that speak of more runs than the output beside them shows."""

import numpy as np
import pytest

import xorcore as xc
from sources import NOTEBOOKS, code_cells, defined
from worked import ADAM, FOUR_VECTORS, OPPOSITE_TRAIN, SGD, TRAIN, VALIDATION


def test_3_few_solved_runs_end_on_all_four_diagonals():
    runs = xc.sweep(FOUR_VECTORS, ADAM, OPPOSITE_TRAIN, seeds=range(1, 201))
    solved = np.flatnonzero(runs.accuracies(OPPOSITE_TRAIN) >= 0.95)
    on_all_four = 0
    for x1, x2 in (runs[i].network.W for i in solved):
        angles = np.degrees(np.arctan2(x2, x1)) % 360
        on_all_four += len({a // 90 for a in angles if abs(a % 90 - 45) < 20}) == 4
    assert 0 < on_all_four < len(solved) / 4


def test_7_training_past_the_checkpoint_nearly_always_lowers_the_true_loss():
    square, wide = xc.grid(200, rule=xc.same_sign), xc.Architecture(12)
    stopped, finished = (
        [
            r.network.loss(square)
            for r in xc.sweep(wide, SGD, TRAIN, validation=v, seeds=range(1, 51))
        ]
        for v in (VALIDATION, None)
    )
    assert np.less(finished, stopped).sum() == 48


@pytest.mark.slow
def test_13_two_layers_still_win_when_each_rival_takes_its_best_rate():
    lesson = defined("13", "pairs", "deal", "forward", "backward", "trained", "accuracy")
    lesson["images"], lesson["digits"] = xc.digits()
    lesson["order"] = np.random.default_rng(0).permutation(1797)
    fitted, held = lesson["deal"](7)  # none of the section's six
    train, unseen = lesson["pairs"](fitted, 7, n=80_000), lesson["pairs"](held, 7)

    def best(widths):
        networks = (lesson["trained"](widths, train, 7, rate, epochs=5) for rate in (0.3, 1, 3))
        return max(lesson["accuracy"](layers, unseen) for layers in networks)

    assert best([36]) < best([256]) < best([32, 16])


@pytest.mark.slow
def test_13_four_units_err_near_an_axis_where_two_layers_mostly_do_not():
    lesson = defined("13", "forward", "backward", "trained")
    exec(code_cells(NOTEBOOKS["13-xor-of-two-digits"])[0].source, lesson)
    train, validation = lesson["train"], lesson["validation"]
    short, long = (xc.Recipe("sgd", 0.3, epochs, batch_size=64) for epochs in (10, 100))
    reader = xc.fit(xc.Architecture.logistic(), long, lesson["singles"][0], seed=0).network
    four = xc.fit(xc.Architecture(4, "relu"), short, train, seed=0).network
    wrong = four.predict(validation.X) != validation.y

    to_an_axis = np.min([abs(reader.logits(half)) for half in np.hsplit(validation.X, 2)], axis=0)
    assert np.mean(to_an_axis[wrong] < np.quantile(to_an_axis, 1 / 3)) > 0.6
    _, z = lesson["forward"](lesson["trained"]([32, 16], train), validation.X[wrong])
    assert np.mean((z >= 0) == validation.y[wrong]) > 0.6
