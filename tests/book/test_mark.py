"""Answers as students really hand them in: which get 1, which 0, and which go to a person."""

import csv
import io
import json
import re
import zipfile

import pytest

from archives import zipped
from extensions.contents import Exercise
from extensions.marking import sheets, view
from sources import code_cells
from submissions import (
    CHECK,
    HEAD,
    RIGHT,
    SECTIONS,
    SOLUTIONS,
    WRONG,
    answers,
    filled_in,
    mark_here,
    notebook,
)

BLANK = HEAD + "return None  # replace with your answer\n"
HELPED = HEAD + "return mean(ramp(z) - y * z + np.log1p(np.exp(-abs(z))), AXES[0])\n"
RAMP = "def ramp(a):\n    return np.maximum(a, 0)\n"
MEAN = "from numpy import mean\nAXES = [0]"
TIMES = RIGHT.replace("return ", "return {} * ").format
CORRECT = "Correct. Well done."
BOOK_CELL, BOOK_NAME = next(
    (cell.source, found[1])
    for section in SECTIONS.values()
    for cell in code_cells(section)
    if (found := re.search(r"(?m)^(\w+) = xc.sample", cell.source))
)

PASSES = {
    "helpers": notebook(
        "from numpy import mean\nAXES = [1]\nAXES[0] = 0", RAMP, HELPED + CHECK, "ramp = 3"
    ),
    "helper below": notebook("from numpy import *\nAXES = (0,)", HELPED + CHECK, RAMP),
    "filled later": notebook("W = [[0]]\n" + TIMES("W[0][0]"), "W[0][0] = 1", CHECK),
    "attribute": notebook(
        "class settings:\n    k = 0", "settings.k = 1", TIMES("settings.k") + CHECK
    ),
    "book's value": notebook(BOOK_CELL, TIMES(f"({BOOK_NAME} is not None)") + CHECK),
    "magics": notebook(
        "%matplotlib inline\nnp.std?", "%%time\n!exit 1\n" + RIGHT + "%time " + CHECK
    ),
    "other cells": notebook("while True:\n    pass", "exit()", "1 +", "1 / 0", RIGHT, "input()"),
    "crash above": notebook("import os\nos._exit(0)\nimport nowhere\n" + RIGHT + CHECK),
    "second try": notebook(WRONG + CHECK, RIGHT),
    "wrong trial": notebook(RIGHT + CHECK, WRONG + CHECK),
    "overwritten": notebook(RIGHT + CHECK, "stable_loss = stable_loss(1, 0.5)"),
    "above the blank": notebook(RIGHT, BLANK + CHECK),
    "renamed": notebook(RIGHT.replace("stable_loss", "mine") + 'print(check("stable_loss", mine))'),
    "imported check": notebook(
        "from xorcore.exercises import check as test",
        RIGHT.replace("stable_loss", "mine") + "test('stable_loss', mine)",
    ),
    "prints": notebook(RIGHT.replace("return", "print('noise ✓' * 10**4); return")),
    "twice in a cell": notebook(WRONG + CHECK + RIGHT),
    "filled by a call": notebook("K = []\ndef fill():\n    K.append(1)\nfill()", TIMES("len(K)")),
    "set by a call": notebook("def setup():\n    global K\n    K = 1\nsetup()", TIMES("K")),
    "decorated": notebook("import functools\nsame = lambda f: f\n@same\n" + RIGHT),
    "written out": notebook(
        "%%writefile made.py\nimport numpy as np\n" + RAMP, "from made import ramp", MEAN, HELPED
    ),
    "by keyword": notebook(RIGHT.replace("stable_loss", "f"), "check('stable_loss', answer=f)"),
    "on the function": notebook(RAMP + "ramp.k = 1", TIMES("ramp.k")),
    "unused import": notebook("import nowhere\n" + RIGHT),
}
PASSES = {name: {"a.ipynb": text} for name, text in PASSES.items()} | {
    "script": {"a.py": RIGHT},
    "run": {"a.ipynb": notebook("%run mine.py", MEAN, HELPED), "mine.py": RAMP},
    "best of two": {
        "a.ipynb": notebook(WRONG),
        "b.json": "\ufeff" + answers(False, stable_loss=RIGHT),
    },
    "as text": {"work.zip": zipped({"lab/06.ipynb.txt": notebook(RIGHT).encode("utf-16")})},
    "with a report": {"a.json": answers(stable_loss=RIGHT), "a.pdf": b"%PDF\xff", "a.docx": b"PK"},
    "our own name": {
        "lab/a.ipynb": notebook("from extensions import ramp", MEAN, HELPED),
        "lab/extensions.py": "import numpy as np\n" + RAMP,
    },
}
FAILS = {
    "stored pass": (answers(stable_loss=WRONG), "Not yet"),
    "own check": (notebook("def check(*_): print('Correct.')", WRONG + CHECK), "Not yet"),
    "constant": (notebook("import nowhere\nK = 2", TIMES("K") + CHECK), "Not yet"),
    "syntax": (notebook(HEAD + "return (z\n" + CHECK), "SyntaxError"),
    "exits": (answers(stable_loss=RIGHT + "exit()"), "SystemExit"),
    "interrupts": (notebook(HEAD + "raise KeyboardInterrupt"), "KeyboardInterrupt"),
    "waits": (notebook(HEAD + "return input()"), "EOFError"),
    "no function": (answers(stable_loss="x = 1"), "function called stable_loss"),
    "passes": (notebook(HEAD + "pass\n" + CHECK), "Not attempted"),
    "remark": (notebook(HEAD + "# no idea\n    return None"), "Not attempted"),
    "blank": (notebook(BLANK + CHECK), "Not attempted"),
}
IN_PROSE = json.dumps({"cells": [{"cell_type": "markdown", "source": RIGHT}]})
FOR_A_PERSON = {
    "import above": ({"a.ipynb": notebook("from nowhere import mean", HELPED)}, "needs nowhere"),
    "import inside": ({"a.ipynb": notebook(HEAD + "import nowhere")}, "needs nowhere"),
    "bare error": ({"a.py": "K = 2\nif K: raise ModuleNotFoundError\n" + TIMES("K")}, "Module"),
    "absent data": ({"a.ipynb": notebook("K = open('k').read()", TIMES("K"))}, "FileNotFound"),
    "absent helper": ({"a.ipynb": notebook("%run b.ipynb", MEAN, HELPED)}, "%run"),
    "cut short": ({"a.txt": notebook(RIGHT)[:-9], "b.json": answers(stable_loss=WRONG)}, "damaged"),
    "newer": ({"a.json": '{"format": 2, "answers": {}}'}, "format is 2"),
    "odd": ({"a.ipynb": '{"cells": [1]}'}, "not laid out"),
    "no code": ({"a.json": answers(stable_loss=None)}, "may be an answer"),
    "bad zip": ({"a.zip": "", "b.json": answers()}, "a.zip could not be read"),
    "other archive": ({"a.rar": "Rar!", "b.json": answers()}, "a.rar could not be read"),
    "nested": ({"a.py": "def main():\n    def stable_loss(y, z): return z"}, "may be an answer"),
    "in prose": ({"a.ipynb": IN_PROSE}, "may be an answer"),
    "typed": ({"text.html": "<p>def <b>stable_loss</b>(y, z):", "b.json": answers()}, "may be an"),
    "only a picture": ({"a.jpg": ""}, "No notebook"),
}


def only(marks):
    (verdict,) = marks.verdicts.values()
    return verdict


def test_the_solutions_get_every_mark_and_no_experiment_is_run():
    marks = mark_here({n: filled_in(s, SOLUTIONS) for n, s in SECTIONS.items()}, SOLUTIONS)
    assert (marks.total, marks.problems()) == (len(SOLUTIONS), [])
    assert not any(re.search(r"xc\.(fit|sweep)", each.code) for each in marks.verdicts.values())


def test_the_book_itself_answers_nothing():
    marks = mark_here({name: json.dumps(book) for name, book in SECTIONS.items()}, SOLUTIONS)
    assert {(each.mark, each.message) for each in marks.verdicts.values()} == {
        (0, "Not attempted.")
    }


@pytest.mark.parametrize("case", PASSES)
def test_a_right_answer_passes_whatever_surrounds_it(case):
    marks = mark_here(PASSES[case])
    assert (only(marks).message, marks.total, marks.problems()) == (CORRECT, 1, [])


@pytest.mark.parametrize("case", FAILS)
def test_a_wrong_answer_gets_0_and_the_reason(case):
    marks = mark_here({"a.json": FAILS[case][0]})
    assert (marks.total, marks.problems()) == (0, [])
    assert FAILS[case][1] in only(marks).message


@pytest.mark.parametrize("case", FOR_A_PERSON)
def test_what_cannot_be_read_or_run_has_no_mark_until_it_is_settled(case):
    marks = mark_here(FOR_A_PERSON[case][0])
    assert marks.total is None
    assert FOR_A_PERSON[case][1] in marks.problems()[0]
    only(marks).settled = 1
    assert (marks.total, marks.problems()) == (1, [])


def test_a_stored_correct_earns_a_look_and_nothing_more():
    marks = mark_here({"a.ipynb": notebook(RIGHT, WRONG + CHECK, shown=CORRECT)})
    assert marks.total == 0
    assert 'shows "Correct"' in marks.problems()[0]


@pytest.mark.parametrize(("step", "total"), [("read", None), ("prepare", None), ("judge", 0)])
def test_a_hang_gets_0_only_if_the_answer_itself_hangs(step, total):
    marks = mark_here({"a.ipynb": notebook(RIGHT)}, **{step: {"fault": "Stopped."}})
    assert (marks.total, len(marks.problems())) == (total, 1)


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@a", "007", "TRUE", "May 5"])
def test_text_stays_text_in_the_table(name):
    raising = HEAD + "raise ValueError('a\\n=1+1,\"\\ud800' + 'b' * 10**6)"
    marks = mark_here({"=a\n=b.json": notebook(raising), "=c.zip": ""})
    marks.student.name = name
    text = sheets.as_csv(sheets.marks_table([marks])).decode("utf-8-sig")
    (row,) = csv.DictReader(io.StringIO(text))
    assert (row["student"], row["stable_loss"], row["total"]) == (f"'{name}", "", "")
    assert not re.search(r"(?m)^[=+@-]", "\n".join(row.values()))


def test_a_saved_view_shows_what_was_written_as_text():
    tag = "<script>alert(1)</script>"
    content = json.loads(answers(stable_loss=f"{WRONG}# {tag}"))
    content |= {"written": {"6.1": tag, "report": "ReLU won.", tag: "x"}, "earlier": {"a": []}}
    marks = mark_here({f"{tag[:8]}.json": json.dumps(content)})
    marks.student.name = f"../{tag}"
    exercises = [Exercise("6.1", "In words", ""), Exercise("6.5", "Left out", "")]
    archive = zipfile.ZipFile(io.BytesIO(view.as_zip([marks, marks], exercises, "")))
    assert archive.namelist() == [f"script-alert-1-script-7{end}.html" for end in ("", "_")]
    page = archive.read(archive.namelist()[0]).decode()
    assert "<script" not in page and page.count("&lt;script&gt;alert") == 5
    assert re.search("0 of 1.*written answer to 6.5.*6.1 In words.*Report.*ReLU won", page, re.S)
