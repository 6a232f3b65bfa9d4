"""What surrounds the text: search, downloads and the pictures' names."""

import json

import pytest
from playwright.sync_api import expect

from sources import CHAPTERS, NOTEBOOKS

FIRST_RESULTS = {
    "0.693": "Loss stuck at ln 2",
    "0.5032": "Loss that will not go low",  # in its text, and no symptom
    "loss not decreasing": "Loss stuck at ln 2",
    "decreasing loss": "Loss stuck at ln 2",
    "my loss won’t go down": "Loss stuck at ln 2",
    "loss wont go down": "Loss stuck at ln 2",
    "Loss is NaN": "NaN or infinity",
    "ModuleNotFoundError": "Trouble with the set-up",
    "ModuleNotFoundError: No module named 'xorcore'": "Trouble with the set-up",
    "model not found": "Trouble with the set-up",
    "always predicts one class": "One class for everything",
}


def test_search_leads_from_a_symptom_to_its_heading(visit, site):
    search = f"{site.as_uri()}/search.html"
    page = visit(search)
    results = page.locator("ul.search a")
    for query, heading in FIRST_RESULTS.items():
        page.goto(f"{search}?q={query}")
        expect(results.first).to_have_text(f"Troubleshooting > {heading}")
    results.first.click()
    expect(page.get_by_role("heading", name=heading)).to_be_in_viewport()


def test_nothing_floats_over_the_text_when_a_reader_scrolls_back(visit, served):
    page = visit(f"{served}/chapters/03-learned-vectors.html", 360)
    for top in (3000, 2000):
        page.evaluate("top => scrollTo({top, behavior: 'instant'})", top)
        page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
    covered = """() => [...Array(70).keys()]
        .map(row => document.elementFromPoint(180, 200 + 10 * row))
        .filter(element => !element.closest('article')).map(element => element.outerHTML)"""
    assert page.evaluate(covered) == []


@pytest.mark.parametrize("source", ["03-learned-vectors.ipynb", "notation.md"])
@pytest.mark.parametrize("from_files", [True, False])
def test_the_download_button_saves_the_source(visit, site, served, source, from_files):
    root = site.as_uri() if from_files else served
    page = visit(f"{root}/chapters/{source.split('.')[0]}.html")
    page.get_by_role("button", name="Download this page").click()
    with page.expect_download() as saving:
        page.locator(".btn-download-source-button").click()
    assert saving.value.suggested_filename == source
    saved, expected = (path.read_bytes() for path in (saving.value.path(), CHAPTERS / source))
    if source.endswith(".ipynb"):
        saved, expected = json.loads(saved), json.loads(expected)
        assert saved["cells"].pop(0)["id"] == "install"
    assert saved == expected


def test_every_picture_is_named_by_its_cell(site):
    cells = [cell for notebook in NOTEBOOKS.values() for cell in notebook.cells]
    names = {cell.metadata.figure_name for cell in cells if "figure_name" in cell.metadata}
    assert {path.stem for path in (site / "_images").iterdir()} == names | {"cover"}
