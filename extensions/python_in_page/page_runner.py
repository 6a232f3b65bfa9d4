"""Run a reader's code. This file runs in the browser, beside NumPy and xorcore."""

import base64
import contextlib
import json
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import xorcore as xc
from extensions.python_in_page import judging
from extensions.python_in_page.lesson import Lesson
from extensions.python_in_page.statements import Cell

_FOLDERS = (Path.cwd(), Path("/tmp"))  # where a cell can be expected to write
_MOST_FILES, _MOST_FILE_BYTES = 20, 20_000_000  # from one run
_LESSON = Lesson()


def answer(request: str, post: Callable[[str], None]) -> str:
    """Run the `code` of `request` alone and check its `exercise`, or run the last of its `cells`.

    All is JSON. `post` gets each `output` and the like as it comes. The reply has a `state`, a
    `message`, and the `files` that the code wrote, in base64.
    """
    job, before, names = json.loads(request), _list_files(), judging.fresh_names()

    def send(event: dict[str, Any]) -> None:
        post(json.dumps(event))

    _follow_progress(send)
    if "cells" in job:
        state, message, _ = _LESSON.run([Cell(**cell) for cell in job["cells"]], send)
    else:
        state, message, _ = judging.run(job["code"], job["exercise"], names, send)
    names.clear()  # which closes, and so completes, any file that was left open

    written = {path: mark for path, mark in _list_files().items() if mark != before.get(path)}
    if len(written) > _MOST_FILES or sum(size for size, _ in written.values()) > _MOST_FILE_BYTES:
        most = f"{_MOST_FILES} files and {_MOST_FILE_BYTES // 10**6} MB"
        message, written = f"{message} No file is offered: a run may write at most {most}.", {}
    home, state = f"{_FOLDERS[0]}/", "failed" if state == "blank" else state
    files = {str(p).removeprefix(home): base64.b64encode(p.read_bytes()).decode() for p in written}
    return json.dumps({"state": state, "message": message, "files": files})


def _list_files() -> dict[Path, tuple[int, int]]:
    paths = sorted(path for folder in _FOLDERS for path in folder.rglob("*") if path.is_file())
    return {path: (path.stat().st_size, path.stat().st_mtime_ns) for path in paths}


def _follow_progress(send: judging.Send) -> None:
    """Put sentences in the place of xorcore's progress bars, which need tqdm."""
    begun: Counter[str] = Counter()
    done: list[float] = []  # the share of each piece of work in hand: a sweep, and a fit inside it
    told = time.monotonic()

    @contextlib.contextmanager
    def progress(label: str, total: int) -> Iterator[Callable[[int], None]]:
        def advance(more: int) -> None:
            nonlocal told
            done[-1] += more / total
            if len(done) == 1 and time.monotonic() - told >= 1:  # second
                told = time.monotonic()
                send({"progress": f"{label} {begun[label]} is {done[0]:.0%} done"})

        begun[label] += 0 if done else 1
        done.append(0)
        try:
            yield advance
        finally:
            done.pop()

    vars(xc.training)["progress"] = vars(xc.sweeps)["progress"] = progress
