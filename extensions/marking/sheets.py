"""The tables that a lecturer opens in a spreadsheet."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from extensions.marking.marks import Marks

LAST_RUN = "The count of test openings covers only the last run of the cell."
FINDING = ["file", "data seed", "same seed as", "data", "what differs", "seeds", "winner"]
FINDING += ["tp", "fp", "fn", "tn", "test openings", "reproduced", "reason"]
_LONGEST_CELL = 32_000  # Excel holds little more
# A spreadsheet would take these for a formula, a number, a truth value or a date.
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_NOT_TEXT = re.compile(rf"(?i)[\W\d]|(true|false)$|({_MONTHS})[a-z]*[-/ ]?\d")


def marks_table(marked: list[Marks]) -> Iterator[list[object]]:
    names = [exercise.name for exercise in marked[0].verdicts]
    messages = [f"{name} message" for name in names]
    yield ["student", *names, "total", *messages, "problems", "id", "late", "feedback"]
    for marks in sorted(marked, key=Marks.urgency):
        verdicts, feedback = marks.verdicts.values(), "\n".join(marks.feedback())[:_LONGEST_CELL]
        row = [_text(marks.student.name), *(verdict.mark for verdict in verdicts), marks.total]
        row += [*(_text(verdict.remark) for verdict in verdicts), _text(" ".join(marks.problems()))]
        # An id has letters and digits alone, so it needs no apostrophe.
        yield [*row, marks.student.id, "yes" if marks.is_late else "", feedback]


def investigation_table(marked: list[Marks]) -> Iterator[list[object]]:
    yield ["student", "id", *FINDING, "note"]
    marks_of = "data seed", "digest"  # the data too, in case a copied record's seed was edited
    owners = defaultdict(set)
    for k, marks in enumerate(marked):
        for found in marks.findings:
            for key in found.keys() & marks_of:
                owners[key, found[key]].add(k)
    for k, marks in enumerate(marked):
        absent = "No record was handed in." if marks.is_done else "Marking was stopped before it."
        for found in marks.findings or [{"reproduced": "could not be checked", "reason": absent}]:
            twins = {other for key in marks_of for other in owners[key, found.get(key)]} - {k}
            students = (marked[other].student for other in sorted(twins))
            same = ", ".join(f"{student.name} {student.id}".strip() for student in students)
            cells = {key: _text(v) if isinstance(v, str) else v for key, v in found.items()}
            cells |= {"same seed as": _text(same), "data seed": found.get("data seed")}
            note = LAST_RUN if "test openings" in found else ""
            yield [_text(marks.student.name), marks.student.id, *map(cells.get, FINDING), note]


TABLES = {"marks.csv": marks_table, "marks-investigation.csv": investigation_table}


def as_csv(table: Iterable[list[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(table)
    # Without the byte-order mark, Excel garbles accents.
    return text.getvalue().encode("utf-8-sig", "backslashreplace")


def _text(text: str) -> str:
    text = " ".join(text.split())[:_LONGEST_CELL]
    return f"'{text}" if _NOT_TEXT.match(text) else text
