"""The retraining panel's callback, which nbval only ever sees at its first setting."""

import numpy as np
import pytest

import xorcore as xc
from worked import SGD, TRAIN, VALIDATION
from xorcore.plots._training import regions_and_curves
from xorcore.widgets import retraining_panel


@pytest.fixture(scope="module")
def panel():
    return retraining_panel(TRAIN, VALIDATION)


def assert_retrains(panel, *setting):
    *sliders, result = panel.children
    before = result.value.split('"')[1], [slider.value for slider in sliders]
    for slider, value in zip(sliders, setting, strict=True):
        slider.value = value
    width, rate, seed = setting
    recipe = xc.Recipe("sgd", rate, 500, batch_size=16)
    run = xc.fit(xc.Architecture(width), recipe, TRAIN, validation=VALIDATION, seed=seed)
    assert f"epoch {run.best_epoch}, where it is {run.validation_loss:.4f}" in result.value
    assert (result.value.split('"')[1] == before[0]) == (list(setting) == before[1])


def test_every_learning_rate_retrains_and_redraws(panel):
    for rate in panel.children[1].options:
        assert_retrains(panel, 12, rate, 7)


def test_the_ends_of_the_ranges_retrain_and_redraw(panel):
    width, rate, seed, _ = panel.children
    ends = (width.min, width.max), (rate.options[-1], rate.options[0]), (seed.min, seed.max)
    for corner in ("000", "001", "011", "010", "110", "111", "101", "100"):  # one slider a step
        assert_retrains(panel, *(pair[int(end)] for pair, end in zip(ends, corner, strict=True)))


def test_the_picture_plots_the_run():
    run = xc.fit(xc.Architecture(4), SGD, TRAIN, validation=VALIDATION, seed=1)
    regions, curves = regions_and_curves("a", run, run.best_epoch, "b", VALIDATION)[0].axes
    drawn = {line.get_label(): line.get_ydata() for line in curves.lines}
    np.testing.assert_array_equal(drawn["training"], run.history.training_loss)
    np.testing.assert_array_equal(drawn["validation"], run.history.validation_loss)
    corners = regions.images[0].get_array()[[0, 0, -1, -1], [0, -1, 0, -1]]
    logits = run.network.logits([[-1, -1], [1, -1], [-1, 1], [1, 1]])
    np.testing.assert_array_equal(np.sign(corners), np.sign(logits))
