"""What Python in the page costs a reader: the download, the first verdict and each later one.

Run `make book`, then `python -m benchmarks.python_in_page`. With `--beside FOLDER`, the first
verdict is also timed, turn by turn, in another built site. It fails if a target is missed.
"""

import argparse
import statistics
import sys
from pathlib import Path

from playwright.sync_api import Browser, Locator, sync_playwright

from tools import chromium

MOST_MEGABYTES, MOST_SECONDS, MOST_RATIO = 15, 0.5, 1.1  # the ratio allows for noise
REPEATS = 5
FIRST_PAGE = "chapters/03-learned-vectors.html"

SETTLED = "MathJax.startup.promise.then(() => new Promise((done) => requestIdleCallback(done)))"
# From a press of Check until the status no longer says that Python is busy.
TIME = """(cell) => new Promise((resolve) => {
  const status = cell.querySelector("[role=status]");
  const began = performance.now();
  new MutationObserver((_, observer) => {
    if (/is starting|Running|Waiting/.test(status.textContent)) return;
    observer.disconnect();
    resolve([(performance.now() - began) / 1000, status.textContent]);
  }).observe(status, { childList: true });
  cell.querySelector("[data-action=run]").click();
})"""


def timed(cell: Locator, expected: str) -> float:
    seconds, status = cell.evaluate(TIME)
    if not status.startswith(expected):
        sys.exit(f"Expected {expected!r}, but the page says {status!r}.")
    return float(seconds)


def first_verdict(browser: Browser, site: Path) -> float:
    """The seconds that a new reader waits, with nothing cached and nothing started ahead."""
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((site / FIRST_PAGE).as_uri())
        page.evaluate(SETTLED)
        return timed(page.locator("[data-exercise]").first, "Not attempted")


def later_verdicts(browser: Browser, path: Path) -> dict[str, list[float]]:
    """The seconds to check each printed solution of a page, once Python has started."""
    verdicts = {}
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(path.as_uri())
        for cell in page.locator("[data-exercise]").all():
            timed(cell, "Not attempted")
            name = str(cell.get_attribute("data-exercise"))
            solution = page.locator("details pre", has_text=f"def {name}(").last.text_content()
            cell.get_by_role("textbox").focus()
            cell.locator(".cm-content").fill(str(solution))
            verdicts[name] = [timed(cell, "Correct") for _ in range(REPEATS)]
    return verdicts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", nargs="?", default="_build/html", type=Path)
    parser.add_argument("--beside", type=Path, metavar="FOLDER")
    options = parser.parse_args()
    sites = [folder.resolve() for folder in (options.site, options.beside) if folder]
    for site in sites:
        if not (site / "_static/python/page.js").exists():
            sys.exit(f"There is no site with editors in {site}. Run `make book` first.")
    scripts = [p for p in sites[0].glob("_static/python/*") if p.suffix in (".js", ".css")]
    megabytes = sum(path.stat().st_size for path in scripts if "mark" not in path.name) / 1e6

    slowest = 0.0
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright, chromium.find() or sys.exit(chromium.NOT_FOUND))
        print(f"Chromium {browser.version}; seconds\n")
        print("| verdict | median | worst |\n|---|---|---|")
        turns = [[first_verdict(browser, site) for site in sites] for _ in range(REPEATS)]
        firsts = list(zip(*turns, strict=True))
        for label, times in zip(["the first", "the first, beside"], firsts, strict=False):
            print(f"| {label} | {statistics.median(times):.2f} | {max(times):.2f} |", flush=True)
        for path in sorted(sites[0].glob("chapters/*.html")):
            if b" data-exercise=" in path.read_bytes():
                for name, times in later_verdicts(browser, path).items():
                    slowest = max(slowest, *times)
                    print(f"| {name} | {statistics.median(times):.2f} | {max(times):.2f} |")

    print(f"\ndownload: {megabytes:.1f} MB (at most {MOST_MEGABYTES})")
    print(f"slowest later verdict: {slowest:.2f} s (at most {MOST_SECONDS})")
    missed = megabytes > MOST_MEGABYTES or slowest > MOST_SECONDS
    if options.beside:
        ratio = statistics.median(ours / theirs for ours, theirs in turns)
        print(f"first verdict: {ratio:.2f} times as long as beside (at most {MOST_RATIO})")
        missed |= ratio > MOST_RATIO
    if missed:
        sys.exit("A target was missed.")


if __name__ == "__main__":
    main()
