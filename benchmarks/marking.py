"""Time `tools.mark` on made-up classes, from the zip to the filled export, and watch its memory.

Run it as `python -m benchmarks.marking [exercises] [records] [memory]`. Memory needs Linux.
"""

import argparse
import csv
import random
import re
import subprocess
import sys
import time
import zipfile
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.append(str(Path(__file__).parents[1] / "tests"))

import submissions as made_up

# Each run's layout, size and target.
RUNS = {
    "exercises": ("canvas", 120, "300 s"),
    "records": ("moodle folders", 120, "600 s"),
    "memory": ("moodle flat", 1200, "no growth beyond the results"),
}


def hand_in(number: int, run: str) -> tuple[dict[str, str], int]:
    """One student's files, and the total that they deserve."""
    rng = random.Random(number)
    codes = {name: f"{code}\n# {number}" for name, code in made_up.SOLUTIONS.items()}
    wrong = {name for name in codes if rng.random() < 0.15}
    codes |= {name: f"def {name}(*inputs):\n    return -1" for name in wrong}
    if number % 41 == 0 and run != "memory":
        wrong.add("stable_loss")
        codes["stable_loss"] = made_up.HEAD + "while True: pass"
    records = {}
    if run == "records":
        edits = ('"relu"', '"tanh"'), ("range(5)", "range(20)")
        records["record.json"], _ = made_up.investigate(number, *edits)
    if number % 2:
        sections = made_up.SECTIONS.items()
        if run == "memory":
            sections = [(name, book) for name, book in sections if name.startswith("06")]
        files = {name: made_up.filled_in(book, codes) for name, book in sections} | records
    else:
        files = {"xor-answers.json": made_up.answers(files=records, **codes)}
    return files, len({"stable_loss"} - wrong if run == "memory" else codes.keys() - wrong)


def write_class(run: str, size: int, folder: Path) -> list[int]:
    """Write class.zip and export.csv, and return the totals."""
    layout, totals = RUNS[run][0], []
    with zipfile.ZipFile(folder / "class.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as zip:
        for number in range(1, size + 1):
            files, total = hand_in(number, run)
            totals.append(total)
            for name, text in files.items():
                zip.writestr(made_up.LAYOUTS[layout](f"Student {number:04}", number, name), text)
    heading, prefix = ("ID", "") if layout == "canvas" else ("Identifier", "Participant ")
    rows = ([f"{prefix}{number}", ""] for number in range(1, size + 1))
    with (folder / "export.csv").open("w", newline="") as file:
        csv.writer(file).writerows([[heading, "Grade"], *rows])
    return totals


def megabytes(pid: int) -> float:
    """The memory of a process and its descendants, without the files that other programs share."""
    with suppress(OSError):
        sizes = Path(f"/proc/{pid}/smaps_rollup").read_text()
        own = sum(map(int, re.findall(r"Pss_(?:Anon|Shmem): +(\d+)", sizes)))
        lists = (path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children"))
        return own / 1000 + sum(megabytes(int(child)) for child in " ".join(lists).split())
    return 0


def measure(run: str, size: int, folder: Path) -> None:
    totals = write_class(run, size, folder)
    command = [sys.executable, "-m", "tools.mark", folder / "class.zip", folder / "marks.csv"]
    command += ["--gradebook", folder / "export.csv", "--column", "Grade"]
    command += ["--exercises", "stable_loss" if run == "memory" else ""]
    began, memory = time.perf_counter(), []
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as marker:
        for line in marker.stdout:
            if line.startswith("[") and run == "memory":  # one more student is done
                memory.append(megabytes(marker.pid))
                if len(memory) % 100 == 0:
                    middle, most = sorted(memory[-100:])[50], max(memory[-100:])
                    print(f"  {len(memory)}: median {middle:.0f} MB, most {most:.0f}", flush=True)
    seconds = time.perf_counter() - began

    if [float(row["Grade"]) for row in made_up.read_rows(folder / "marks-gradebook.csv")] != totals:
        sys.exit(f"{run}: the totals are not as they should be.")
    if run == "records":
        rows = made_up.read_rows(folder / "marks-investigation.csv")
        if {row["reproduced"] for row in rows} != {"yes"}:
            sys.exit(f"{run}: not every record was reproduced.")
    print(f"{run}: {size} students in {seconds:.0f} s; the target is {RUNS[run][2]}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="*", default=["exercises", "records"], help=", ".join(RUNS))
    parser.add_argument("--students", type=int, help="in place of the run's own number")
    options = parser.parse_args()
    for run in options.runs:
        with TemporaryDirectory() as folder:
            measure(run, options.students or RUNS[run][1], Path(folder))


if __name__ == "__main__":
    main()
