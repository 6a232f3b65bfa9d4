"""Nothing that a reader typed is lost or mixed. No test here needs Python to start."""

import json
import re

import pytest
from playwright.sync_api import expect

from .cell_reader import Cell, Toolbar

PAGE, NAME = "chapters/03-learned-vectors.html", "chance_of_success"
SCRATCH = "03-learned-vectors"
CODE = "def chance_of_success(rate, starts):\n    return 'é <b>'"
SAVED = {"format": 1, "answers": {NAME: {"code": CODE, "passed": True}}}
PASSED = "You have passed this exercise."

BLOCKED = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Access is denied.", "SecurityError"); },
})"""
FULL = """Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError"); }"""


@pytest.fixture
def page(visit, served):
    page = visit(f"{served}/{PAGE}")
    page.context.route("**/runtime.js*", lambda route: route.fulfill(body=""))
    return page


@pytest.fixture
def other_copy(page, site, served):
    """The same page in a second copy of the site, in a folder of the same host."""

    def serve(route):
        route.fulfill(path=site / re.search(r"/copy/([^?]*)", route.request.url)[1])

    page.context.route(re.compile(r"/copy/(?!.*runtime\.js)"), serve)
    return f"{served}/copy/{PAGE}"


def new_tab(page, url):
    tab = page.context.new_page()
    tab.goto(url)
    return tab


def test_start_over_can_be_undone_after_a_reload(page):
    cell = Cell(page, NAME)
    starter = cell.code()
    expect(Toolbar(page).load(SAVED)).to_have_text("Loaded 1 answer.")
    cell.press("Start over")
    assert (cell.code(), cell.verdict()) == (starter, "")
    page.reload()
    cell.press("Undo")
    assert (cell.code(), cell.verdict(), cell.earlier()) == (CODE, PASSED, [])


def test_undo_leaves_alone_what_another_tab_has_typed_since(page):
    cell = Cell(page, NAME)
    cell.write("first = 1")
    cell.press("Start over")
    Cell(new_tab(page, page.url), NAME).write("second = 2")
    expect(cell.textbox).to_have_text("second = 2")
    expect(cell.element.get_by_role("button", name="Undo")).to_be_hidden()
    cell.textbox.press("ControlOrMeta+z")
    assert cell.code() == "second = 2"
    cell.element.get_by_text("Earlier versions").click()
    cell.press("Restore")
    assert (cell.code(), cell.earlier()) == ("first = 1", ["second = 2"])


def test_undoing_a_load_keeps_the_work_done_since(page):
    cell, scratch, toolbar = Cell(page, NAME), Cell(page, SCRATCH), Toolbar(page)
    cell.write("mine = 1")
    scratch.write("mine = 2")
    content = json.dumps(SAVED | {"scratch": {SCRATCH: "loaded = 2"}})
    with_mark = content.encode("utf-8-sig")  # as Notepad may save it
    expect(toolbar.load(with_mark)).to_contain_text("in place of 2 that you had")
    cell.write("better = 1")
    toolbar.press("Undo")
    expect(toolbar.status).to_contain_text("except for 1 that you have changed")
    page.reload()
    assert (cell.code(), cell.earlier()) == ("better = 1", [CODE, "mine = 1"])
    assert (scratch.code(), scratch.earlier()) == ("mine = 2", ["loaded = 2"])


def test_a_bad_file_changes_nothing(page):
    cell = Cell(page, NAME)
    cell.write("mine = 1")
    for content, reason in [
        (json.dumps(SAVED).encode()[:-9], "damaged"),
        (SAVED | {"format": 2}, "has format 2"),
        (SAVED | {"scratch": {"01-a-line-fails": 5}}, "damaged"),
        (b" " * 5_000_001, "larger than 5 MB"),
        ({"format": 1, "answers": SAVED["answers"] | {"other": None}}, "damaged"),
        (SAVED | {"runs": {f"answers/{NAME}": {"code": CODE}}}, "damaged"),
    ]:
        refusal = re.compile(f"mine.json: .*{reason}.* Nothing was")
        expect(Toolbar(page).load(content)).to_have_text(refusal)
        assert cell.code() == "mine = 1"


def test_a_released_file_loads_whole_and_the_next_student_can_clear_it(page):
    released = {
        "format": 1,
        "answers": SAVED["answers"] | {"not_in_this_edition": {"code": "a\r\n", "passed": False}},
        "scratch": {SCRATCH: "print(1)", "investigation": "print(2)"},
    }
    cell, toolbar = Cell(page, NAME), Toolbar(page)
    starter = cell.code()
    cell.write("replaced = 1")
    expect(toolbar.load(released)).to_contain_text("Loaded 4 answers")
    expect(toolbar.load(SAVED)).to_contain_text("also holds 3 others")
    toolbar.press("Clear everything")
    toolbar.press("Cancel")
    toolbar.press("Clear everything")
    saved = toolbar.save("Save first")
    assert [each["code"] for each in saved.pop("earlier")[f"answers/{NAME}"]][-1] == "replaced = 1"
    assert saved == released | {"files": {}, "runs": {}}
    toolbar.press("Erase")
    assert (cell.code(), cell.earlier()) == (starter, [])
    assert "xorcore" not in page.evaluate("JSON.stringify(localStorage)")


def test_two_copies_take_over_the_released_keys_and_then_keep_apart(page, other_copy):
    def store_as_released(key, code):
        value = json.dumps({"code": code, "passed": True})
        page.evaluate("([key, value]) => localStorage.setItem(key, value)", [key, value])
        page.reload()

    store_as_released(f"xorcore/answers/{NAME}", CODE)
    cell = Cell(page, NAME)
    assert (cell.code(), cell.verdict()) == (CODE, PASSED)
    cell.press("Start over")
    store_as_released(f"xorcore/scratch/{SCRATCH}", "old = 1")
    assert cell.code() != CODE and Cell(page, SCRATCH).code() == "old = 1"

    copy = Cell(new_tab(page, other_copy), NAME)
    assert (copy.code(), copy.verdict()) == (CODE, PASSED)
    copy.write("there = 1")
    cell.write("here = 1")
    store_as_released(f"xorcore/answers/{NAME}", "from_a_tab_left_open = 1")
    assert (cell.code(), cell.earlier()) == ("here = 1", ["from_a_tab_left_open = 1", CODE])

    for name in ("Clear everything", "Erase"):
        Toolbar(page).press(name)
    page.reload()
    copy.page.reload()
    assert "return None" in cell.code() and copy.code() == "there = 1"


@pytest.mark.parametrize("fault", [BLOCKED, FULL], ids=["blocked", "full"])
def test_without_storage_the_reader_is_told_and_can_still_save(browser, served, fault):
    with browser.new_context() as context:  # not `visit`: the theme's own scripts fail here
        context.add_init_script(fault)
        context.route("**/runtime.js*", lambda route: route.abort())
        page = context.new_page()
        page.goto(f"{served}/{PAGE}")
        cell = Cell(page, NAME)
        cell.write(CODE)
        expect(cell.element).to_contain_text("This browser is not keeping your work")
        cell.press("Start over")
        if fault == FULL:
            assert "too full to keep" in cell.verdict()
        else:
            cell.press("Undo")
        assert Toolbar(page).save()["answers"][NAME]["code"] == CODE


def test_a_sandboxed_frame_claims_no_download_and_shows_the_text(browser, served):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{served}/_static/")
        sandbox = 'sandbox="allow-scripts allow-same-origin" width=900 height=600'
        page.set_content(f'<iframe src="{served}/{PAGE}" {sandbox}></iframe>')
        toolbar = Toolbar(page.frames[1])
        expect(toolbar.load(SAVED)).to_contain_text("Loaded")
        toolbar.press("Save answers")
        expect(toolbar.status).to_contain_text(re.compile("^Tried to save .* If no file arrives"))
        text = toolbar.element.get_by_role("textbox").input_value()
        assert json.loads(text)["answers"] == SAVED["answers"]
