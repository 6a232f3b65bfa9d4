"""Fetch the pinned Pyodide, NumPy and editor, and keep them between builds."""

import hashlib
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

_ROOT = Path(__file__).parents[2]
KEPT = _ROOT / ".runtime"
_PINS = [*sorted(_ROOT.glob("package*.json")), Path(__file__).with_name("requirements.txt")]
_NUMPY_BUILD = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "314")


class Unavailable(Exception):
    """The runtime cannot be had. The reason is one line, to follow "because"."""


def fetch() -> Path:
    """A folder that holds node_modules and NumPy's wheel. Both clients check the hashes."""
    npm = program("npm")

    def download(folder: Path) -> None:
        for path in _PINS:
            shutil.copy(path, folder)
        only_the_site = ["--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund"]
        run("npm could not fetch Pyodide", [npm, "ci", *only_the_site], cwd=folder)
        pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
        wanted = *_NUMPY_BUILD, "-r", "requirements.txt"
        run("pip could not fetch NumPy", [*pip, *wanted], cwd=folder)

    return kept(KEPT, b"".join(path.read_bytes() for path in _PINS), download)


def kept(parent: Path, inputs: bytes, make: Callable[[Path], None]) -> Path:
    """A folder that `make` has filled, now or the last time, if `inputs` were the same then."""
    folder = parent / hashlib.sha256(inputs).hexdigest()[:16]
    if not folder.is_dir():
        parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=parent) as temporary:
            # Renamed only when whole, so that broken work is never used.
            (fresh := Path(temporary, "fresh")).mkdir()
            make(fresh)
            if not folder.is_dir():  # a build beside this one may have finished first
                fresh.rename(folder)
        for older in set(parent.glob("[0-9a-f]" * 16)) - {folder}:
            shutil.rmtree(older, ignore_errors=True)
    return folder


def program(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise Unavailable(f"{name} is not installed (it comes with Node.js)")


def run(failure: str, command: list[Any], cwd: Path | str) -> None:
    """If `command` fails, the reason is `failure` and its first error."""
    result = subprocess.run(command, capture_output=True, text=True, errors="replace", cwd=cwd)
    if result.returncode:
        lines = result.stderr.splitlines()  # among which may be minified code
        errors = (line for line in lines if "error" in line.lower() and len(line) < 300)
        raise Unavailable(f"{failure} ({next(errors, f'exit status {result.returncode}')})")
