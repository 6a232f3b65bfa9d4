"""One student's Python, which has only their files. marker.py says what to do, step by step.

Files are read and records checked before any of the student's code runs. After that, nothing that
this replies can be trusted beyond that student's own verdicts.
"""

import functools
import importlib
import json
import os
import re
import sys
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from extensions.marking.investigation import reproduce, summarise
from extensions.marking.work import read_work
from extensions.python_in_page import judging

_HOME, _GIVEN = Path.cwd(), Path("/attached/work")
_MOST_WORK = 5_000_000  # characters of code and text from one file
_NO_THREADS = re.compile(r"(?:import|from) +(threading|multiprocessing|concurrent|subprocess)\b")
_names: judging.Names = {}
_missing: list[str] = []  # the modules that the answer in hand asked for in vain


def answer(request: str, send: object = None) -> str:
    steps: Any = {step.__name__: step for step in (read, summarise, reproduce, prepare, judge)}
    job = json.loads(request)
    return json.dumps(steps[job.pop("do")](**job))


def read(place: int, name: str, exercises: list[str]) -> dict[str, Any]:
    try:
        found = read_work(name, (_GIVEN / str(place)).read_bytes(), exercises)
    except ValueError as error:
        return {"damage": str(error)}
    return asdict(found) if len(repr(found)) < _MOST_WORK else {}


@functools.cache
def _lay_out(*names: str) -> None:
    """Only once code is to run, or a file called numba.py could take over the check of a record."""
    for place, name in enumerate(names):
        with suppress(OSError, ValueError):  # a name that cannot be had
            (_HOME / name).parent.mkdir(parents=True, exist_ok=True)
            (_HOME / name).symlink_to(_GIVEN / str(place))
    sys.meta_path.append(_Missing)


def prepare(names: list[str], file: str, steps: list[str]) -> dict[str, Any]:
    """Start afresh in the file's folder, and run each statement, passing over those that fail."""
    _lay_out(*names)
    _names.clear()
    _names.update(judging.fresh_names(), display=print)
    for name, module in list(sys.modules.items()):
        # Ours, or another folder's helper, would hide a helper of the same name.
        is_helper = str(getattr(module, "__file__", "")).startswith(f"{_HOME}/")
        if is_helper or name.partition(".")[0] == "extensions":
            del sys.modules[name]
    os.chdir(next(folder for folder in (_HOME / file).parents if os.path.isdir(folder)))
    _missing[:] = _NO_THREADS.findall("\n".join(steps))
    errors, lines = [], 0
    for step in steps:
        importlib.invalidate_caches()  # a step may have written a module
        # Padded, so that an error's line is that of the code which a person is shown.
        outcome = judging.run("\n" * lines + step, "", _names, lambda event: None)
        errors += [outcome] if outcome.error else []
        lines += step.count("\n") + 2
    # A cell that cannot be parsed is wrong anywhere. Any other error may be this Python's.
    doubts = (each.message for each in errors if not isinstance(each.error, SyntaxError))
    return {"error": errors[0].message if errors else "", "doubt": next(doubts, "")}


def judge(exercise: str, code: str) -> dict[str, Any]:
    state, message, _ = judging.run(code, exercise, _names, lambda event: None)
    missing = ", ".join(dict.fromkeys(_missing))
    return {"state": state, "message": message, "missing": missing, "found": exercise in _names}


class _Missing:
    """The last of Python's finders, so it hears of a failed import even if the error is caught."""

    @staticmethod
    def find_spec(name: str, *_: object) -> None:
        frame: Any = sys._getframe(1)
        while "importlib" in frame.f_code.co_filename:
            frame = frame.f_back
        importer = str(frame.f_globals.get("__name__"))
        is_optional = importer.startswith(("xorcore._progress", "xorcore.sweeps", "numpy."))
        if not is_optional and importer.partition(".")[0] not in sys.stdlib_module_names:
            _missing.append(name)
