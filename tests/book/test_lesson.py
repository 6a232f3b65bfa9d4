"""A cell must give what the page gives from top to bottom, and run no more than it needs."""

import contextlib
import io
import itertools
import json
import sys

import pytest

import xorcore
from extensions.python_in_page.lesson import Lesson
from extensions.python_in_page.statements import Cell, needing_jupyter

PROGRAMS = {
    "in place": [
        "counts = {1: 1}\nfits = {}\nW = np.ones(2)",
        "counts |= {2: len(counts)}\nfits[len(fits)] = W.sum()\nfor _ in range(2):\n    W -= 3",
        "print(counts, fits, W)",
    ],
    "a shared generator": [
        "rng = np.random.default_rng(0)\ndef draw(source):\n    return source.integers(99)",
        "first = draw(rng)",
        "cures = {'a': lambda: rng.integers(99)}\nfor cure in cures.values():\n    cure()",
        "print(rng.integers(99))",
        "print(first, draw(rng))",
    ],
    "through a function": [
        "seen, total = [], 0\ndef note(x):\n    global total\n    total += x\n    seen.append(x)",
        "note(2)",
        "layers = [np.ones(1)]\ndef step(arrays):\n    for a in arrays:\n        a *= 2",
        "step(layers)\nnote(3)",
        "print(seen, total, layers)",
    ],
    "bound again": [
        "x = 1\ndef late():\n    return x\nearly = late()",
        "x = x + 10\nif x < 0:\n    early = None\nmax = min",
        "print(early, late(), max(1, 2), [x for x in range(2)], x)",
        "class Box:\n    size = x\n    def late(self): pass\nx = 5\nprint(Box.size, late())",
    ],
}


@pytest.fixture(autouse=True)
def as_in_the_page(monkeypatch):
    """Where the real figures have never been imported, as other tests import them."""
    for name in ("plots", "widgets"):
        monkeypatch.delattr(xorcore, name, raising=False)
        monkeypatch.delitem(sys.modules, f"xorcore.{name}", raising=False)


def run(lesson, *cells):
    """Each cell is the book's code, or that and the reader's. Gives the message and the events."""
    events = []
    pairs = [(cell,) if isinstance(cell, str) else cell for cell in cells]
    outcome = lesson.run([Cell(f"cell {i}", *pair) for i, pair in enumerate(pairs)], events.append)
    return outcome.message, json.loads(json.dumps(events, allow_nan=False))


def printed(lesson, *cells):
    message, events = run(lesson, *cells)
    assert message == "Done."
    return "".join(event.get("output", "") for event in events)


def earlier_lines(lesson, *cells):
    progress = [event.get("progress", "") for event in run(lesson, *cells)[1]]
    return [text.split("“")[1].removesuffix("”") for text in progress if "“" in text]


@pytest.mark.parametrize("is_edited", [False, True])
@pytest.mark.parametrize("name", PROGRAMS)
def test_in_any_order_and_twice_a_cell_prints_what_a_fresh_kernel_does(name, is_edited):
    codes, names, expected = PROGRAMS[name], {}, []
    exec("import numpy as np", names)
    for code in codes:
        with contextlib.redirect_stdout(io.StringIO()) as output:
            exec(code, names)
        expected.append(output.getvalue())
    cells = [("", code) for code in codes] if is_edited else codes
    for order in itertools.permutations(range(len(codes)), 3):
        lesson = Lesson()
        for last in [*order, *order]:
            assert printed(lesson, *cells[: last + 1]) == expected[last], order


def test_only_what_is_needed_runs_and_only_once():
    lesson = Lesson()
    book = "a = np.ones(2)\ndef f():\n    b = a.copy()\n    b += 1\n    return b", "slow = f()"
    assert earlier_lines(lesson, *book, ("", "f()")) == ["def f():", "a = np.ones(2)"]
    assert earlier_lines(lesson, *book, ("", "slow += 1\nf()")) == ["slow = f()"]
    assert earlier_lines(lesson, *book, ("", "slow")) == []
    assert printed(lesson, book[0]) == ""
    assert earlier_lines(lesson, *book, "slow") == []
    assert printed(lesson, *book, "1\nslow") == "array([2., 2.])\n"


def test_an_edit_makes_stale_what_used_it_and_nothing_else():
    lesson, later = Lesson(), ("b = 2 * a\nc = 7", "print(b, c)")
    assert printed(lesson, "a = 1", *later) == "2 7\n"
    assert earlier_lines(lesson, ("a = 1", "a = 4"), *later) == ["a = 4", "b = 2 * a"]
    assert printed(lesson, ("a = 1", "a = 4"), *later) == "8 7\n"
    assert printed(lesson, "a = 1", *later) == "2 7\n"
    assert "name 'a' is not defined" in run(lesson, ("a = 1", ""), *later)[0]


def test_later_cells_see_the_last_draw_of_an_unseeded_edit():
    lesson, unseeded = Lesson(), ("", "a = np.random.random()\nprint(a)")
    for _ in range(2):
        assert printed(lesson, unseeded) == printed(lesson, unseeded, "b = a", "print(b)")


@pytest.mark.parametrize(
    ("edit", "error"),
    [("a = 1\nb = 1 / 0", "ZeroDivisionError on line 2"), ("a = (1", "SyntaxError on line 1")],
)
def test_a_broken_cell_is_named_to_those_that_need_it_and_stops_no_other(edit, error):
    catching = "try:\n    a\nexcept Exception:\n    pass"
    message, _ = run(Lesson(), "c = 3", ("a = 1", edit), catching)
    assert message.startswith("The earlier cell that begins “a = ") and error in message
    assert printed(Lesson(), "c = 3", ("a = 1", edit), "c") == "3\n"


def test_an_error_inside_an_earlier_function_is_on_the_line_that_calls_it():
    message, _ = run(Lesson(), "def f():\n    return 1 / 0", "a = 1\n\nb = 2\nf()")
    assert message.startswith("ZeroDivisionError on line 4")


def test_the_books_unused_imports_are_no_obstacle():
    book = "from absent.models import Model\nfrom xorcore import widgets\nprint(1)"
    assert printed(Lesson(), book) == printed(Lesson(), (book, f"{book}\n")) == "1\n"
    assert run(Lesson(), book, "Model()")[0].startswith("This page has no absent")
    inherits = "class Mine(Model):\n    def f(self): pass"
    assert "This page has no absent" in run(Lesson(), book, inherits, "Mine")[0]
    assert printed(Lesson(), "f = 2", book, inherits, "f") == "2\n"
    assert run(Lesson(), ("", "import absent"))[0].startswith("This page has no absent")


def test_which_cells_need_jupyter():
    codes = {
        "imports": "import torch\nfrom xorcore import plots, widgets\nplots.points(data)",
        "uses": "free = 1\nmodel = torch.ones(free)",
        "follows": "print(model)",
        "beside": "print(free)",
        "rebinds": "for model in range(2):\n    print(model)",
        "live": "widgets.Playground()",
        "magic": "%time 1",
        "one line": "import scipy; n = 1",
        "after it": "scipy.stats",
    }
    cells = [Cell(*item) for item in codes.items()]
    assert needing_jupyter(cells) == {"uses", "follows", "live", "magic", "after it"}


def test_pictures_hold_the_numbers_and_an_earlier_cells_are_not_sent():
    start = "from xorcore import plots\ndata = xc.Dataset([[3, 0], [0, 1.5]], [1, 0])"
    code = """plots.regions({1: xc.Network(v=[1, 10], c=0)}, data, errors=True)
plots.curves({"log": lambda u: [-np.inf, 0]}, at=[0, 1], xlabel="u")
plots.dots({})"""
    _, events = run(Lesson(), ("", f"{start}\nplots.points(data)"), code)
    (square,), (chart,) = (event["picture"] for event in events if "picture" in event)
    assert (square["reach"], square["X"], square["predicted"]) == (3, [[1, 0], [0, 0.5]], [1, 1])
    assert (square["logits"][0], square["logits"][-1]) == (27, -27)  # from the top left
    assert chart["lines"] == [{"name": "log", "x": [0, 1], "y": [None, 0]}]
    assert events[-1] == {"undrawn": "dots"}
    assert "must be a dict" in run(Lesson(), start, "plots.regions(data)")[0]
