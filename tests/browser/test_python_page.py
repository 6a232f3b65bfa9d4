"""The cells before Python runs: loading, failing to start, and print."""

import re

import pytest
from playwright.sync_api import expect

from extensions.contents import exercises
from sources import NOTEBOOKS, tagged

from .cell_reader import Cell, Toolbar

PAGE, NAME = "chapters/03-learned-vectors.html", "chance_of_success"
CODE = "def chance_of_success(rate, starts):\n    return 'é <b>'"
SAVED = {"format": 1, "answers": {NAME: {"code": CODE, "passed": True}}}


@pytest.fixture
def page(visit, served):
    """A page whose Python arrives broken, which also keeps these tests quick."""
    page = visit(f"{served}/{PAGE}")
    page.context.route("**/runtime.js*", lambda route: route.fulfill(body=""))
    return page


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_every_tagged_cell_becomes_an_editor_and_every_other_exercise_a_box(site, name):
    html = (site / "chapters" / f"{name}.html").read_text(encoding="utf-8")
    counts = [len(tagged(NOTEBOOKS[name].cells, tag)) for tag in ("exercise", "scratch")]
    assert [html.count(" data-exercise="), html.count(" data-scratch=")] == counts
    written = [each.number for each in exercises(NOTEBOOKS[name].cells) if not each.name]
    written += ["prediction", "report"] if name == "investigation" else []
    assert re.findall(r' data-written="(.*?)"', html) == written
    assert "Not attempted yet" not in html


def test_nothing_heavy_loads_until_a_finger_touches_an_editor(visit, served):
    page, held = visit(f"{served}/{PAGE}", 360, has_touch=True, is_mobile=True), []
    page.route("**/runtime.js*", lambda route: held.append(route))
    cell = Cell(page, NAME)
    cell.element.scroll_into_view_if_needed()
    names = page.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
    assert sorted(re.findall(r"/python/([\w.]+)", " ".join(names))) == ["page.css", "page.js"]

    cell.textbox.tap()
    expect(cell.status).to_contain_text("Python is starting")
    expect(cell.element.locator(".cm-content")).to_be_focused()
    expect(cell.textbox).to_have_count(1)
    cell.write(CODE + " * 2" * 40)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    for name in ("Check", "Stop"):
        cell.element.get_by_role("button", name=name).tap()
    assert cell.verdict() == "Stopped."
    held[0].fulfill(body="")


def test_without_python_or_its_editor_an_exercise_is_still_there(page):
    page.route("**/editor.js*", lambda route: route.fulfill(body=""))
    cell = Cell(page, NAME)
    cell.textbox.fill(CODE)
    assert re.match("Python could not start .* Jupyter", cell.run())
    expect(cell.element.locator("code")).to_contain_text("'é <b>'")
    page.reload()
    assert cell.code() == CODE


def test_python_starts_ahead_of_a_reader_who_has_worked_here_before(page):
    Cell(page, NAME).write(CODE)
    page.goto(page.url.replace("03-learned-vectors", "06-backpropagation"))
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    assert "runtime.js" not in page.evaluate("JSON.stringify(performance.getEntries())")
    with page.expect_request("**/runtime.js*"):
        page.locator("[data-exercise]").first.evaluate(
            "cell => scrollTo(0, scrollY + cell.getBoundingClientRect().top - 2 * innerHeight)"
        )


@pytest.mark.parametrize(
    "policy",
    ["worker-src 'self'", "script-src 'self' 'unsafe-inline' data:"],
    ids=["worker", "wasm"],
)
def test_a_policy_that_forbids_python_is_named(browser, site, served, policy):
    headers = {"Content-Security-Policy": policy}
    with browser.new_context() as context:  # not `visit`: the browser logs the refusal
        context.route(f"**/{PAGE}", lambda route: route.fulfill(path=site / PAGE, headers=headers))
        page = context.new_page()
        page.goto(f"{served}/{PAGE}")
        verdict = Cell(page, NAME).run()
    assert f"Content-Security-Policy forbids it ({policy.split()[0]})" in verdict
    assert "Try again" not in verdict


def test_the_front_page_follows_the_work_in_another_tab(page, served):
    total = sum(len(tagged(notebook.cells, "exercise")) for notebook in NOTEBOOKS.values())
    front = page.context.new_page()
    front.goto(f"{served}/chapters/index.html")
    progress, item = front.locator(".python-progress"), front.locator(f"[data-progress={NAME}]")
    expect(progress).to_contain_text(f"0 of the {total}")
    Toolbar(front).load(SAVED)
    expect(progress).to_contain_text(f"1 of the {total}")
    cell = Cell(page, NAME)
    expect(cell.status).to_contain_text("passed")
    cell.write("changed = True")
    expect(item).to_contain_text("begun")
    item.get_by_role("link").click()
    front.wait_for_url(f"**/{PAGE}#*")
    expect(front.locator(f"section:target > [data-exercise={NAME}]")).to_contain_text("changed")


def test_print_shows_the_code_alone(page):
    cell = Cell(page, NAME)
    assert cell.run().startswith("Python could not start")
    code = cell.code()
    page.emulate_media(media="print")
    assert cell.element.inner_text().strip() == code


def test_the_licences_come_with_the_site(page, site):
    link = page.get_by_role("link", name="licences").get_attribute("href")
    assert "Haverbeke" in (site / "chapters" / link).read_text(encoding="utf-8")
