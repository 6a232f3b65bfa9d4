"""The tables that a lecturer opens in a spreadsheet."""

import csv
import re
from collections.abc import Iterator
from pathlib import Path

from extensions.contents import Exercise
from tools.mark.checking import LONGEST_MESSAGE
from tools.mark.investigation import Finding
from tools.mark.marking import Marks
from tools.mark.reproduction import COUNTS

Row = list[str | int]

_LONGEST_CELL = 32_000  # Excel holds little more
# A spreadsheet would take these for a formula, a number, a truth value or a date.
_NOT_TEXT = re.compile(
    r"(?i)[\W\d]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-/ ]?\d"
)


def marks_table(marked: list[Marks], exercises: list[Exercise]) -> Iterator[Row]:
    names = [exercise.name for exercise in exercises]
    messages = [f"{name} message" for name in names]
    yield ["student", *names, "total", *messages, "problems", "id", "late", "feedback"]
    for marks in marked:
        student, verdicts = marks.student, marks.verdicts.values()
        yield [
            _text(student.name),
            *(int(verdict.passed) for verdict in verdicts),
            marks.total,
            *(_text(verdict.message) for verdict in verdicts),
            _text(" ".join(marks.problems), _LONGEST_CELL),
            student.id,  # letters and digits alone, so it needs no apostrophe
            "yes" if student.late else "",
            "\n".join(_text(line, 1000) for line in _feedback(marks, exercises))[:_LONGEST_CELL],
        ]


def _feedback(marks: Marks, exercises: list[Exercise]) -> Iterator[str]:
    yield f"Total: {marks.total} of {len(exercises)}."
    for exercise in exercises:
        verdict, file = marks.verdicts[exercise.name], marks.files.get(exercise.name)
        mark = f"{verdict.passed:d}, from {file}" if file else "0"
        yield f"Exercise {exercise.number} ({exercise.name}): {mark}. {verdict.message}"
    yield from (f"Note: {problem}" for problem in marks.problems)


def investigation_table(marked: list[Marks]) -> Iterator[Row]:
    about = ["student", "id", "file", "data seed", "same seed as", "data", "what differs"]
    yield [*about, "seeds", "winner", *COUNTS, "test openings", "reproduced", "reason"]
    for marks in marked:
        for found in marks.findings or [Finding("", reason="No record was handed in.")]:
            twins = (
                f"{other.student.name} {other.student.id}".strip()
                for other in marked
                if other is not marks and any(_same_seed(found, f) for f in other.findings)
            )
            cells: Row = [found.file, found.data_seed, ", ".join(twins), found.data]
            cells += [found.differences, found.seeds, found.winner, *found.counts, found.openings]
            cells += [found.reproduced, found.reason]
            safe = (_text(cell, _LONGEST_CELL) if isinstance(cell, str) else cell for cell in cells)
            yield [_text(marks.student.name), marks.student.id, *safe]


def _same_seed(one: Finding, other: Finding) -> bool:
    """By the data too, in case the seed was edited in a copied record."""
    pairs = (one.data_seed, other.data_seed), (one.digest, other.digest)
    return any(ours == theirs != "" for ours, theirs in pairs)


def write_table(table: Iterator[Row], path: Path) -> None:
    rows = list(table)
    # Without the byte-order mark, Excel garbles accents.
    with path.open("w", -1, "utf-8-sig", "backslashreplace", newline="") as file:
        csv.writer(file).writerows(rows)


def _text(text: str, longest: int = LONGEST_MESSAGE) -> str:
    text = " ".join(text.split())[:longest]
    return f"'{text}" if _NOT_TEXT.match(text) else text
