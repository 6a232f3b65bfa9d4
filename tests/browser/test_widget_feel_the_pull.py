"""Feel the pull, against `xc.fit` and section 10's pull."""

import numpy as np
import pytest
from playwright.sync_api import expect

import xorcore as xc
from worked import ADAM, OPPOSITE_TRAIN

from .widget_reader import open_own_page, outlines

X, y = OPPOSITE_TRAIN.X, OPPOSITE_TRAIN.y


def directions(degrees):
    return np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])


def pull(errors):
    return errors @ np.maximum(X @ directions(np.arange(0, 361, 2)), 0) / len(y)


def trained(W, v, c):
    start = xc.Network(W=W, v=v, c=c, activation="relu")
    return xc.fit(start.architecture, ADAM, OPPOSITE_TRAIN, seed=0, start=start)


def assert_shows(reader, network):
    blue, orange = (
        np.linalg.norm(rim, axis=1) for rim in outlines(reader.figure.locator(".square .petal"))
    )
    scale = 0.86 / np.abs(pull(y - 0.5)).max()
    assert orange - blue == pytest.approx(scale * pull(y - network.scores(X)), abs=1e-3)
    expect(reader.figure.locator(".status")).to_contain_text(f"{sum(network.predict(X) == y)} of")


@pytest.fixture
def reader(visit, served):
    return open_own_page(visit, served, "feel-the-pull", reduced_motion="reduce")


def test_a_crowded_run_sticks_and_one_small_unit_rescues_it_as_in_python(reader):
    reader.press("Four in the blue")
    run = trained(0.1 * directions([15, 35, 70, 200]), np.zeros(4), 0)
    for step in (30, 2000):
        reader.slide("Step", step)
        assert_shows(reader, run.history.network_at(step))
    expect(reader.figure.locator(".status")).to_contain_text("Stuck. Petals remain")
    expect(reader.figure.locator(".square")).to_contain_text("×3")

    reader.control("button", "Drop a unit at 30°").press("Enter")
    expect(reader.figure.locator(".status")).to_contain_text("Solved")
    stuck = run.network
    rescue = trained(np.column_stack([stuck.W, 0.1 * directions(30)]), [*stuck.v, 0], stuck.c)
    reader.slide("Step", 2100)
    assert_shows(reader, rescue.history.network_at(100))


def test_a_drop_replaces_later_ones_and_the_thirteenth_is_refused(reader):
    units = reader.figure.locator(".square .unit")
    for _ in range(13):
        reader.page.mouse.click(*reader.pixel(0.4, 0.3))
        reader.slide("Step", 0)
    expect(units).to_have_count(12)
    reader.page.mouse.click(*reader.pixel(0.4, 0.3))
    expect(reader.figure.locator(".status")).to_contain_text("room for 12")
    reader.press("Reset")
    for name in ("Drop a unit at 30°", "Drop a unit at 120°"):
        reader.press(name)
    reader.slide("Step", 10)
    reader.press("Drop a unit at 210°")
    assert (units.count(), reader.value("Step")) == (2, [2010])
