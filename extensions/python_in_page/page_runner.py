"""Run a reader's code. This file runs in the browser, beside NumPy and xorcore."""

import base64
import contextlib
import json
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

import xorcore as xc
from extensions.python_in_page import judging
from extensions.python_in_page.lesson import Lesson
from extensions.python_in_page.statements import Cell

_FOLDERS = (Path.cwd(), Path("/tmp"))  # where a cell can be expected to write
_MOST_FILES, _MOST_FILE_BYTES = 20, 20_000_000  # from one run
_SECONDS_BETWEEN_REPORTS = 1
_LESSON = Lesson()


def answer(request: str, send: Callable[[str], None] = lambda event: None) -> str:
    """Run the `code` of `request` alone and check its `exercise`, or run the last of its `cells`.

    All is JSON. `send` gets each `output` and the like as it comes. The reply has a `state`, a
    `message`, and the `files` that the code wrote, in base64.
    """
    job = json.loads(request)
    before = _list_files()
    _follow_progress(lambda text: send(json.dumps({"progress": text})))
    if "cells" in job:
        cells = [Cell(**cell) for cell in job["cells"]]
        state, message, _ = _LESSON.run(cells, lambda event: send(json.dumps(event)))
    else:
        names = judging.fresh_names()
        state, message, _ = judging.run(
            job["code"], job["exercise"], names, lambda text: send(json.dumps({"output": text}))
        )
        names.clear()  # which closes, and so completes, any file that was left open
    if state == "blank":
        state = "failed"

    written = {path: mark for path, mark in _list_files().items() if mark != before.get(path)}
    if len(written) > _MOST_FILES or sum(size for size, _ in written.values()) > _MOST_FILE_BYTES:
        most = f"{_MOST_FILES} files and {_MOST_FILE_BYTES // 10**6} MB"
        message, written = f"{message} No file is offered: a run may write at most {most}.", {}
    files = {
        str(path).removeprefix(f"{_FOLDERS[0]}/"): base64.b64encode(path.read_bytes()).decode()
        for path in written
    }
    return json.dumps({"state": state, "message": message, "files": files})


def _list_files() -> dict[Path, tuple[int, int]]:
    paths = sorted(path for folder in _FOLDERS for path in folder.rglob("*") if path.is_file())
    return {path: (path.stat().st_size, path.stat().st_mtime_ns) for path in paths}


def _follow_progress(tell: Callable[[str], None]) -> None:
    """Put sentences in the place of xorcore's progress bars, which need tqdm."""
    begun: Counter[str] = Counter()
    is_following = False
    due = time.monotonic() + _SECONDS_BETWEEN_REPORTS

    @contextlib.contextmanager
    def progress(label: str, total: int) -> Iterator[Callable[[int], None]]:
        nonlocal is_following
        done = 0

        def advance(more: int) -> None:
            nonlocal done, due
            done += more
            if time.monotonic() >= due:
                due = time.monotonic() + _SECONDS_BETWEEN_REPORTS
                tell(f"{label} {begun[label]} is {done / total:.0%} done")

        if is_following:  # a fit inside a sweep
            yield lambda more: None
            return
        begun[label] += 1
        is_following = True
        try:
            yield advance
        finally:
            is_following = False

    for module in (xc.training, xc.sweeps):
        vars(module)["progress"] = progress
