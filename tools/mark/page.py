"""Mark an answer that was saved from the page, and ask the page's own Python when in doubt."""

import builtins
import functools
import json
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from extensions.python_in_page import headless, runtime
from tools.mark import isolation
from tools.mark.checking import execute, fresh_names, judge
from tools.mark.work import SavedAnswer
from xorcore.exercises import Verdict

_IN_THE_PAGE = sys.stdlib_module_names | {"numpy", "xorcore"}
_SECONDS_TO_START = 120
_FETCHING = threading.Lock()


class PagePython:
    """The pinned Pyodide under Node, for one student. It starts when it is first asked."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._process: subprocess.Popen[str] | None = None

    def judge(self, exercise: str, code: str) -> Verdict:
        """Raises `runtime.Unavailable` if Python cannot start."""
        if not self._process:
            self._start()
        reply = self._ask(json.dumps({"code": code, "exercise": exercise}) + "\n", self._seconds)
        if not reply:
            return Verdict("failed", "The code ended the page's Python, or ran out of time there.")
        return Verdict("passed" if reply["state"] == "passed" else "failed", reply["message"])

    def close(self) -> None:
        if self._process:
            with suppress(OSError), self._process:
                self._process.kill()
            self._process = None

    def _start(self) -> None:
        with _FETCHING:
            command = _command()
        if isinstance(command, str):
            raise runtime.Unavailable(command)
        pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
        self._process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=nowhere, encoding="utf-8"
        )
        if not self._ask("", _SECONDS_TO_START):
            raise runtime.Unavailable("it did not start under Node")

    def _ask(self, request: str, seconds: float) -> Any:
        process = self._process
        assert process and process.stdin and process.stdout
        limit = threading.Timer(seconds, process.kill)
        limit.start()
        try:
            process.stdin.write(request)
            process.stdin.flush()
            return json.loads(process.stdout.readline())
        except (OSError, ValueError):
            self.close()
            return None
        finally:
            limit.cancel()


@functools.cache
def _command() -> list[str] | str:
    """Or the reason that there is none, so that a download that fails is tried only once."""
    try:
        return headless.command()
    except runtime.Unavailable as reason:
        return str(reason)


def mark_answer(
    answer: SavedAnswer, page: PagePython, folder: Path, seconds: float
) -> tuple[Verdict, list[str]]:
    """The verdict, and any problems. The saved flag only decides whether the page is asked."""
    outcome = isolation.run(_run, answer.exercise, answer.code, folder=folder, seconds=seconds)
    ours: Verdict = outcome.sent[0] if outcome.sent else Verdict("failed", outcome.fault)
    unparsed = "raised SyntaxError" in ours.message  # the page's Python is newer
    if ours.passed == answer.passed and not unparsed:
        return ours, []
    try:
        theirs = page.judge(answer.exercise, answer.code)
    except runtime.Unavailable as reason:
        saved = "passed" if answer.passed else "not passed"
        problem = (
            f"{answer.file} has {answer.exercise} as {saved}, but it gets {ours.passed:d} here. "
            f"The page's Python could not be asked, because {reason}."
        )
        return ours, [problem] if ours.passed != answer.passed else []
    return theirs if unparsed or theirs.passed != ours.passed else ours, []


def _run(send: isolation.Send, exercise: str, code: str) -> None:
    names = fresh_names() | {"__builtins__": vars(builtins) | {"__import__": _import}}
    fault = execute(code, names)
    send(Verdict("failed", fault) if fault else judge(exercise, names.get(exercise)))


def _import(name: str, *arguments: Any, **options: Any) -> Any:
    if name.partition(".")[0] not in _IN_THE_PAGE:
        raise ModuleNotFoundError(f"The page has no {name}")
    return builtins.__import__(name, *arguments, **options)
