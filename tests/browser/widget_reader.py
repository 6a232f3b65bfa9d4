"""A reader's hands and eyes on one interactive figure."""

import re
import time

import numpy as np
import pytest
from playwright.sync_api import expect

PAGES = {
    "01-a-line-fails": "Beat the line",
    "02-hand-picked-vectors": "Build the logit",
    "03-learned-vectors": "Watch it learn",
    "04-more-neurons": "Watch it learn",
    "05-the-exact-logit": "Build the logit",
    "06-backpropagation": "Trace the blame",
    "07-train-validate-test": "Move the threshold",
    "playground": "Playground",
}
FIGURES = [
    *PAGES.items(),
    ("02-hand-picked-vectors", "Fold the square"),
    ("03-learned-vectors", "Walk downhill"),
    ("10-why-runs-stick", "Feel the pull"),
    ("12-xor-in-a-haystack", "Fold the square"),
    ("13-xor-of-two-digits", "Draw two digits"),
]
FINGERTIP = {"radiusX": 20, "radiusY": 20}  # the browser sends a touch to whatever lies this near


def numbers_in(text):
    return [float(n) for n in re.findall(r"-?\d+(?:\.\d+)?", text.replace("−", "-"))]


def shown_as(value):
    """Equal to whatever `value` may print as, to three places."""
    return pytest.approx(value, abs=0.000501)


class Reader:
    def __init__(self, page, title):
        self.page = page
        self.figure = page.get_by_role("group", name=title, exact=True).last
        self.figure.wait_for()

    def control(self, role, name):
        return self.figure.get_by_role(role, name=name, exact=True)

    def press(self, name):
        self.control("button", name).click()

    def choose(self, name):
        self.control("radio", name).check()

    def slide(self, name, value):
        self.control("slider", name).fill(f"{value:g}")

    def value(self, name):
        """The numbers that a screen reader gives for a slider or a handle."""
        text = self.control("slider", name).get_attribute("aria-valuetext")
        return numbers_in(re.sub(r"(?<=\d),(?=\d)", "", text))

    def settle(self):
        expect(self.figure).not_to_have_attribute("aria-busy", "true", timeout=30_000)

    def result(self, name):
        self.settle()
        text = self.control("group", name).locator(".number").inner_text()
        return None if text in ("undefined", "?") else numbers_in(text)[0]

    def detail(self, name):
        self.settle()
        return self.control("group", name).locator(".detail").inner_text()

    def ringed(self):
        """How many cases the picture marks as wrong."""
        return self.figure.locator(".plot .wrong").get_attribute("d").count("M")

    def pixel(self, x1, x2):
        field = self.figure.locator(".field")
        field.evaluate("field => field.scrollIntoView({ block: 'center', behavior: 'instant' })")
        box = field.bounding_box()
        return box["x"] + box["width"] * (1 + x1) / 2, box["y"] + box["height"] * (1 - x2) / 2

    def drag(self, name, to, *, touch=False):
        target = self.pixel(*to)
        box = self.control("slider", name).bounding_box()
        self.stroke(
            (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2), target, touch=touch
        )

    def stroke(self, start, end, *, touch=False):
        if not touch:
            self.page.mouse.move(*start)
            self.page.mouse.down()
            self.page.mouse.move(*end, steps=4)
            self.page.mouse.up()
            return
        # Playwright can only tap, so the finger's events go through Chromium's own protocol.
        session = self.page.context.new_cdp_session(self.page)
        # Chromium takes a lift within about 40 ms of the last move for a flick, and scrolls on. The
        # round trips here last about that long, so the events get times of their own, with a rest.
        began = time.time()
        for kind, shares, seconds in [
            ("touchStart", [0], 0),
            ("touchMove", [0.5], 0.01),
            ("touchMove", [1], 0.02),
            ("touchEnd", [], 0.2),
        ]:
            places = [np.add(start, share * np.subtract(end, start)) for share in shares]
            touch = {
                "type": kind,
                "touchPoints": [{"x": x, "y": y, **FINGERTIP} for x, y in places],
            }
            session.send("Input.dispatchTouchEvent", touch | {"timestamp": began + seconds})

    def code(self):
        return self.figure.locator("code").text_content()

    def run_code(self):
        """Run the Python on show, and return its variables."""
        variables = {}
        exec(self.code(), variables)
        return variables


def open_figure(visit, served, name, query="", title=None, **options):
    return Reader(visit(f"{served}/chapters/{name}.html{query}", **options), title or PAGES[name])


def open_own_page(visit, served, name, **options):
    title = {"fold-again": "fold-the-square"}.get(name, name).replace("-", " ").capitalize()
    return Reader(visit(f"{served}/figures/{name}.html", **options), title)


def outlines(paths):
    """The corners of each shape in some paths, where the square runs from −1 to 1."""
    drawn = "".join(paths.evaluate_all("paths => paths.map((path) => path.getAttribute('d'))"))
    shapes = [
        np.array(re.split("[,L]", shape.rstrip("z")), float) for shape in drawn.split("M")[1:]
    ]
    return [(shape.reshape(-1, 2) - [176, 154]) / [140, -140] for shape in shapes]
