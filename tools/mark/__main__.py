"""Mark a class's coding exercises, check its investigations, and fill in its gradebook.

This runs the students' code with your rights. It is no sandbox.
"""

import argparse
import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from tempfile import TemporaryDirectory

from extensions import contents
from tools.mark import isolation, sheets
from tools.mark.gradebook import Gradebook
from tools.mark.marking import Marks, mark_student
from tools.mark.students import Student, find_students


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.mark", description=__doc__)
    add = parser.add_argument
    add("submissions", help="the zip from Canvas or Moodle, or a folder")
    add("marks", type=_path, help="the CSV file to write")
    add("--seconds", type=float, default=20, help="the limit for each answer")
    add("--exercises", default="", help="those that were set, as in 2.1,stable_loss")
    add("--gradebook", type=_path, help="the course system's export, to copy and fill in")
    add("--column", help="the heading of the column that gets the totals")
    options = parser.parse_args()
    if not options.submissions or not 0 < options.seconds < 1e6:
        parser.error("Give a zip or folder, as in make mark SUBMISSIONS=x, and a positive limit.")
    if (options.gradebook is None) != (options.column is None):
        parser.error("--gradebook and --column go together.")
    isolation.prepare([mark_student.__module__])
    try:
        _run(options)
    except (OSError, ValueError) as error:
        sys.exit(str(error))


def _run(options: argparse.Namespace) -> None:
    source, exercises = _path(options.submissions), _choose(options.exercises)
    gradebook = options.gradebook and Gradebook(options.gradebook, options.column)
    filled, records = (
        options.marks.with_name(f"{options.marks.stem}-{name}.csv")
        for name in ("gradebook", "investigation")
    )
    for path in (options.marks, filled, records):
        _check_output(path, [source, options.gradebook])
    with TemporaryDirectory() as scratch:
        students, strays = find_students(source, Path(scratch))
        options.marks.parent.mkdir(parents=True, exist_ok=True)
        marked = _mark(students, [exercise.name for exercise in exercises], options.seconds)

    for file in strays:
        _say(f"Skipped {file.name!r}: {file.fault or 'it belongs to no student'}.")
    sheets.write_table(sheets.marks_table(marked, exercises), options.marks)
    troubled = sum(bool(marks.problems) for marks in marked)
    _say(f"The marks are in {options.marks}. Rows with problems: {troubled} of {len(marked)}.")
    if records.exists() or any(marks.findings for marks in marked):
        sheets.write_table(sheets.investigation_table(marked), records)
        _say(f"The investigations are in {records}.")
    if gradebook:
        count, notes = gradebook.fill(marked)
        for note in notes:
            _say(note)
        gradebook.write(filled)
        if not count:
            raise ValueError(f"No student's id is in {options.gradebook}, so nothing was entered.")
        _say(
            f"The gradebook is in {filled}. Totals entered: {count}, each out of {len(exercises)}."
        )


def _path(text: str) -> Path:
    return Path(text).expanduser()


def _check_output(path: Path, inputs: list[Path | None]) -> None:
    """Before the marking, so that none of it is wasted."""
    if path.exists():
        if any(other and path.samefile(other) for other in inputs):
            raise ValueError(f"{path} would be overwritten. Give the marks another name.")
        path.open("a").close()  # which fails while Excel has it open


def _choose(wanted: str) -> list[contents.Exercise]:
    books = (json.loads(path.read_bytes()) for path in contents.notebooks())
    exercises = [exercise for book in books for exercise in contents.coding_exercises(book)]
    words = set(wanted.replace(",", " ").split())
    if unknown := words.difference(*((each.number, each.name) for each in exercises)):
        known = ", ".join(f"{each.number} {each.name}" for each in exercises)
        raise ValueError(f"No coding exercise is {' or '.join(sorted(unknown))}. They are {known}.")
    return [each for each in exercises if not words or words & {each.number, each.name}]


def _mark(students: list[Student], exercises: list[str], seconds: float) -> list[Marks]:
    _say(f"Students to mark: {len(students)}.")
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    pool = ThreadPoolExecutor(cores)
    try:
        jobs = [pool.submit(mark_student, student, exercises, seconds) for student in students]
        for done, job in enumerate(as_completed(jobs), start=1):
            marks = job.result()
            score = f"{marks.total} of {len(exercises)}. {' '.join(marks.problems):.300}"
            _say(f"[{done}/{len(jobs)}] {marks.student.name}: {score}")
    finally:
        pool.shutdown(cancel_futures=True)  # so that Ctrl+C need not wait for the whole class
    return [job.result() for job in jobs]


def _say(text: str) -> None:
    """Print a line that holds students' text, with nothing that a terminal would obey."""
    line = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text.strip())
    encoding = sys.stdout.encoding
    print(line.encode(encoding, "backslashreplace").decode(encoding), flush=True)


if __name__ == "__main__":
    main()
