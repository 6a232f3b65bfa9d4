"""The "Hide answers" switch."""

import re

import pytest
from playwright.sync_api import expect

from sources import NOTEBOOKS

from .widget_reader import Reader

SECTION = "chapters/01-a-line-fails.html"
LATE_FIGURE = "chapters/03-learned-vectors.html"  # its live figure lies beyond a stop

# How many elements a reader can see beyond a stop.
SEEN_BEYOND = """stop => [...document.querySelectorAll('article *')]
    .filter(element => stop.compareDocumentPosition(element) === Node.DOCUMENT_POSITION_FOLLOWING)
    .filter(element => element.checkVisibility()).length"""

STOPS_AFTER = """target => [...document.querySelectorAll('.stop')].filter(
    stop => target.compareDocumentPosition(stop) & Node.DOCUMENT_POSITION_FOLLOWING).length"""

SIZES = """() => [...document.querySelectorAll('.xorcore-figure, [data-exercise], mjx-container')]
    .flatMap(box => [box, ...box.shadowRoot?.querySelectorAll('svg, canvas') ?? []])
    .filter(box => box.checkVisibility())
    .map(box => box.getBoundingClientRect())
    .flatMap(({ width, height }) => [width, height])"""


def switch(page):
    return page.get_by_role("switch", name="Hide answers")


def go_on(page):
    return page.get_by_role("button", name="Show the answer")


@pytest.fixture
def hiding(visit, served):
    page = visit(f"{served}/{SECTION}")
    switch(page).click()
    return page


def test_every_prediction_is_followed_by_a_stop_or_a_folded_answer(site):
    for name, notebook in NOTEBOOKS.items():
        html = (site / "chapters" / f"{name}.html").read_text(encoding="utf-8")
        asked = sum("**Predict" in cell.source for cell in notebook.cells)
        gated = re.findall(
            r'<strong>Predict(?:(?!<strong>Predict).)*?<div class="(?:stop|answer)">', html, re.S
        )
        assert len(gated) == asked, name


def test_the_page_and_its_contents_stop_at_each_prediction_in_turn(hiding, site, served):
    richest = max(site.glob("chapters/*.html"), key=lambda path: path.read_bytes().count(b'"stop"'))
    page = hiding
    page.goto(f"{served}/chapters/{richest.name}")
    stops = page.locator(".stop").all()
    assert len(stops) > 1
    headings = page.locator("article h2:visible")
    listed = page.locator("nav.page-toc .toc-h2:visible")
    counts = []
    for stop in stops:
        page.reload()  # which forgets neither the switch nor how far the reader has come
        expect(switch(page)).to_be_checked()
        assert stop.evaluate(SEEN_BEYOND) == 0
        counts.append(headings.count())
        expect(listed).to_have_count(counts[-1])
        stop.get_by_role("button").click()
        expect(stop).to_be_focused()
    expect(page.locator(".stop button:visible")).to_have_count(0)
    expect(listed).to_have_count(page.locator("article h2").count())
    assert counts[0] < headings.count()


def test_print_and_a_switch_that_is_off_show_everything(hiding):
    last = hiding.locator("article h2").last
    expect(last).to_be_hidden()
    hiding.emulate_media(media="print")
    expect(last).to_be_visible()
    expect(go_on(hiding)).to_have_count(0)
    hiding.emulate_media(media="screen")
    switch(hiding).click()
    expect(last).to_be_visible()
    expect(go_on(hiding)).to_have_count(0)


@pytest.mark.parametrize("kind", [".xorcore-figure", "section:has(> h3)"])
def test_a_link_opens_the_page_as_far_as_its_target(hiding, served, kind):
    page = hiding
    page.goto(f"{served}/{LATE_FIGURE}")
    target = page.locator(f"article {kind}").last
    address = f"{page.url}#{target.get_attribute('id')}"
    for leave_first in (True, False):
        expect(target).to_be_hidden()
        if leave_first:
            page.goto("about:blank")
        page.goto(address)
        expect(target).to_be_in_viewport()
        expect(page.locator(".stop:not(.asked-for)")).to_have_count(target.evaluate(STOPS_AFTER))
        page.evaluate("location.hash = ''")
        switch(page).dblclick()


def test_the_link_to_a_run_opens_the_page_as_far_as_its_figure(hiding, served):
    hiding.goto(f"{served}/{LATE_FIGURE}?seed=10")
    expect(hiding.locator("#figure-watch-it-learn")).to_be_in_viewport()


def test_a_figure_for_trying_a_prediction_shows_but_keeps_its_answer(hiding):
    figure, answer = hiding.locator("#figure-beat-the-line"), hiding.locator("[part=answer]").first
    while not figure.is_visible():
        go_on(hiding).first.click()
    expect(answer).to_be_hidden()
    go_on(hiding).first.click()
    expect(answer).to_be_visible()


def test_turning_it_on_closes_solutions_and_reaches_other_tabs(visit, served):
    page = visit(f"{served}/{SECTION}")
    other = page.context.new_page()
    other.goto(page.url)
    for tab in (page, other):
        tab.locator("summary", has_text="Solution").last.click()
    switch(page).click()
    for tab in (page, other):
        expect(switch(tab)).to_be_checked()
        expect(tab.locator("article details[open]:not([class])")).to_have_count(0)
        expect(tab.locator("article h2").last).to_be_hidden()

    other.locator(".stop button").first.click()
    other.goto(f"{served}/chapters/notation.html")
    switch(page).dblclick()
    other.go_back()  # to a page that missed both turns
    expect(other.locator(".stop button").first).to_be_visible()


def test_what_was_hidden_is_laid_out_as_if_it_never_had_been(visit, served):
    def load():
        page.reload()
        page.evaluate("MathJax.startup.promise.then(() => 0)")

    def bring_in_an_editor():
        exercise = page.locator("[data-exercise]").first
        exercise.get_by_role("textbox").focus()
        expect(exercise.locator(".cm-editor")).to_be_visible()
        page.evaluate("document.fonts.ready.then(() => 0)")

    page = visit(f"{served}/{LATE_FIGURE}", 360)
    load()
    bring_in_an_editor()
    usual = page.evaluate(SIZES)
    expect(switch(page)).to_be_in_viewport(ratio=1)
    switch(page).click()
    load()
    assert len(page.evaluate(SIZES)) < len(usual)
    while go_on(page).count():
        go_on(page).first.click()
    bring_in_an_editor()
    assert page.evaluate(SIZES) == pytest.approx(usual, abs=1)


def test_a_heading_left_in_the_address_opens_nothing(visit, served):
    page = visit(f"{served}/{SECTION}#what-we-learned")
    heading = page.locator("#what-we-learned")
    page.evaluate("location.hash = 'exercises'")
    switch(page).click()
    page.reload()
    expect(heading).to_be_hidden()
    page.go_back()
    expect(page).to_have_url(re.compile("#what-we-learned"))
    expect(heading).to_be_hidden()
    page.goto(f"{served}/chapters/notation.html")
    page.go_back()
    expect(heading).to_be_hidden()


def test_a_figures_own_page_keeps_its_answer_until_asked(hiding, served):
    hiding.goto(f"{served}/figures/fold-the-square.html")
    expect(go_on(hiding)).to_have_count(0)
    hiding.goto(f"{served}/figures/beat-the-line.html")
    expect(hiding.locator("[part=answer]")).to_be_hidden()
    go_on(hiding).click()
    expect(hiding.locator("[part=answer]")).to_be_visible()


def test_turning_it_on_rewinds_rehearsed_figures_here_and_in_other_tabs(visit, served):
    page = visit(f"{served}/{SECTION}")
    line = Reader(page, "Beat the line")
    at_first = line.value("Handle A")
    line.press("2/3 line")
    other = page.context.new_page()
    other.goto(f"{served}/figures/watch-it-learn.html?seed=10&step=2000")
    run = Reader(other, "Watch it learn")
    expect(run.figure).to_contain_text("1 stuck")
    switch(page).click()
    while not line.figure.is_visible():
        go_on(page).first.click()
    assert line.value("Handle A") == at_first
    expect(run.figure).to_contain_text("0 stuck")
    assert run.value("Step") == [0]

    run.slide("Step", 2000)
    expect(other).to_have_url(re.compile("step=2000"))
    other.goto(f"{served}/chapters/notation.html")
    switch(page).dblclick()
    other.go_back()  # to a page that missed both turns
    expect(run.control("slider", "Step")).to_have_value("0")


def test_the_playground_is_rewound_and_covers_its_rows_but_loses_nothing(visit, served):
    page = visit(f"{served}/chapters/playground.html?experiment=stuck&cases=10&steps=50&step=50")
    reader = Reader(page, "Playground")
    reader.press("Run 100 seeds")
    row = reader.figure.locator(".finding").last
    expect(row).to_contain_text("of 100", timeout=60_000)
    switch(page).click()
    expect(row).to_be_hidden()
    assert reader.value("Step") == [0]
    assert "xc.sample(10," in reader.code()
    reader.press("Show the earlier rows")
    expect(row).to_be_visible()
    page.goto(f"{served}/figures/playground.html?experiment=stuck")  # as the teaching guide does
    expect(reader.control("button", "Show the earlier rows")).to_be_visible()
