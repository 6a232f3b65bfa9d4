"""Fill the empty cells of one column of a Canvas export or a Moodle grading worksheet."""

import csv
import html
import io
import re
from collections import defaultdict

from extensions.marking.marks import Marks
from extensions.marking.students import NO_GROUPS, Student, names_agree

_BOM = "\ufeff"
_PARTICIPANT = re.compile(r"\D*(\d+)")  # Moodle's word before the id is in the site's language
_NUMBER = re.compile(r"-?\d+([.,]\d+)?")
# Canvas's columns that say who a student is.
_WHO = re.compile(r"Student|(Last|First)Name|ID|SIS \w+ ID|Integration ID|Root Account|Section")


class Export:
    """An export as it was given. Bytes that are not UTF-8 come back out as they went in."""

    def __init__(self, name: str, data: bytes) -> None:
        text = data.decode(errors="surrogateescape")
        self.name, self._bom = name, _BOM if text.startswith(_BOM) else ""
        self._newline = "\r\n" if text.partition("\n")[0].endswith("\r") else "\n"
        text = text.removeprefix(_BOM)
        self._separator = max(",;\t", key=re.sub(r'"[^"]*"', "", text).partition("\n")[0].count)
        csv.field_size_limit(max(len(text), csv.field_size_limit()))  # for what students typed
        try:
            if "\0" in text:
                raise csv.Error("it is not UTF-8 text")
            lines = io.StringIO(text, newline="")
            rows = list(csv.reader(lines, delimiter=self._separator, strict=True))
        except csv.Error as error:
            raise ValueError(f"{name} is not a CSV file as exported: {error}.") from None
        self.headings, *rows = rows or [[]]
        self.rows = [row + [""] * (len(self.headings) - len(row)) for row in rows if any(row)]
        self.is_canvas = "ID" in self.headings

    def cell(self, row: list[str], heading: str) -> str:
        return row[self.headings.index(heading)].strip() if heading in self.headings else ""

    def choices(self) -> list[str]:
        """The headings that could be an assignment's."""
        if "Grade" in self.headings and not self.is_canvas:
            return ["Grade"]
        others = [heading for heading in self.headings[1:] if not _WHO.fullmatch(heading)]
        return [heading for heading in others if re.search(r" \(\d+\)$", heading)] or others

    def write(self, rows: list[list[str]]) -> bytes:
        text = io.StringIO()
        csv.writer(text, delimiter=self._separator, lineterminator=self._newline).writerows(rows)
        return (self._bom + text.getvalue()).encode(errors="surrogateescape")


class Gradebook:
    """Raises ValueError unless the totals of `count` exercises can go into that column."""

    def __init__(
        self, export: Export, column: str, count: int, points: float | None, replace: bool
    ) -> None:
        self._export, self._replace = export, replace
        self._column, self._places = self._find_column(column), self._find_students()
        stated = self._stated_maximum()
        maximum, self._comma = float(stated.replace(",", ".") or points or count), "," in stated
        out_of = f"{export.headings[self._column]!r} is out of {maximum:g}"
        if not count:
            raise ValueError("No coding exercise is set, so there is nothing to enter.")
        if points is None and maximum != count:
            advice = "Say how many points they are worth together (Points, or --points)."
            raise ValueError(f"The column {out_of}, but the exercises number {count}. {advice}")
        if points is not None and not 0 < points < 1e6:
            raise ValueError(f"Points must be a positive number, not {points:g}.")
        if points and points > maximum and not export.is_canvas:
            raise ValueError(f"The column {out_of}, and Moodle would not take {points:g} points.")
        self.points, self._count = points or count, count

    def rows_of(self, student: Student) -> list[list[str]]:
        return [self._export.rows[place] for place in self._places.get(student.id, [])]

    def status(self, student: Student) -> str:
        """Moodle's words on drafts and lateness."""
        return " ".join(self._export.cell(row, "Status") for row in self.rows_of(student))

    def stranger(self, student: Student) -> str:
        """Who has this student's id here, if it is plainly someone else."""
        export = self._export
        for row in self.rows_of(student):
            name = " ".join(export.cell(row, h) for h in ("Student", "LastName", "FirstName"))
            # Moodle's name comes second, but not in anonymous marking.
            if not (export.is_canvas or self._column == 1 or export.headings[1] == "Status"):
                name = "" if names_agree(student.name, row[0].rstrip("0123456789")) else row[1]
            if not names_agree(student.name, name):
                return name.strip()
        return ""

    def fill(self, marked: list[Marks]) -> tuple[bytes, int, list[str]]:
        """The file to import, the number of students with a new grade in it, and what to know."""
        export, rows = self._export, [row.copy() for row in self._export.rows]
        entered, notes, handed_in = 0, [], [marks for marks in marked if marks.student.files]
        for marks in handed_in:
            places = self._places.get(marks.student.id, [])
            outcomes = [self._enter(marks, rows[place]) for place in places]
            is_entered, note = next(iter(outcomes), (False, "Marked, but not in the gradebook"))
            entered += is_entered
            notes += [f"{note}: {marks.student}."] if note else []
        ids = {marks.student.id for marks in handed_in}
        absent = (" ".join(rows[k[0]][:2]) for id, k in self._places.items() if id not in ids)
        notes += (f"In the gradebook, but handed in nothing: {who}." for who in absent)
        if not self._stated_maximum():
            notes.append(f"{export.name} does not say what the column is out of.")
        rows.insert(0, export.headings)
        if export.is_canvas:  # it would take other assignments' old grades for changes
            own = [k for k, h in enumerate(rows[0]) if _WHO.fullmatch(h) or k == self._column]
            rows = [[row[k] for k in own] for row in rows]
        elif "Grade can be changed" not in export.headings:
            notes.append(f"{export.name} does not say in English which grades are locked.")
        return export.write(rows), entered, notes

    def _enter(self, marks: Marks, row: list[str]) -> tuple[bool, str]:
        export, old = self._export, row[self._column].strip()
        if marks.conflict:
            return False, "Not entered, since this id has two names"
        if export.cell(row, "Grade can be changed") == "No":
            return False, "Not entered, since Moodle has locked the grade"
        if old and not (self._replace and _NUMBER.fullmatch(old)):
            return False, f"Kept {old}"
        if marks.total is None:
            return False, f"{f'Kept {old}' if old else 'Left empty'}, until a person has looked"
        grade = f"{marks.total * self.points / self._count:.2f}".rstrip("0").removesuffix(".")
        is_skipped = not (marks.total or export.is_canvas)
        grade = "0.00" if is_skipped else grade  # to PHP, "0" is false
        row[self._column] = grade.replace(".", ",") if self._comma else grade
        if "Feedback comments" in export.headings and not export.cell(row, "Feedback comments"):
            text = "<br>".join(map(html.escape, marks.feedback()))
            plain = text.encode("ascii", "xmlcharrefreplace")  # which is right in any encoding
            row[export.headings.index("Feedback comments")] = plain.decode()
        if is_skipped:
            return False, "Enter this 0 by hand, since Moodle's newest import skips one"
        return True, f"Replaced {old} with {row[self._column]}" if old else ""

    def _find_column(self, column: str) -> int:
        name, headings = self._export.name, self._export.headings
        titles = [re.sub(r" \(\d+\)$", "", heading) for heading in headings]  # Canvas adds its id
        names = headings if column in headings else titles
        if not column or names.count(column) != 1:
            fault = f"has {names.count(column) or 'no'} columns called {column!r}"
            fault = fault if column else "needs a column to be chosen"
            raise ValueError(f"{name} {fault}. Its columns are {str(headings)[1:-1]}.")
        if column == headings[0] or _WHO.fullmatch(column):
            raise ValueError(f"The column {column!r} identifies the students.")
        return names.index(column)

    def _find_students(self) -> dict[str, list[int]]:
        """The places of each id's rows. Canvas has a column "ID"; Moodle puts its own first."""
        export, places = self._export, defaultdict(list)
        if export.is_canvas:
            ids = [export.cell(row, "ID") for row in export.rows]
        elif "Group" in export.headings:
            raise ValueError(f"{export.name} has a column 'Group'. {NO_GROUPS}")
        else:
            cells = [row[0].strip() for row in export.rows]
            ids = [found[1] for found in map(_PARTICIPANT.fullmatch, cells) if found]
            if len(ids) < len(cells) or len({cell.rstrip("0123456789") for cell in cells}) != 1:
                fault = "neither Canvas's column 'ID' nor, first, Moodle's 'Identifier'"
                advice = "From Moodle, download the assignment's grading worksheet."
                raise ValueError(f"{export.name} has {fault}. {advice}")
        for place, id in enumerate(ids):
            places[id].append(place)
        return {id: found for id, found in places.items() if id}  # "Points Possible" has none

    def _stated_maximum(self) -> str:
        """Canvas gives it in a row of its own, and Moodle in the column after the grade's."""
        export, column = self._export, self._column
        if export.is_canvas:
            cells = [row[column] for row in export.rows if not export.cell(row, "ID")]
        else:
            row = export.rows[0]
            cells = [export.cell(row, "Maximum Grade") or "".join(row[column + 1 : column + 2])]
        is_scale = "Scale" in export.headings or any("\n" in cell for cell in cells)
        if "(read only)" in cells or (is_scale and not export.is_canvas):
            raise ValueError(f"The column {export.headings[column]!r} is read-only or a scale.")
        ungrouped = (re.sub(r"\D(?=\d{3}[.,])", "", cell.strip()) for cell in cells)  # 1,000.00
        return next(filter(_NUMBER.fullmatch, ungrouped), "")
