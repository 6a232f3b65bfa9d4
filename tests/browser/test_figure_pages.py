"""Each live figure's own page, as a projector or a course page shows it."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from .widget_reader import Reader, open_figure

NAMES = [  # published addresses, which must stay
    "beat-the-line",
    "build-the-logit",
    "watch-it-learn",
    "more-neurons",
    "the-exact-logit",
    "backpropagation",
    "overfitting",
    "move-the-threshold",
    "playground",
    "fold-the-square",
    "walk-downhill",
    "feel-the-pull",
    "draw-two-digits",
]
OFF_SCREEN = """(figure) => [...figure.querySelectorAll("*")].filter((part) => {
  const box = part.getBoundingClientRect();
  const margin = Math.min(box.left, box.top, innerWidth - box.right, innerHeight - box.bottom);
  const overflows = part.scrollHeight > part.clientHeight + 1;
  const scrolls = overflows && getComputedStyle(part).overflowY == "auto";
  return part.checkVisibility() && !part.closest("svg *") && (margin < -1 || scrolls);
}).map((part) => part.outerHTML.slice(0, 80))"""


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate("new Promise(requestAnimationFrame)")
    return page


def project(visit, address, **options):
    return resize(visit(address, **options), 1280, 720)


def test_each_page_fills_the_screen_and_leads_to_the_next(visit, site):
    page = project(visit, f"{site.as_uri()}/figures/{NAMES[0]}.html")
    visited = []
    for _ in list((site / "figures").iterdir()):
        figure = page.locator(".figure")
        expect(figure).not_to_have_attribute("aria-busy", "true")
        visited.append(re.search(r"([\w-]+)\.html", page.url)[1])
        for screen in [(1024, 768), (1280, 800), (1280, 720)]:
            resize(page, *screen)
            assert figure.evaluate(OFF_SCREEN) == [], (page.url, screen)
            expect(page.locator("main > img")).to_be_hidden()
        assert figure.bounding_box()["height"] > 650
        assert figure.locator(".plot").first.bounding_box()["width"] > 450
        page.get_by_role("link", name="Next:").click()
        page.wait_for_load_state()
    assert sorted(visited) == sorted(path.stem for path in (site / "figures").iterdir())
    assert set(NAMES) <= set(visited)
    assert Axe().run(page).violations_count == 0


def test_the_fullest_playground_fits_too(visit, served):
    page = project(visit, f"{served}/figures/playground.html")
    reader = Reader(page, "Playground")
    for query in [  # so unlike that each row's name takes two lines
        "data=spiral&noise=0.1&product=true&optimizer=sgd&decay=0.01&keep=checkpoint",
        "data=circle&activation=tanh&bias=false&rate=0.1&draw=123456789",
        "width=50&extra=1&keep=checkpoint",
        "width=50&extra=1&step=50",
    ]:
        page.goto(f"{served}/figures/playground.html?{query}&experiment=haystack&cases=10&steps=50")
        reader.press("Run 100 seeds")
        expect(reader.figure.locator(".finding").last).to_contain_text("of 100", timeout=60_000)
    expect(reader.figure.locator(".finding")).to_have_count(4)
    assert reader.figure.evaluate(OFF_SCREEN) == []
    alike = reader.figure.locator(".which").all_inner_texts()[2:]
    assert [name.split(",")[0] for name in alike] == ["stop at checkpoint", "stop at last step"]
    resize(page, 1024, 768)
    assert reader.figure.evaluate(OFF_SCREEN) == []
    assert reader.figure.locator(".more").first.bounding_box()["height"] >= 15


def test_the_longest_forward_pass_leaves_the_controls_clear(visit, served):
    page = project(visit, f"{served}/figures/build-the-logit.html", has_touch=True)
    reader = Reader(page, "Build the logit")
    for unit in (1, 2, 3, 4):
        reader.drag(f"Vector {unit}", (0.2 * unit - 1.15, -0.85))
        reader.slide(f"Output weight {unit}", -4.7)
    reader.drag("Point x", (-0.35, -0.5))
    reader.slide("Output bias c", -4.7)
    reset = reader.control("button", "Reset").bounding_box()
    table = reader.figure.locator(".forward-pass")
    assert reset["y"] + reset["height"] < table.bounding_box()["y"]
    assert table.evaluate("table => table.scrollWidth <= table.clientWidth")
    assert reader.figure.evaluate(OFF_SCREEN) == []


def test_the_switch_sets_the_mode_of_the_next_figure_and_of_the_book(visit, served):
    page = visit(f"{served}/figures/{NAMES[0]}.html")
    page.get_by_role("button", name="Dark mode").click()
    page.get_by_role("link", name="Next:").click()
    expect(page.get_by_role("button", name="Light mode")).to_be_visible()
    page.get_by_role("link", name="In the book").click()
    page.wait_for_url("**/chapters/**")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")


def test_a_frame_copies_if_allowed_and_otherwise_selects_the_text(browser, served):
    # Not `visit`, which would fail on the refusal that the browser logs.
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"]) as context:
        page = context.new_page()
        source = f"{served}/figures/watch-it-learn.html?seed=10"
        link = f"{source}&width=4&step=0"

        def embed(allow):
            page.goto(source)
            page.set_content(f'<iframe src="{source}" width=960 height=540 allow="{allow}">')
            frame = page.frame_locator("iframe")
            frame.get_by_text("This run in Python").click()
            frame.get_by_role("button", name="Copy link").click()
            return frame

        expect(embed("clipboard-write").get_by_text("Copied.")).to_be_visible()
        assert page.evaluate("navigator.clipboard.readText()") == link

        frame = embed("clipboard-write 'none'")
        expect(frame.get_by_text(link)).to_be_in_viewport()
        page.frames[1].wait_for_function("(text) => `${getSelection()}` === text", arg=link)
        frame.get_by_role("button", name="Copy code").click()
        page.frames[1].wait_for_function("`${getSelection()}`.startsWith('import xorcore')")


def test_a_figure_hands_its_run_to_its_page_which_leads_back(visit, served):
    reader = open_figure(visit, served, "04-more-neurons", "?seed=3&width=6&step=90&drag=40_2_1_-1")
    code = reader.code()
    reader.control("link", "Open this figure on its own page").click()
    reader.page.wait_for_url(re.compile(r"/figures/more-neurons\.html\?"))
    assert reader.code() == code
    reader.page.get_by_role("link", name="In the book").click()
    reader.page.wait_for_url("**/04-more-neurons.html#*")
    expect(reader.page.locator("#figure-more-neurons")).to_be_in_viewport()


def test_a_page_works_in_a_frame_and_can_be_dragged_at_any_scale(visit, served):
    page = visit(f"{served}/figures/playground.html")
    source = f"{served}/figures/beat-the-line.html"
    page.set_content(f'<iframe src="{source}" width="960" height="540"></iframe>')
    frame = page.frame_locator("iframe")
    handle, field = frame.get_by_role("slider", name="Handle A"), frame.locator(".field")
    box = field.bounding_box()
    handle.drag_to(field, target_position={"x": box["width"] / 4, "y": box["height"] / 4})
    expect(handle).to_have_attribute("aria-valuetext", "(−0.5, 0.5)")
    assert frame.locator(".figure").evaluate(OFF_SCREEN) == []
