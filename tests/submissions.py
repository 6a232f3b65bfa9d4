"""Made-up work, and downloads as Canvas and Moodle name them."""

import contextlib
import csv
import io
import json
import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from extensions.contents import Exercise, all_exercises, pages, split_check
from extensions.marking import desk, marker
from extensions.marking.files import File
from extensions.marking.marks import Marks, Verdict
from extensions.marking.students import Student
from sources import BLANKS, CODE_BLOCK, NOTEBOOKS, tagged
from sources import SOLUTIONS as PRINTED
from worked import ROOT

SECTIONS = {path.name: NOTEBOOKS[path.stem] for path in pages() if path.suffix == ".ipynb"}
# As a reader's cell holds it: the blank, with any helpers that it gives, and then the solution.
SOLUTIONS = {
    name: "\n".join([BLANKS[name], *(code for _, code in CODE_BLOCK.findall(solution))])
    for name, solution in PRINTED.items()
}
NUMBERS = {each.name: each.number for each in all_exercises() if each.name}
HEAD = "def stable_loss(y, z):\n    "
RIGHT = HEAD + "return np.mean(np.maximum(z, 0) - y * z + np.log1p(np.exp(-abs(z))))\n"
WRONG = HEAD + "return 1.0\n"
CHECK = 'check("stable_loss", stable_loss)\n'

LAYOUTS = {
    "canvas": lambda name, id, file: f"{name.lower().replace(' ', '')}_{id}_9{id}01_{file}",
    "moodle folders": lambda name, id, file: f"{name}_{id}_assignsubmission_file_/{file}",
    "moodle flat": lambda name, id, file: f"{name}_{id}_assignsubmission_file_{file}",
}


def notebook(*sources, shown=""):
    stored = [{"output_type": "stream", "name": "stdout", "text": shown}]
    cells = [
        {"cell_type": "code", "source": s.splitlines(True), "outputs": stored} for s in sources
    ]
    return json.dumps({"cells": cells})


def answers(passed=True, files=None, **codes):
    saved = {name: {"code": code, "passed": passed} for name, code in codes.items()}
    return json.dumps({"format": 1, "answers": saved} | ({"files": files} if files else {}))


def filled_in(section, codes):
    """One of the book's notebooks, with its outputs, and these answers in its blanks."""
    section = json.loads(json.dumps(section))
    for cell in section["cells"]:
        if "exercise" in cell["metadata"].get("tags", []):
            name, blank = split_check(cell["source"])
            cell["source"] = codes.get(name, blank) + cell["source"].removeprefix(blank)
    return json.dumps(section)


def investigate(seed, *edits):
    """Run the investigation's own cell, as edited. Return its record's text and what it prints."""
    (cell,) = tagged(NOTEBOOKS["investigation"].cells, "scratch")
    code, printed = cell.source, io.StringIO()
    settings = [("my_seed = 0", f"my_seed = {seed}"), ("finished = False", "finished = True")]
    for old, new in [*settings, *edits]:
        assert old in code
        code = new.join(code.rsplit(old, 1))  # the last, which is the second candidate's
    with TemporaryDirectory() as folder, contextlib.chdir(folder):
        with contextlib.redirect_stdout(printed):
            exec(code, {})
        return Path("record.json").read_text(encoding="utf-8"), printed.getvalue()


def write_folder(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def as_files(files):
    encoded = {name: c.encode() if isinstance(c, str) else c for name, c in files.items()}
    return [
        File(tuple(name.split("/")), partial(io.BytesIO, c), len(c)) for name, c in encoded.items()
    ]


def mark_here(files, exercises=("stable_loss",), **replies):
    """Mark a test's own files in this process. `replies` take the place of the desk's, by step."""
    blanks = {Exercise(NUMBERS[name], "Title", name): Verdict() for name in exercises}
    marks, given = Marks(Student("Ann", "7", files=as_files(files)), blanks, is_done=True), []
    steps = marker.mark(marks, marker.hand_over(marks, given.append), 20, records=True)
    with (
        TemporaryDirectory() as folder,
        contextlib.chdir(folder),
        contextlib.suppress(StopIteration),
    ):
        write_folder(Path(folder, ".given"), {str(k): data for k, data in enumerate(given)})
        desk._lay_out.cache_clear()
        with (
            patch.multiple(desk, _HOME=Path.cwd(), _GIVEN=Path(folder, ".given")),
            patch.multiple(sys, path=["", *sys.path], meta_path=[*sys.meta_path], stdin=None),
            patch.dict(sys.modules, {n: m for n, m in sys.modules.items() if "extensions" in n}),
        ):
            reply = None
            while request := steps.send(reply):
                del request["seconds"]
                reply = replies.get(request["do"]) or json.loads(desk.answer(json.dumps(request)))
    return marks


def mark(*arguments, **options):
    command = [sys.executable, "-m", "tools.mark", *arguments]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, **options)


def read_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
