"""How fast the interactive figures answer a control, animate, and train in the browser.

Run `make book`, then `python -m benchmarks.widgets`. A built site's folder may be given instead
of `_build/html`.
"""

import statistics
import sys
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

import xorcore as xc
from tools import chromium
from xorcore.widgets import WatchItLearn
from xorcore.widgets.bundle import SOURCES, link

PRESSES = 38
# A page with its query, then the role and name of a control to work with the arrow keys.
CONTROLS = [
    ("01-a-line-fails.html", "slider", "Handle A"),
    ("01-a-line-fails.html", "slider", "Steepness"),
    ("02-hand-picked-vectors.html", "slider", "Vector 3"),
    ("02-hand-picked-vectors.html", "slider", "Output weight 1"),
    ("03-learned-vectors.html?step=1000", "slider", "Step"),
    ("03-learned-vectors.html?step=2000", "slider", "Vector 1"),
    ("03-learned-vectors.html?step=2000", "radio", "Seed 1"),
    ("04-more-neurons.html?width=20&step=2000", "slider", "Vector 1"),
    ("04-more-neurons.html?width=20&step=2000", "radio", "Seed 1"),
    ("07-train-validate-test.html", "slider", "Threshold"),
    ("06-backpropagation.html", "slider", "Nudge"),
    ("playground.html?experiment=spare-units&step=2000", "slider", "Step"),
    ("playground.html?experiment=spare-units&width=4&step=2000", "slider", "Hidden units"),
]
# A figure's own page, and the buttons that set it moving. With none, it is drawn on.
ANIMATIONS = {
    "fold-the-square": ["Play"],
    "fold-again": ["Play"],
    "walk-downhill": ["Adam too", "Play"],
    "feel-the-pull": ["Four in the blue"],
    "draw-two-digits": [],
}
SURVEY_PAGE = "playground.html?experiment=spare-units&width=4&step=1000"
SURVEYS = 5

# A message posted from an animation frame is delivered once that frame has been painted.
TIME_NEXT_PRESS = """(control) => {
  const figure = control.closest(".figure");
  const painted = () => new Promise((resolve) => requestAnimationFrame(() => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(performance.now());
    port2.postMessage(null);
  }));
  window.timing = new Promise((resolve) => addEventListener("keydown", async ({ timeStamp }) => {
    const first = await painted();
    let last = first;
    while (figure.ariaBusy === "true") last = await painted();
    resolve([first - timeStamp, last - timeStamp]);
  }, { capture: true, once: true }));
}"""
TIME_SURVEY = """(button) => {
  const began = performance.now();
  window.seconds = null;
  button.click();
  new MutationObserver((_, observer) => {
    if (button.textContent === "Stop") return;
    window.seconds = (performance.now() - began) / 1000;
    observer.disconnect();
  }).observe(button, { childList: true });
}"""
# Until the figure stops playing, or for three seconds of one stroke, with a point in each frame.
TIME_FRAMES = """async (figure) => {
  const [pad, play] = [".pad", ".primary"].map((part) => figure.querySelector(part));
  const box = pad?.getBoundingClientRect();
  const times = [await new Promise(requestAnimationFrame)];
  while (pad ? times.at(-1) - times[0] < 3000 : play.textContent === "Pause") {
    const turn = times.length / 15;
    pad?.dispatchEvent(new PointerEvent("pointermove", {
      clientX: box.x + box.width * (0.5 + 0.25 * Math.sin(2 * turn)),
      clientY: box.y + box.height * (0.5 + 0.4 * Math.sin(turn)),
    }));
    times.push(await new Promise(requestAnimationFrame));
  }
  return times.slice(1).map((time, i) => time - times[i]);
}"""
TIME_RUNS = """({ starts, train, recipe }) => Object.values(starts)[0].map((start) => {
  const began = performance.now();
  new maths.Run(start, train, recipe.rate).trainTo(recipe.steps, () => false);
  return performance.now() - began;
})"""


def summary(milliseconds: list[float]) -> str:
    return f"{statistics.median(milliseconds):.0f} / {max(milliseconds):.0f}"


def time_control(browser: Browser, address: str, role: str, name: str) -> str:
    page = browser.new_page(viewport={"width": 1280, "height": 900})
    page.goto(address)
    control = page.get_by_role(role, name=name, exact=True).last
    control.focus()
    page.wait_for_timeout(2000)  # for the page's scrolling and typesetting to end
    timings = []
    for press in range(PRESSES):
        control.evaluate(TIME_NEXT_PRESS)
        page.keyboard.press("ArrowRight" if press < PRESSES / 2 else "ArrowLeft")
        timings.append(page.evaluate("timing"))
    page.close()
    return " | ".join(summary(list(column)) for column in zip(*timings, strict=True))


def time_frames(browser: Browser, address: str, buttons: list[str]) -> str:
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.goto(address)
    page.wait_for_timeout(1000)
    for name in buttons:
        page.get_by_role("button", name=name, exact=True).click()
    if not buttons:
        page.locator(".pad").first.hover()
        page.mouse.down()
    gaps = page.locator(".figure").evaluate(TIME_FRAMES)
    page.close()
    return f"{1000 / statistics.mean(gaps):.0f} | {summary(gaps)}"


def time_training(browser: Browser, width: int) -> str:
    train = xc.sample(200, seed=1, rule=xc.opposite_sign)
    page = browser.new_page()  # a new page, so that the first run pays for compiling
    page.add_script_tag(content=link(maths=SOURCES / "maths/run.mjs"))
    timings = page.evaluate(TIME_RUNS, WatchItLearn(train, widths=[width], hidden_bias=True)._given)
    page.close()
    return summary(timings)


def time_survey(browser: Browser, address: str, name: str | None) -> str:
    """Run 100 seeds, while working the slider called `name` about twice a second."""
    page = browser.new_page(viewport={"width": 1280, "height": 900})
    page.goto(address)
    # Handles, since finding a control by its role each time would itself keep the page busy.
    button = page.get_by_role("button", name="Run 100 seeds").element_handle()
    control = page.get_by_role("slider", name=name or "Step", exact=True).element_handle()
    control.focus()
    page.wait_for_timeout(2000)
    seconds, answers = [], []
    for _ in range(SURVEYS):
        button.evaluate(TIME_SURVEY)
        while page.evaluate("seconds") is None:
            for key in ("ArrowLeft", "ArrowRight"):
                if name:
                    control.evaluate(TIME_NEXT_PRESS)
                    page.keyboard.press(key)
                    answers.append(page.evaluate("timing")[0])
                page.wait_for_timeout(400)
        seconds.append(page.evaluate("seconds"))
    page.close()
    took = f"{statistics.median(seconds):.1f} / {max(seconds):.1f}"
    return f"{took} | {summary(answers) if answers else ''}"


def main() -> None:
    chapters = Path(sys.argv[1] if sys.argv[1:] else "_build/html").resolve() / "chapters"
    if not chapters.is_dir():
        sys.exit(f"There is no built site in {chapters.parent}. Run `make book` first.")
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright, chromium.find() or sys.exit(chromium.NOT_FOUND))
        print(f"Chromium {browser.version}; milliseconds, median / worst\n")
        print("| figure | frames a second | between frames |\n|---|---|---|")
        for name, buttons in ANIMATIONS.items():
            timings = time_frames(
                browser, f"{chapters.parent.as_uri()}/figures/{name}.html", buttons
            )
            print(f"| {name} | {timings} |", flush=True)
        print("\n| control worked meanwhile | 100 seeds at width 4, seconds | first frame |")
        print("|---|---|---|")
        for name in (None, "Step", "Hidden units"):
            timings = time_survey(browser, f"{chapters.as_uri()}/{SURVEY_PAGE}", name)
            print(f"| {name or 'none'} | {timings} |", flush=True)
        print()
        print("| page | control | first frame | final frame |\n|---|---|---|---|")
        for page, role, name in CONTROLS:
            timings = time_control(browser, f"{chapters.as_uri()}/{page}", role, name)
            print(f"| `{page}` | {name} | {timings} |", flush=True)
        print("\n| width | 2,000 steps |\n|---|---|")
        for width in (4, 10, 20):
            print(f"| {width} | {time_training(browser, width)} |")


if __name__ == "__main__":
    main()
