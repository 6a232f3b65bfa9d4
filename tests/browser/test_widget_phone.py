"""The figures under a finger, on a screen of 360 by 640."""

import pytest
from playwright.sync_api import expect

from .widget_reader import FIGURES, open_figure


def on_phone(visit, served, name, title=None):
    reader = open_figure(visit, served, name, "", title, width=360, has_touch=True, is_mobile=True)
    reader.page.set_viewport_size({"width": 360, "height": 640})
    reader.page.evaluate("window.MathJax?.startup?.promise.then(() => 0)")
    return reader


def bring_up(part):
    """Scroll until `part` is low on the screen, and return its box."""
    part.evaluate(
        "part => scrollBy({ top: part.getBoundingClientRect().bottom - 600, behavior: 'instant' })"
    )
    return part.bounding_box()


def assert_fits(reader):
    edges = reader.figure.evaluate(
        """figure => [...figure.querySelectorAll(":not(code, svg *)")]
            .map((part) => part.getBoundingClientRect())
            .flatMap((box) => (box.width ? [box.left, box.right] : []))"""
    )
    frame = reader.figure.bounding_box()
    assert 0 <= frame["x"] <= min(edges)
    assert max(edges) <= frame["x"] + frame["width"] <= 360


@pytest.mark.parametrize(("name", "title"), FIGURES)
def test_it_fits_a_scroll_changes_nothing_and_the_result_stays_in_view(visit, served, name, title):
    reader = on_phone(visit, served, name, title)
    reader.settle()
    assert_fits(reader)
    reader.figure.locator("details").evaluate_all("all => all.forEach((d) => (d.open = true))")
    assert_fits(reader)
    before = reader.figure.inner_text()
    parts = reader.figure.locator(".track, .strip, .keys").all()
    assert parts
    for part in parts[:3]:
        box = bring_up(part)
        x, y = box["x"] + 0.8 * box["width"], box["y"] + box["height"] - 15
        top = reader.page.evaluate("scrollY")
        reader.stroke((x, y), (x + 6, y - 60), touch=True)
        reader.page.wait_for_function(f"scrollY > {top}")
    assert reader.figure.inner_text() == before

    if reader.figure.locator(".stage").count():
        for control in reader.figure.locator(".track, .chips").all():
            if control.evaluate("part => !part.closest('.tabs, [hidden]')"):
                bring_up(control)
                stage = reader.figure.locator(".stage").bounding_box()
                assert 55 <= stage["y"] < control.bounding_box()["y"] - stage["height"] + 1


def test_the_square_sticks_to_the_header_and_its_handles_clear_its_labels(visit, served):
    reader = on_phone(visit, served, "02-hand-picked-vectors")
    bring_up(reader.control("button", "Reset"))
    reader.page.evaluate("scrollBy({ top: 100, behavior: 'instant' })")
    header = reader.page.locator(".bd-header-article").bounding_box()
    assert reader.figure.locator(".stage").bounding_box()["y"] == header["height"]
    handle = reader.control("slider", "Vector 4").bounding_box()  # at (−1, −1)
    upright, level = (reader.figure.get_by_text(x, exact=True).bounding_box() for x in ("x₂", "x₁"))
    assert upright["x"] + upright["width"] <= handle["x"]
    assert level["y"] >= handle["y"] + handle["height"]


def test_a_finger_sets_an_output_weight_exactly(visit, served):
    reader = on_phone(visit, served, "02-hand-picked-vectors")
    box = bring_up(reader.figure.locator(".track").first)
    middle, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    minus_one = middle - (box["width"] - 16) / 10
    for miss in (-3, 3):
        reader.stroke((middle + 60, y), (minus_one + miss, y), touch=True)
        assert reader.value("Output weight 1") == [-1]
    reader.control("button", "Output weight 1: less").tap()
    expect(reader.control("slider", "Output weight 1")).to_have_value("-1.1")
    reader.page.touchscreen.tap(middle + 3, y)
    expect(reader.control("slider", "Output weight 1")).to_have_value("0")


def test_a_scroll_that_starts_near_a_handle_leaves_it_alone(visit, served):
    reader = on_phone(visit, served, "01-a-line-fails")
    before = reader.value("Handle A")
    for across, down in [(25, 25), (35, 0), (0, 16)]:
        box = bring_up(reader.control("slider", "Handle A"))
        x, y = box["x"] + box["width"] / 2 + across, box["y"] + box["height"] / 2 + down
        top = reader.page.evaluate("scrollY")
        assert reader.value("Handle A") == before
        reader.stroke((x, y), (x, y - 60), touch=True)
        if across:
            reader.page.wait_for_function(f"scrollY > {top}")
    assert reader.value("Handle A") != before  # the last began within a finger's reach
    assert reader.page.evaluate("scrollY") == top


def test_a_disabled_slider_ignores_a_finger(visit, served):
    reader = on_phone(visit, served, "playground")
    reader.figure.get_by_text("More settings").tap()
    reader.choose("Pattern four corners")
    box = bring_up(reader.figure.locator("[data-setting=cases] .track"))
    x, y = box["x"] + 10, box["y"] + box["height"] / 2
    reader.page.touchscreen.tap(x, y)
    reader.stroke((x, y), (x + box["width"] - 20, y), touch=True)
    reader.choose("Pattern XOR")
    assert reader.value("Cases") == [200]
