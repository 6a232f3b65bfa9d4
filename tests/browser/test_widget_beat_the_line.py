"""Beat the line, operated in the built site."""

import pytest
from sklearn.linear_model import LogisticRegression

import xorcore as xc
from worked import OPPOSITE_TRAIN

from .widget_reader import open_figure, shown_as

PAGE = "01-a-line-fails"


def assert_shows(reader, line):
    report = xc.evaluate(line, OPPOSITE_TRAIN)
    assert reader.result("Training accuracy") == shown_as(report.accuracy)
    assert reader.result("Training loss") == shown_as(report.loss)
    assert reader.ringed() == report.fp + report.fn


def test_the_presets_are_the_fitted_line_and_the_two_thirds_line(visit, served):
    reader = open_figure(visit, served, PAGE)
    # On features this large the penalty is nothing, in any version of scikit-learn.
    model = LogisticRegression().fit(1000 * OPPOSITE_TRAIN.X, OPPOSITE_TRAIN.y)
    reader.press("Fitted line")
    assert_shows(reader, xc.Network(v=1000 * model.coef_[0], c=model.intercept_[0]))
    assert reader.result("Whole-square accuracy") == 0.624
    reader.press("2/3 line")
    assert_shows(reader, xc.Network(v=[-1, -1], c=2 / 3))
    assert reader.result("Whole-square accuracy") == shown_as(2 / 3)
    reader.press("Swap sides")
    assert_shows(reader, xc.Network(v=[1, 1], c=-2 / 3))
    assert reader.result("Whole-square accuracy") == shown_as(1 / 3)


@pytest.mark.parametrize("touch", [False, True], ids=["mouse", "finger"])
def test_dragging_moves_the_line_and_reset_restores_it(visit, served, touch):
    reader = open_figure(visit, served, PAGE, width=390 if touch else 1280, has_touch=touch)
    before = reader.figure.inner_text()
    reader.drag("Handle A", (-0.8, 0.2), touch=touch)
    reader.drag("Handle B", (0, -0.4), touch=touch)
    reader.slide("Steepness", 2)
    assert_shows(reader, xc.Network(v=[1.2, 1.6], c=0.64))
    reader.press("Reset")
    assert reader.figure.inner_text() == before


def test_arrow_keys_move_a_handle_but_not_out_of_the_square(visit, served):
    reader = open_figure(visit, served, PAGE)
    for key in ["ArrowUp"] * 12 + ["ArrowLeft"] * 10:
        reader.control("slider", "Handle A").press(key)
    assert reader.value("Handle A") == [-1, 0.3]
    assert_shows(reader, xc.Network(v=[0, 1], c=-0.3))


def test_the_handles_never_meet_and_a_flat_logit_is_positive(visit, served):
    reader = open_figure(visit, served, PAGE)
    reader.drag("Handle A", reader.value("Handle B"))
    assert reader.value("Handle A") != reader.value("Handle B")
    reader.slide("Steepness", 0)
    assert_shows(reader, xc.Network(v=[0, 0]))
