"""A lab that is set with a link, answered in words, and saved. No test here starts Python."""

import re

import pytest
from playwright.sync_api import expect

from .cell_reader import Cell, Toolbar

WORDS = "Only c moves: <b>dW</b> = 0,\r\né $x$"
RUN = {"code": "seed = 0", "state": "done", "message": "Done.", "output": ""}
RUN |= {"files": {"record.json": "{}"}, "written": ["record.json"]}
FINISHED = {"format": 1, "answers": {}, "scratch": {"investigation": "seed = 0"}}
FINISHED |= {"runs": {"scratch/investigation": RUN}}


@pytest.fixture
def go(visit, served):
    page = visit("about:blank")
    page.context.route("**/runtime.js*", lambda route: route.fulfill(body=""))

    def go(address):
        page.goto(f"{served}/chapters/{address}")
        return page

    return go


def test_a_written_answer_is_kept_saved_cleared_and_loaded(go):
    page = go("06-backpropagation.html")
    box, toolbar, kept = Cell(page, "6.1"), Toolbar(page), WORDS.replace("\r", "")
    expect(box.textbox).to_be_hidden()
    box.element.get_by_text("Your answer to 6.1").click()
    box.textbox.fill(WORDS)
    page.reload()
    expect(box.textbox).to_have_value(kept)
    saved = toolbar.save()
    assert (saved["format"], saved["written"]) == (1, {"6.1": kept})
    for name in ("Clear everything", "Erase"):
        toolbar.press(name)
    expect(toolbar.status).to_contain_text("delete the downloaded xor-answers.json")
    expect(box.textbox).to_have_value("")
    box.textbox.fill("Since.")
    expect(toolbar.load(saved | {"written": {"6.1": 5}})).to_contain_text("damaged")
    expect(toolbar.load(saved)).to_contain_text("in place of 1")
    assert (box.code(), box.earlier()) == (kept, ["Since."])


def test_a_lab_is_set_with_a_link_and_remembered(go, served):
    page = go("teaching.html")
    for name in ("The investigation", "6.1:", "2.1:"):
        page.get_by_role("checkbox", name=re.compile(f"^{name}")).check()
    pages = "chapters/index.html", "marking.html"
    links = [f"{served}/{name}?set=2.1,6.1,investigation" for name in pages]
    expect(page.locator(".python-set a")).to_have_text(links)
    page.locator(".python-set a").first.click()
    progress = page.locator(".python-progress")
    expect(progress).to_be_in_viewport()
    Toolbar(page).load(FINISHED | {"written": {"6.1": "So."}})
    expect(progress).to_contain_text("2 of the 3 that were set")

    go("index.html")
    items = [re.compile(text) for text in ("^2.1: ", "^6.1: .* done$", "done, but no report")]
    expect(progress.get_by_role("listitem")).to_have_text(items)
    Toolbar(go("03-learned-vectors.html")).save()
    expect(Toolbar(page).status).to_contain_text("It lacks 2.1, your prediction and your report.")
    go("index.html?set=6.1%2C99.9,constructor.")
    expect(progress).to_contain_text(
        "1 of the 1 that were set. This copy of the book has no 99.9 and"
    )
    page.get_by_role("button", name="Forget what was set").click()
    page.reload()
    expect(progress).to_contain_text("coding exercises")


def test_saving_says_what_the_file_holds_and_lacks_until_the_next_change(go):
    page = go("investigation.html")
    cell, toolbar = Cell(page, "investigation"), Toolbar(page)
    cell.write("seed = 0")
    toolbar.save()
    expect(toolbar.status).to_contain_text("your report and the investigation's record (run its")
    Cell(page, "prediction").textbox.fill("ReLU.")
    expect(toolbar.status).to_be_empty()
    expect(toolbar.load(FINISHED | {"written": {"report": "No."}})).to_contain_text("Loaded")
    toolbar.save()
    expect(toolbar.status).to_have_text(re.compile(r"json\. It holds .* investigation's record"))
    cell.write("seed = 41")
    toolbar.save()
    expect(toolbar.status).to_contain_text("is from older code")


def test_saving_first_keeps_an_investigation_that_was_started_over(go):
    page = go("investigation.html")
    cell, toolbar = Cell(page, "investigation"), Toolbar(page)
    expect(toolbar.load(FINISHED)).to_contain_text("Loaded")
    cell.press("Start over")
    toolbar.press("Clear everything")
    saved = toolbar.save("Save first")
    expect(toolbar.status).to_contain_text("It holds 1 earlier version")
    toolbar.press("Erase")
    expect(toolbar.load(saved)).to_contain_text("1 earlier version")
    cell.press("Undo")
    assert (cell.code(), cell.download("Download record.json")[1]) == ("seed = 0", b"{}")


def test_the_last_code_that_passed_is_an_earlier_version(go):
    page = go("03-learned-vectors.html")
    passed = {"format": 1, "answers": {"chance_of_success": {"code": "right", "passed": True}}}
    cell = Cell(page, "chance_of_success")
    expect(Toolbar(page).load(passed)).to_contain_text("Loaded")
    for code in ("slip", "slipped"):
        cell.write(code)
    page.reload()
    cell.element.get_by_text("Earlier versions (1)").click()
    cell.press("Restore")
    assert (cell.code(), cell.verdict()) == ("right", "You have passed this exercise.")
