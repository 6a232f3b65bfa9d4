"""A lecturer marks a class: in the page, and with the command that drives it."""

import zipfile

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from archives import zipped
from extensions import marking
from extensions.python_in_page import assets
from submissions import (
    CHECK,
    RIGHT,
    SECTIONS,
    SOLUTIONS,
    WRONG,
    answers,
    filled_in,
    investigate,
    mark,
    notebook,
    read_rows,
    write_folder,
)

UNRULY = {
    "corner_accuracy": "while True: print('noise')",
    "vector_features": "import os; os._exit(0)",
    "chance_of_success": "np.kept = []\n    while True: np.kept.append(bytearray(10**8))",
    "dead_units": "while True: open('big', 'ab').write(bytes(10**8))",
}
EXPORT = "Student,ID,Essay (1),Lab (2)\n    Points Possible,,10,10\nAnn,1,5,\nBo,2,6,\nCy,3,7,\n"
LONG = 200_000  # milliseconds


@pytest.fixture(scope="module")
def run(browser, tmp_path_factory):
    """The command's output, and its rows by student. `browser` only says that there is one."""
    folder, record = tmp_path_factory.mktemp("lab"), investigate(5)[0]
    unruly = {name: f"def {name}(*inputs):\n    {body}" for name, body in UNRULY.items()}
    helped = "from numpy import *\nfrom tools import stable_loss as theirs\n"
    helped += "def stable_loss(y: Array, z):\n    return theirs(array(y), z)\n"
    files = {f"Zoë/lab/{name}": filled_in(book, SOLUTIONS) for name, book in SECTIONS.items()}
    files |= {
        "Zoë/record.json": record,
        "Zoë/numba.py": "import os; os._exit(0)",
        "Zoë/report.pdf": b"%PDF\xff",
        "unruly/a.json": answers(**SOLUTIONS | unruly),
        "helper/a.ipynb": notebook("while True: pass", helped + CHECK),
        "helper/tools.py": f"import numpy as np\n{RIGHT}",
        "torch/a.ipynb": notebook("import torch", RIGHT.replace("np.mean", "torch.mean")),
        "torch/deep.txt": "[" * 10**5,
        "loose.ipynb": notebook(RIGHT),
    }
    write_folder(folder / "class", files)
    (folder / "class/linked").mkdir()
    (folder / "class/linked/a.json").symlink_to(folder / "class/unruly/a.json")
    (folder / "class/absent").mkdir()
    done = mark(folder / "class", folder / "out/lab.csv", "--seconds=8")
    assert (done.returncode, done.stderr) == (0, "")
    rows = {row["student"]: row for row in read_rows(folder / "out/lab.csv")}
    return done.stdout, rows, folder / "out"


def test_the_command_keeps_its_columns_and_files(run):
    printed, rows, folder = run
    messages = [f"{name} message" for name in SOLUTIONS]
    columns = ["student", *SOLUTIONS, "total", *messages, "problems", "id", "late", "feedback"]
    assert list(rows["Zoë"]) == columns
    assert (rows["Zoë"]["total"], rows["Zoë"]["problems"]) == (str(len(SOLUTIONS)), "")
    assert "(stable_loss): 1, from a.ipynb. Correct" in rows["helper"]["feedback"]
    records = {r["student"]: r["reproduced"] for r in read_rows(folder / "lab-investigation.csv")}
    assert records["Zoë"] == "yes"
    assert len(zipfile.ZipFile(folder / "lab-work.zip").namelist()) == len(rows) == 6
    assert "[6/6]" in printed and "Skipped 'loose.ipynb'" in printed and "noise" not in printed


def test_a_hang_a_crash_or_a_greedy_answer_costs_that_answer(run):
    row = run[1]["unruly"]
    assert {name for name in SOLUTIONS if row[name] != "1"} == set(UNRULY)
    reasons = ["Stopped after 8 seconds", "ended Python", "MemoryError", "No space left"]
    for name, reason in zip(UNRULY, reasons, strict=True):
        assert row[name] == "0" and reason in row[f"{name} message"]


def test_work_that_cannot_be_read_or_run_comes_first_with_no_total(run):
    totals = [(name, row["total"]) for name, row in run[1].items()]
    assert totals[:3] == [("absent", ""), ("linked", ""), ("torch", "")]
    assert "For a person: torch." in run[0]


def test_the_command_keeps_grades_and_fails_on_a_stranger(browser, tmp_path):
    work = answers(stable_loss=RIGHT)
    files = {f"{who}_900_a.json": work for who in ("ann_LATE_1", "perceptrons_2")}
    write_folder(tmp_path, {"a.zip": zipped(files), "in.csv": EXPORT.replace(",\n", ",3\n")})
    options = ["--exercises=stable_loss, 2.1,6.1", "--column=Lab", "--points=5", "--replace"]
    done = mark(
        tmp_path / "a.zip", tmp_path / "m.csv", "--gradebook", tmp_path / "in.csv", *options
    )
    assert done.returncode and "perceptrons (2) is also Bo's" in done.stderr
    grades = [row["Lab (2)"] for row in read_rows(tmp_path / "m-gradebook.csv")]
    assert grades == ["10", "2.5", "3", "3"]
    assert [row["late"] for row in read_rows(tmp_path / "m.csv")] == ["", "yes"]


def test_the_site_has_the_page_and_a_link_ticks_what_was_set(visit, site):
    page = visit(f"{site.as_uri()}/marking.html?set=2.1,6.1,investigation,99.1")
    ticked = page.locator("[name=set]:checked")
    assert [box.input_value() for box in ticked.all()] == ["2.1", "investigation", "6.1"]
    expect(ticked.last).to_be_visible()
    expect(page.get_by_role("alert")).to_contain_text("99.1")


def test_a_file_that_changes_once_it_is_chosen_costs_only_its_student(visit, site, tmp_path):
    write_folder(tmp_path, {f"{who}/a.json": answers(stable_loss=RIGHT) for who in ("ann", "bo")})
    page = visit(f"{site.as_uri()}/marking.html?set=6.2")
    page.get_by_label("Or a folder").set_input_files(tmp_path)
    assert page.evaluate("[...document.querySelector('#folder').files].every((file) => file.size)")
    (tmp_path / "ann/a.json").unlink()
    page.get_by_role("button", name="Mark", exact=True).click()
    expect(page.locator("#summary")).to_have_text("Rows with problems: 1 of 2.", timeout=LONG)
    expect(page.locator("#open")).to_contain_text("a.json could not be read")
    expect(page.locator("#done")).to_have_text("bo1")


def test_a_lecturer_marks_stops_goes_on_settles_and_downloads(visit, tmp_path):
    files = {
        "ann_1_900_a.json": answers(stable_loss=f"{WRONG}# <img src=x>"),
        "bo_2_901_a.ipynb": notebook("from scipy.special import expit", "stable_loss = expit"),
        "cy_3_902_a.json": answers(stable_loss=RIGHT),
    }
    write_folder(tmp_path, {"a.zip": zipped(files), "export.csv": EXPORT})
    assets.write(tmp_path)
    page = visit(f"{marking.write_page(tmp_path).as_uri()}?set=6.2,6.1")
    button, status = page.get_by_role("button", name="Mark", exact=True), page.get_by_role("status")
    is_guarded = "!dispatchEvent(new Event('beforeunload', { cancelable: true }))"
    page.get_by_label("Submissions").set_input_files(tmp_path / "a.zip")
    page.get_by_label("Gradebook").set_input_files(tmp_path / "export.csv")
    page.get_by_label("Column").select_option("Lab (2)", timeout=LONG)
    button.click()
    expect(page.get_by_role("alert")).to_contain_text("out of 10, but the exercises number 1")
    page.get_by_label("Points").fill("10")
    button.click()
    expect(status).to_have_text("Marked 0 of 3.")
    page.get_by_role("button", name="Stop").click()
    expect(status).to_contain_text("Stopped", timeout=LONG)
    button.click()
    expect(page.locator("#summary")).to_contain_text("1 of 3. Totals entered: 2", timeout=LONG)
    assert page.evaluate(is_guarded)

    page.locator("nav button").first.press("Enter")
    expect(page.locator("#view pre")).to_contain_text("stable_loss = expit")
    assert Axe().run(page).violations_count == 0
    page.get_by_label("Give 1 for 6.2").press("Enter")
    expect(page.locator("#summary")).to_contain_text("0 of 3. Totals entered: 3")
    expect(page.get_by_label("Give 1 for 6.2")).to_be_focused()
    page.get_by_role("button", name="ann (1)").click()
    expect(page.locator("#view pre")).to_contain_text("<img src=x>")
    page.evaluate(
        "addEventListener('copy', (e) => { window.got = e.clipboardData.getData('text') })"
    )
    page.get_by_role("button", name="Copy feedback").click()
    assert page.evaluate("got").startswith("Total: 0 of 1.\nExercise 6.2 (stable_loss): 0, from")

    with page.expect_download() as download:
        page.get_by_role("button", name="marks-gradebook.csv").click()
    assert [row["Lab (2)"] for row in read_rows(download.value.path())] == ["10", "0", "10", "10"]
    assert not page.evaluate(is_guarded)
    assert page.evaluate("localStorage.length + sessionStorage.length") == 0
