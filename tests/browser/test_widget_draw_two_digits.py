"""Draw two digits, against the networks and images that section 13 gives it."""

import json
from itertools import pairwise

import numpy as np
import pytest

import xorcore as xc
from sources import NOTEBOOKS
from xorcore.widgets.bundle import SOURCES, link

from .handwriting import drawing
from .widget_reader import numbers_in, open_own_page


@pytest.fixture(scope="module")
def given():
    cells = NOTEBOOKS["13-xor-of-two-digits"].cells
    (cell,) = [cell for cell in cells if cell.metadata.get("figure_name") == "draw-two-digits"]
    (stored,) = [
        out.metadata.xorcore for out in cell.outputs if "xorcore" in out.get("metadata", {})
    ]
    return json.loads(stored.model)["_given"]


def logits(layers, pixels, mean):
    H = (pixels - np.resize(mean, pixels.shape[-1])) / 16
    for layer in layers:
        A = H @ np.transpose(layer["vectors"]) + layer["b"]
        H = np.maximum(A, 0)
    return A[..., 0]


def assert_agrees(reader, given):
    """Every reading follows from the pixels on show, which it returns."""
    cells = reader.figure.locator(".pad rect")
    pixels = 16 * np.array(
        cells.evaluate_all("all => all.map((r) => +r.getAttribute('fill-opacity'))")
    )
    x = logits(given["reader"], pixels.reshape(2, 64), given["mean"])
    readings = reader.figure.locator(".reading b").all_inner_texts()
    assert numbers_in(" ".join(readings)) == pytest.approx(x, abs=0.0501)
    assert len(given["networks"]) == 2
    for name, layers in given["networks"]:
        z = logits(layers, pixels, given["mean"])
        assert numbers_in(reader.detail(name)) == pytest.approx([1 / (1 + np.exp(-z))], abs=0.00501)
        assert ("yes" if z >= 0 else "no") in reader.control("group", name).inner_text().split()
    return pixels.reshape(2, 64)


def test_no_test_image_is_on_offer(given):
    images, _ = xc.digits()
    held_back = images[np.random.default_rng(0).permutation(1797)[1437:]]
    assert {*map(tuple, given["images"])} <= {*map(tuple, images)} - {*map(tuple, held_back)}


def test_digits_picked_by_key_or_drawn_by_finger_are_read_as_in_python(visit, served, given):
    reader = open_own_page(visit, served, "draw-two-digits", width=360, has_touch=True)
    eights = np.array(given["images"])[np.equal(given["digits"], 8)]
    for eight in eights[:2]:
        reader.control("button", "Right digit: a real 8").press("Enter")
        assert assert_agrees(reader, given)[1].tolist() == eight.tolist()

    reader.press("Left digit: clear")
    assert reader.detail("the quadrant") == "needs both digits"
    pad, top = reader.figure.locator(".pad").first.bounding_box(), reader.page.evaluate("scrollY")
    small_seven = np.add([[15, 15], [60, 15], [35, 85]], [pad["x"], pad["y"]])
    for start, end in pairwise(small_seven.tolist()):
        reader.stroke(start, end, touch=True)
    seven = assert_agrees(reader, given)[0].reshape(8, 8)
    assert seven.any(axis=1).all()  # it is stretched to the full height
    assert reader.detail("the quadrant").startswith("odd")
    assert reader.page.evaluate("scrollY") == top


def test_drawings_of_any_size_and_place_are_read_about_as_well_as_real_digits(visit, given):
    page, rng, digits = visit("about:blank"), np.random.default_rng(0), np.arange(1000) % 10
    ink = link(ink=SOURCES / "figures/draw-two-digits/ink.mjs")
    drawings = json.dumps([drawing(digit, rng) for digit in digits])
    pixels = page.evaluate(f"() => {{ {ink} return JSON.stringify({drawings}.map(ink.pixelsOf)) }}")

    def accuracy(images, digits):
        odd = logits(given["reader"], np.array(images), given["mean"]) >= 0
        return np.mean(odd == np.mod(digits, 2))

    assert accuracy(json.loads(pixels), digits) >= accuracy(given["images"], given["digits"])
