"""Mark a class's coding exercises, check its investigations, and fill in its gradebook.

This drives the site's marking page in a headless browser, where the students' code is contained.
"""

import argparse
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TextIO

from playwright.sync_api import Error, Page, sync_playwright

from extensions import contents, marking
from extensions.python_in_page import assets, runtime
from tools import chromium

_OUTPUTS = "marks.csv", "marks-work.zip", "marks-investigation.csv", "marks-gradebook.csv"
_INSTEAD = "Or open marking.html on the book's site, which needs nothing installed."
# Gives the chosen files their paths, as a browser does for the files of a folder.
_NAME_FILES = """(input, paths) => paths.forEach((value, k) =>
    Object.defineProperty(input.files[k], "webkitRelativePath", { value }))"""


def main() -> None:
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    parser = argparse.ArgumentParser(prog="python -m tools.mark", description=__doc__)
    add, path = parser.add_argument, lambda text: Path(text).expanduser()
    add("submissions", help="the zip from Canvas or Moodle, or a folder")
    add("marks", type=path, help="the CSV file to write")
    add("--seconds", type=float, default=20, help="the limit for each answer")
    add("--exercises", default="", help="those that were set, as in 2.1,stable_loss")
    add("--gradebook", type=path, help="the course system's export, to copy and fill in")
    add("--column", help="the heading of the column that gets the totals")
    add("--points", type=float, help="what all the exercises together are worth")
    add("--replace", action="store_true", help="overwrite grades that are numbers")
    options = parser.parse_args()
    if not options.submissions or not 0.001 <= options.seconds <= 999_999:
        parser.error("Give a zip or folder, as in make mark SUBMISSIONS=x, and a positive limit.")
    if (options.gradebook is None) != (options.column is None):
        parser.error("--gradebook and --column go together.")
    if options.points is not None and not 0 < options.points < 1e6:
        parser.error("--points must be a positive number.")
    try:
        _run(options)
    except runtime.Unavailable as reason:
        sys.exit(f"Nothing was marked, because {reason}. Install Node.js and try again. {_INSTEAD}")
    except (OSError, ValueError, Error) as error:
        for line in str(error).splitlines()[:20]:
            _say(line, sys.stderr)
        sys.exit(1)


def _run(options: argparse.Namespace) -> None:
    source, numbers = Path(options.submissions).expanduser(), _choose(options.exercises)
    inputs = [path.resolve(strict=True) for path in (source, options.gradebook) if path]
    paths = {name: options.marks.with_name(options.marks.stem + name[5:]) for name in _OUTPUTS}
    paths["marks.csv"] = options.marks
    for path in filter(Path.exists, paths.values()):  # now, so that no marking is wasted
        if any(map(path.samefile, inputs)):
            raise ValueError(f"{path} would be overwritten. Give the marks another name.")
        path.open("a").close()  # which fails while Excel has it open
    if not (browser := chromium.find()):
        raise ValueError(f"{chromium.NOT_FOUND} {_INSTEAD}")

    with TemporaryDirectory() as site, sync_playwright() as playwright:
        assets.write(Path(site))
        is_root = sys.platform != "win32" and os.geteuid() == 0  # whom Chromium's sandbox refuses
        try:
            page = chromium.launch(playwright, browser, sandbox=not is_root).new_page()
        except Error:
            raise ValueError(f"{browser} did not start, or has no sandbox. {_INSTEAD}") from None
        page.set_default_timeout(600_000)
        page.goto(f"{marking.write_page(Path(site)).as_uri()}?set={numbers},investigation")
        _fill_in(page, source, Path(site), options)
        page.expose_function("onMarked", _say)
        page.click("#mark")
        page.wait_for_selector("#mark:enabled", timeout=0)
        if page.is_visible("#report"):
            _save(page, paths)
        if fault := page.text_content("[role=alert]"):
            raise ValueError(fault)


def _choose(wanted: str) -> str:
    exercises, words = contents.all_exercises(), set(wanted.replace(",", " ").split())
    if unknown := words.difference(["investigation"], *((e.number, e.name) for e in exercises)):
        known = ", ".join(f"{each.number} {each.name}" for each in exercises if each.name)
        raise ValueError(f"No coding exercise is {' or '.join(sorted(unknown))}. They are {known}.")
    words = words or {each.name for each in exercises if each.name}
    return ",".join(each.number for each in exercises if words & {each.number, each.name})


def _fill_in(page: Page, source: Path, scratch: Path, options: argparse.Namespace) -> None:
    page.fill("#seconds", str(options.seconds))
    if source.is_dir():
        (nothing := scratch / "nothing").touch()
        files = {"./.": nothing} | dict(_walk(source, nothing))  # so that one file is no zip
        page.set_input_files("#zip", list(files.values()))
        page.eval_on_selector("#zip", _NAME_FILES, list(files))
    else:
        page.set_input_files("#zip", source)
    if options.gradebook:
        page.set_input_files("#export", options.gradebook)
        page.wait_for_selector("#options:visible, [role=alert]:not(:empty)")
        if fault := page.text_content("[role=alert]"):
            raise ValueError(fault)
        choose = "(select, name) => select.replaceChildren(new Option(name, name))"
        page.eval_on_selector("#column", choose, options.column)
        page.fill("#points", str(options.points or ""))
        page.set_checked("#replace", options.replace)


def _walk(source: Path, nothing: Path) -> Iterator[tuple[str, Path]]:
    """A folder's files. A link that leads out of a student's folder stands for an empty file."""
    for top in source.iterdir():  # one by one, since a student's folder may itself be a link
        for path in [top, *(top.rglob("*") if top.is_dir() else ())]:
            name, real = f"./{path.relative_to(source).as_posix()}", Path(os.path.realpath(path))
            home = top.resolve() if top.is_dir() else source.resolve()
            is_own = real.is_relative_to(home) and real.is_file() and os.access(real, os.R_OK)
            if path == top or not real.is_dir():
                yield (f"{name}/" if real.is_dir() else name), real if is_own else nothing


def _save(page: Page, paths: dict[str, Path]) -> None:
    names, problems = (page.locator(f"#open {part}") for part in ("button > :first-child", "small"))
    for name, problem in zip(names.all_inner_texts(), problems.all_inner_texts(), strict=True):
        _say(f"For a person: {name}. {problem}")
    for line in [*page.locator("#notes li").all_inner_texts(), page.inner_text("#summary")]:
        _say(line)
    for name, path in paths.items():
        if (button := page.get_by_role("button", name=f"Download {name}", exact=True)).count():
            with page.expect_download() as download:
                button.click()
            download.value.save_as(path)
            _say(f"Wrote {path}.")
        elif name == "marks-investigation.csv":
            path.unlink(missing_ok=True)  # or an earlier class's would pass for this one's


def _say(text: str, file: TextIO = sys.stdout) -> None:
    """Print students' text, with nothing that a terminal would obey."""
    print("".join(c if c.isprintable() else ascii(c)[1:-1] for c in text), file=file, flush=True)


if __name__ == "__main__":
    main()
