"""The lesson's own cells, edited and run in the page."""

import re
import time

import pytest
from playwright.sync_api import expect

from sources import NOTEBOOKS, code_cells

from .cell_reader import Cell, Toolbar

THIRD = "03-learned-vectors"


def stored_text(cell):
    """What the cell printed, and the text of its value unless that is a picture."""
    values = [o.data for o in cell.outputs if "data" in o and "image/png" not in o.data]
    streams = [output.text for output in cell.outputs if "text" in output]
    return "".join([*streams, *(f"{data['text/plain']}\n" for data in values)])


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_every_editable_cell_prints_what_the_notebook_does(visit, site, name):
    """`pytest -rP` shows the times. Each includes the earlier lines that no cell had yet run."""
    page = visit((site / "chapters" / f"{name}.html").as_uri())
    for stored in code_cells(NOTEBOOKS[name]):
        is_scratch = "scratch" in stored.metadata.get("tags", [])
        cell = Cell(page, name if is_scratch else f"{name}/{stored.id}")
        if cell.element.count():
            began = time.perf_counter()
            assert (cell if is_scratch else cell.open()).run() == "Done.", stored.id
            print(f"{name}/{stored.id}: {time.perf_counter() - began:.1f} s")
            assert cell.output.text_content() == stored_text(stored), stored.id


def test_enough_cells_can_be_edited_and_the_others_say_why_not(site):
    pages = {name: (site / "chapters" / f"{name}.html").read_text("utf-8") for name in NOTEBOOKS}
    cells = {f"{name}/{c.id}": c for name in NOTEBOOKS for c in code_cells(NOTEBOOKS[name])}
    editable = [cells[key] for key in re.findall('data-lesson-cell="(.*?)"', str(pages))]
    assert sum("hide-input" not in cell.metadata.get("tags", []) for cell in editable) >= 45
    for by_hand in ("def descend(", "def gradients(", "def backward("):
        assert any(by_hand in cell.source for cell in editable)
    for html in pages.values():
        marked = re.findall(r' data-(?:lesson-cell|exercise|scratch)="|>Jupyter</span>', html)
        assert len(marked) == html.count('<div class="cell_input')


def test_an_edit_reaches_later_cells_is_kept_and_is_never_taken_for_the_books(visit, served):
    page = visit(f"{served}/chapters/07-train-validate-test.html", 360)
    expect(page.locator("[data-lesson-cell]").get_by_role("textbox")).to_have_count(0)
    expect(page.get_by_text("which your code did not make").filter(visible=True)).to_have_count(0)
    first, scratch = Cell.of_lesson(page, "plots.points("), Cell(page, "07-train-validate-test")
    picture, drawn = first.element.locator("img"), first.element.locator(".xorcore-live")
    first.touch()
    book = first.code()
    assert scratch.run("len(train)") == "Done."

    first.write(book.replace("sample(120", "sample(150"))
    assert "cases=120" not in first.element.inner_text()
    expect(first.element.get_by_text("The book's picture")).to_be_visible()
    expect(page.get_by_text("The book's output").first).to_be_visible()
    assert scratch.verdict() == "The output is from before your last edit."
    assert first.run() == "Done." and "cases=150" in first.output.text_content()
    expect(drawn.get_by_role("img")).to_be_visible()
    expect(picture).to_be_hidden()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    Cell(page, "precision_and_recall").write("def precision_and_recall(*_):\n    return 'mine'")
    assert scratch.run("print(len(train), precision_and_recall())\nplots.dots({})") == "Done."
    assert scratch.output.text_content() == "150 mine\n"
    expect(scratch.element).to_contain_text("and not dots")

    page.reload()
    assert list(Toolbar(page).save()["lessons"].values()) == [first.code()] != [book]
    expect(first.element.get_by_text("The book's picture")).to_be_visible()
    first.press("Start over")
    assert first.code() == book and "cases=120" in first.element.inner_text()
    expect(picture).to_be_visible()
    expect(page.get_by_text("which your code did not make").filter(visible=True)).to_have_count(0)


def test_a_wrapped_line_keeps_its_indentation(visit, served):
    page = visit(f"{served}/chapters/{THIRD}.html", 360)
    page.route("**/runtime.js*", lambda route: route.fulfill(body=""))
    cell = Cell(page, "chance_of_success")
    cell.write("def f():\n        return " + "a + " * 30)
    starts = """line => {
        const [range, text] = [new Range(), document.createTreeWalker(line, 4).nextNode()];
        range.selectNodeContents(line);
        const [first, ...rest] = [...range.getClientRects()].filter(box => box.width);
        range.setEnd(text, 8);
        const wrapped = rest.filter(box => box.top > first.top + 5).map(box => box.left);
        return [range.getBoundingClientRect().right, Math.min(...wrapped)];
    }"""
    for lines in (".cm-line", ".python-line"):
        indent, wrapped = cell.element.locator(lines).last.evaluate(starts)
        assert indent < wrapped < 360
        page.reload()
