"""Code run through the real editor, from files and over HTTP."""

import io
import json
import re

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from sources import BLANKS, CODE_BLOCK, NOTEBOOKS, SOLUTIONS, run_solution, tagged

from .cell_reader import PATIENCE, Cell, Toolbar

SCRATCH = {name: cell for name in NOTEBOOKS for cell in tagged(NOTEBOOKS[name].cells, "scratch")}
WITH_EDITORS = "[data-exercise], [data-scratch=investigation]"
FIRST = "01-a-line-fails"
RIGHT = "def chance_of_success(rate, starts):\n    return 1 - (1 - rate) ** starts"
WRONG = "def chance_of_success(rate, starts):\n    return rate * starts"
LOOP_OF_PIECES = """weights = dict(W=W, b=b, v=v, c=c)
    for _ in range(steps):
        weights = {k: weights[k] - rate * d for k, d in gradients(X, y, **weights).items()}
    return weights"""

ADD_BEFORE_SCRIPTS_RUN = """document.addEventListener("readystatechange", () => {
    document.querySelector("article").insertAdjacentHTML("beforeend", %s);
}, { once: true })"""


@pytest.fixture(scope="module", params=["file", "localhost"])
def page(request, browser, site, served):
    """Section 1, joined by the cells of every other built page, so that Python starts once."""
    root = site.as_uri() if request.param == "file" else served
    pages = [path for path in site.glob("chapters/*.html") if path.stem != FIRST]
    html = "".join(path.read_text(encoding="utf-8") for path in pages)
    cells = "".join(map(str, BeautifulSoup(html, "html.parser").select(WITH_EDITORS)))
    context, problems = browser.new_context(), []
    context.add_init_script(ADD_BEFORE_SCRIPTS_RUN % json.dumps(cells))
    context.on("request", lambda r: r.url.startswith((root, "data:")) or problems.append(r.url))
    context.on("weberror", lambda error: problems.append(error.error))
    page = context.new_page()
    page.clock.install()
    page.goto(f"{root}/chapters/{FIRST}.html")
    yield page
    context.close()
    assert problems == []


files_only = pytest.mark.parametrize("page", ["file"], indirect=True)


@pytest.fixture
def exercise(page):
    return Cell(page, "chance_of_success")


@pytest.fixture
def scratch(page):
    return Cell(page, FIRST)


@files_only
@pytest.mark.parametrize("name", SOLUTIONS)
def test_the_printed_solution_passes_and_a_wrong_answer_fails(page, name):
    cell = Cell(page, name)
    assert "check(" not in cell.code()
    assert cell.run().startswith("Not attempted yet")
    assert cell.run(f"def {name}(*inputs):\n    return -1").startswith("Not yet")
    code = "\n".join(block for _, block in CODE_BLOCK.findall(SOLUTIONS[name]))
    assert cell.run(code) == "Correct. Well done."
    assert cell.output.text_content() == run_solution(SOLUTIONS[name])[1]


@files_only
def test_the_keyboard_alone_will_do(page, exercise):
    exercise.write("")
    page.keyboard.press("Backspace")
    page.keyboard.type("def chance_of_success(rate, starts):\nreturn rate * starts / 1")
    assert exercise.code() == f"{WRONG} / 1"  # indented, and / is no shortcut here
    page.keyboard.press("Control+Enter")
    assert "adds the chances" in exercise.verdict()
    page.keyboard.press("Tab")
    assert exercise.verdict().startswith("Before your last edit: Not yet.")
    page.keyboard.press("Shift+Enter")
    assert exercise.verdict().startswith("Not yet.")
    assert exercise.code() == f"{WRONG} / 1".replace("    ", " " * 8)
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(exercise.element.get_by_role("button", name="Check")).to_be_focused()


@files_only
@pytest.mark.parametrize(
    ("code", "reply"),
    [
        ("x = 1\n\nnp.ones(2) + np.ones(3)", "ValueError on line 3: operands"),
        ("x = 1\ndef f(:", "SyntaxError on line 2"),
        ("def chance_of_success(rate, starts):\n    a = 1\n    return b", "NameError on line 3"),
        ("def other(): pass", "must define a function called chance_of_success"),
        ("raise SystemExit", "SystemExit on line 1"),
        ("input()", "cannot ask for input"),
        ("def f(): f()\nf()", "RecursionError on line 1"),
        ("np.ones((15_000, 15_000))", "MemoryError on line 1"),
        ("np.ones((10**6, 10**6))", "ValueError on line 1: array is too big"),
        ("raise ValueError('<b>' * 10**6)", "ValueError on line 1: <b><b>"),
        ("import torch", "^This page has no torch: for that, run the notebook in Jupyter.$"),
        ("from xorcore import plots", "^This page has no matplotlib: .* Jupyter.$"),
        (f"{RIGHT}\ncheck('chance_of_success', chance_of_success)", "^Correct"),
    ],
)
def test_trouble_gets_a_short_reply(exercise, code, reply):
    verdict = exercise.run(code)
    assert re.search(reply, verdict)
    assert len(verdict) < 1100
    assert exercise.code() == code


@files_only
def test_output_is_text_and_has_a_limit(scratch):
    scratch.run("print('<img src=x> $a$ é')\nimport warnings\nwarnings.warn('Mind.')\n1 + 1")
    assert scratch.output.text_content() == "<img src=x> $a$ é\nWarning: Mind.\n2\n"
    assert scratch.run("for i in range(100_000): print(i)") == "Done."
    assert scratch.output.text_content().endswith("[Only the first 20,000 characters are shown.]")
    assert len(scratch.output.text_content()) < 20_100


@files_only
def test_a_scratch_cell_behaves_as_in_jupyter_or_says_why_not(page, scratch):
    scratch.run(f"{RIGHT}\ncheck('chance_of_success', chance_of_success)")
    assert scratch.output.text_content() == "Correct. Well done.\n"
    assert scratch.run("exit()").startswith("SystemExit")
    assert scratch.run("help(np.tanh)\nhelp()") == "Done."
    assert "hyperbolic tangent" in scratch.output.text_content()
    scratch.run("8 / 4 ** np.arange(14, 19)")
    assert "only 32 bits" in scratch.output.text_content()
    assert scratch.run("print(np.log(1 + np.exp(900.0)), 4 ** np.arange(16))") == "Done."
    assert "32 bits" not in scratch.output.text_content()

    loop = Cell(page, "training_loop")
    verdict = loop.run("def training_loop(X, y, *rest):\n    return train.y")
    assert re.search("NameError on line 2.* copy in the lines that define train", verdict)
    blank = BLANKS["training_loop"]
    assert loop.run(blank.replace("return None", LOOP_OF_PIECES)) == "Correct. Well done."
    assert loop.run("misspelt").endswith("name 'misspelt' is not defined")


@files_only
def test_any_file_that_a_cell_writes_is_offered(scratch):
    code = "left_open = open('<é>.csv', 'w')\nleft_open.write('1,é')\nnp.save('/tmp/a', [7])"
    assert scratch.run(code) == "Done."
    assert scratch.download("Download <é>.csv")[1] == "1,é".encode()
    assert np.load(io.BytesIO(scratch.download("Download .tmp.a.npy")[1])) == [7]
    assert "at most 20 files" in scratch.run("for i in range(21): open(f'{i}', 'w').close()")
    expect(scratch.element.locator(".python-files")).to_have_text(
        re.compile("^Download <é>.csvFrom an earlier run[^/]*$")
    )


@files_only
def test_one_run_leaves_no_names_for_the_next(scratch):
    assert scratch.run("left = 1") == "Done."
    assert scratch.run("left").startswith("NameError")


@files_only
@pytest.mark.parametrize("theme", ["light", "dark"])
def test_a_cell_in_use_is_highlighted_and_accessible(page, exercise, theme):
    page.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
    for code in (WRONG, RIGHT):
        exercise.run(f"{code}  # a comment\nprint('text')")
        found = Axe().run(page, "[data-exercise=chance_of_success]", {"preload": False})
        assert [violation["id"] for violation in found.response["violations"]] == []
    colours = "spans => new Set(spans.map(span => getComputedStyle(span).color)).size"
    assert exercise.element.locator(".cm-line span").evaluate_all(colours) >= 4


def test_an_endless_loop_is_stopped_by_hand_or_by_the_clock(page, exercise, scratch):
    endless = "while True:\n    print('again')"
    scratch.write(endless)
    scratch.press("Run")
    expect(scratch.output).to_contain_text("Only the first", timeout=PATIENCE)
    exercise.write(RIGHT)
    exercise.press("Check")
    expect(exercise.status).to_contain_text("Waiting for another cell")
    scratch.press("Stop")
    assert (scratch.verdict(), scratch.code()) == ("Stopped.", endless)
    assert exercise.verdict() == "Correct. Well done."

    exercise.write(endless)
    exercise.press("Check")
    expect(exercise.output).to_contain_text("again")
    page.clock.fast_forward(15_000)
    assert exercise.verdict().startswith("Stopped after 15 seconds")
    assert exercise.code() == endless


def test_an_answer_and_its_verdict_outlast_a_reload_and_a_saved_file(page, exercise, tmp_path):
    other = Cell(page, "noisy_accuracy")
    not_yet = other.run("def noisy_accuracy(true, noise): return true")
    assert exercise.run(RIGHT) == "Correct. Well done."
    page.reload()
    assert (exercise.code(), exercise.verdict()) == (RIGHT, "You have passed this exercise.")
    assert not_yet.startswith("Not yet") and other.verdict() == not_yet
    saved = Toolbar(page).save()
    (tmp_path / "saved.json").write_text(json.dumps(saved), encoding="utf-8")
    assert saved["format"] == 1
    assert saved["answers"]["chance_of_success"] == {"code": RIGHT, "passed": True}

    page.evaluate("localStorage.clear()")
    page.reload()
    assert "return None" in exercise.code()
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Load answers").click()
    chooser.value.set_files(tmp_path / "saved.json")
    expect(exercise.status).to_contain_text("passed")
    assert exercise.code() == RIGHT

    front = page.context.new_page()
    front.goto(page.url.replace(FIRST, "index"))
    expect(front.locator("[data-progress=chance_of_success]")).to_contain_text("done")
    front.close()


@files_only
def test_the_investigation_ends_in_a_record_that_is_kept_and_handed_in(page):
    cell, toolbar = Cell(page, "investigation"), Toolbar(page)
    code = SCRATCH["investigation"].source.replace("my_seed = 0", "my_seed = 41")
    code = code.replace("finished = False", "finished = True")
    code = code.replace('"second", xc.Architecture(8, "relu")', '"second", xc.Architecture(8)')
    cell.write(code.replace("range(5)", "range(20)"))
    cell.press("Run")
    progress = re.compile(r"Running: sweep [12] is \d+% done")
    expect(cell.status).to_have_text(progress, timeout=PATIENCE)
    assert cell.verdict() == "Done."
    name, content = cell.download("Download record.json")
    record, output = json.loads(content), cell.output.text_content()
    (test,) = record["tests"]
    assert (name, record["seeds"]) == ("record.json", list(range(20)))
    assert "seed=125" in test["data"]["source"]
    assert f"test cases right: {test['tp'] + test['tn']} of 200 (" in output
    assert "majority rule" in output and "Warning" not in output

    Cell(page, FIRST).run("open('record.json', 'w').write('another')")
    page.reload()
    assert (cell.verdict(), cell.output.text_content()) == ("Done.", output)
    saved = toolbar.save()
    assert saved["files"]["record.json"] == content.decode()
    for button in ("Clear everything", "Erase"):
        toolbar.press(button)
    expect(toolbar.load(saved)).to_contain_text("Loaded")
    for button in ("Start over", "Undo"):
        cell.press(button)
    cell.write("edited = True")
    assert cell.verdict() == "The output is from before your last edit."
    assert cell.output.text_content() == output
    assert cell.download("Download record.json")[1] == content
