"""Walk downhill, against the package's gradients and optimisers."""

import numpy as np
import pytest

import xorcore as xc
from worked import OPPOSITE_TRAIN
from xorcore.widgets import WalkDownhill

from .widget_reader import open_own_page, outlines, shown_as

STOPS = {0.1: 4, 1: 8, 12: 14}  # where each rate lies on the slider


def loss(w):
    W = np.transpose([w, [1, -1], [-1, 1], [-1, -1]])
    return xc.Network(W=W, v=[-3, 3, 3, -3], activation="relu").loss(OPPOSITE_TRAIN)


@pytest.fixture
def reader(visit, served):
    return open_own_page(visit, served, "walk-downhill", reduced_motion="reduce")


def test_each_rate_gives_pythons_path_and_says_how_it_ends(reader):
    reader.press("Adam too")
    for rate, endings in {
        0.1: ["crawling", "at the bottom"],
        1: ["at the bottom", "at the bottom"],
        12: ["overshooting", "overshooting"],
    }.items():
        reader.slide("Learning rate", STOPS[rate])
        for optimizer, name, ending in zip(
            ["sgd", "adam"], ["plain", "Adam"], endings, strict=True
        ):
            path = WalkDownhill(OPPOSITE_TRAIN).path(optimizer, rate)
            (drawn,) = outlines(reader.figure.locator(f".map .{optimizer} .trail"))
            assert 1 + 3 * drawn == pytest.approx(path, abs=1e-6)
            assert reader.result(f"Loss, {name}") == shown_as(loss(path[-1]))
            assert reader.detail(f"Loss, {name}") == ending


def test_a_start_is_dropped_by_a_press_or_moved_by_keys(reader):
    reader.slide("Learning rate", STOPS[1])
    field = reader.figure.locator(".map .field")
    side = field.bounding_box()["width"]
    field.click(position={"x": side / 12, "y": side * 11 / 12})
    assert reader.detail("Loss, plain") == "stuck in a hollow"
    reader.control("slider", "Start").press("ArrowRight")
    assert reader.value("Start") == pytest.approx([-1.35, -1.5], abs=0.03)
    reader.slide("Step", 0)
    assert reader.result("Loss, plain") == shown_as(loss(reader.value("Start")))
    reader.press("Reset")
    assert (reader.value("Start"), reader.detail("Loss, plain")) == ([1.9, 3.6], "crawling")
