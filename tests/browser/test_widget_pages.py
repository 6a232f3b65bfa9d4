"""What every interactive figure owes its page: a still, and accessibility."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from .widget_reader import FIGURES, Reader, open_figure

TITLES = dict(FIGURES)
every_page = pytest.mark.parametrize("name", TITLES)


def stills_on(page):
    return page.locator(".cell_output:has(.xorcore-figure) img")


@every_page
def test_the_figure_is_accessible_in_both_themes_and_gives_way_to_its_still_in_print(
    visit, served, name
):
    # The query ends a run that has dead units, so that their marks are checked too.
    reader = open_figure(visit, served, name, "?seed=6&step=2000", TITLES[name])
    reader.settle()
    for scheme in ("dark", "light"):
        reader.page.emulate_media(color_scheme=scheme)
        expect(reader.page.locator("html")).to_have_attribute("data-theme", scheme)
        # Preloading makes axe ask for the theme's imported style sheet at the wrong address.
        found = Axe().run(reader.page, context=".xorcore-figure", options={"preload": False})
        assert "color-contrast" in [rule["id"] for rule in found.response["passes"]]
        assert found.violations_count == 0, found.generate_report()

    figures, stills = reader.page.locator(".xorcore-figure"), stills_on(reader.page)
    expect(stills.filter(visible=True)).to_have_count(0)
    reader.page.emulate_media(media="print")
    expect(stills.filter(visible=True)).to_have_count(figures.count())
    expect(figures.filter(visible=True)).to_have_count(0)
    expect(reader.page.locator(".xorcore-note")).to_have_count(0)


@every_page
def test_a_described_still_shows_without_javascript(visit, served, name):
    still = stills_on(visit(f"{served}/chapters/{name}.html", java_script_enabled=False)).last
    expect(still).to_be_visible()
    assert still.bounding_box()["height"] > 200
    assert len(still.get_attribute("alt").split()) >= 8


def test_a_figure_runs_from_a_file(visit, site):
    page = visit((site / "chapters/03-learned-vectors.html").as_uri() + "?seed=6&step=7")
    assert Reader(page, "Watch it learn").value("Step") == [7]
