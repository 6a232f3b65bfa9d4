"""The lecturer's Python, which holds the class and its marks. No student's code ever runs in it."""

import json
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import IO, Any

from extensions.marking import marker, sheets, view
from extensions.marking.files import File
from extensions.marking.gradebook import Export, Gradebook
from extensions.marking.marks import Exercise, Marks, Verdict
from extensions.marking.students import Student, find_students

Reply = dict[str, Any]


class Office:
    """Each method answers a request of the page's. A ValueError is a refusal, in plain words."""

    def __init__(self) -> None:
        self.give: Callable[[bytes], None] = lambda data: None
        self._marked: list[Marks] = []
        self._gradebook: Gradebook | None = None
        self._running: dict[int, marker.Steps] = {}

    def read_export(self, folder: str, name: str) -> Reply:
        self._export = Export(name, Path(folder, "0").read_bytes())
        return {"columns": self._export.choices()}

    def choose_column(self, options: dict[str, Any] | None) -> Reply:
        self._gradebook = Gradebook(self._export, **options) if options else None
        return {}

    def open(
        self,
        folder: str,
        names: list[str],
        exercises: list[list[str]],
        seconds: float,
        records: bool,
    ) -> Reply:
        paths = {name: Path(folder, str(place)) for place, name in enumerate(names)}
        given = [
            File(tuple(name.split("/")), partial(_open, path), path.stat().st_size)
            for name, path in paths.items()
        ]
        students, self._strays = find_students(given)
        self._exercises = [Exercise(*each) for each in exercises]
        self._settings = seconds, records
        self._marked = [self._unmarked(student) for student in students]
        return {}

    def begin(self, place: int) -> Reply:
        marks = self._unmarked(self._marked[place].student)
        names = marker.hand_over(marks, self.give)

        def steps() -> marker.Steps:
            yield from marker.mark(marks, names, *self._settings)
            marks.is_done, self._marked[place] = True, marks

        self._running[place] = steps()
        return {}

    def resume(self, place: int, reply: Any) -> Reply:
        """The next request for the student's Python, or else the student's row."""
        try:
            return {"request": self._running[place].send(reply)}
        except StopIteration:
            del self._running[place]
            self._match([self._marked[place]])
            return {"row": self._row(place)}

    def settle(self, place: int, name: str, mark: int) -> Reply:
        (verdict,) = (v for e, v in self._marked[place].verdicts.items() if e.name == name)
        verdict.settled = mark
        return {}

    def show(self, place: int) -> Reply:
        marks = self._marked[place]
        html = view.render(marks, self._exercises, with_buttons=True)
        return {"html": html, "feedback": "\n".join(marks.feedback())}

    def report(self) -> Reply:
        marked, gradebook = self._marked, self._gradebook
        self._match(marked)
        notes = [
            f"Skipped {f.name!r}: {f.fault or 'it belongs to no student'}." for f in self._strays
        ]
        faults = [
            f"The id of {each.student} is also {each.conflict}'s, so it is refused."
            for each in marked
            if each.conflict
        ]
        files = ["marks.csv", "marks-work.zip"]
        if any(marks.findings for marks in marked):
            files.append("marks-investigation.csv")
        summary = f"Rows with problems: {sum(bool(m.problems()) for m in marked)} of {len(marked)}."
        if gradebook:
            _, entered, remarks = gradebook.fill(marked)
            notes += remarks
            summary += f" Totals entered: {entered}, each out of {gradebook.points:g}."
            files.append("marks-gradebook.csv")
            if not gradebook.has_any(marked):
                faults.append(f"No student's id is in {self._export.name}, so nothing was entered.")
        rows = list(map(self._row, sorted(range(len(marked)), key=lambda k: marked[k].urgency())))
        return {"rows": rows, "summary": summary, "notes": notes, "faults": faults, "files": files}

    def save(self, file: str, style: str) -> Reply:
        if file == "marks-work.zip":
            self.give(view.as_zip(self._marked, self._exercises, style))
        elif file == "marks-gradebook.csv" and self._gradebook:
            self.give(self._gradebook.fill(self._marked)[0])
        else:
            table = {
                "marks.csv": sheets.marks_table,
                "marks-investigation.csv": sheets.investigation_table,
            }
            self.give(sheets.as_csv(table[file](self._marked)))
        return {}

    def _unmarked(self, student: Student) -> Marks:
        reason = "Marking was stopped before this student."
        return Marks(student, {e: Verdict("unsure", reason) for e in self._exercises if e.name})

    def _match(self, marked: list[Marks]) -> None:
        """Note what the rest of the download and the gradebook say of each student's id."""
        owners, book = defaultdict(list), self._gradebook
        for marks in self._marked:
            owners[marks.student.id].append(marks.student)
        for marks in (each for each in marked if each.student.id):
            others = [each.name for each in owners[marks.student.id] if each is not marks.student]
            marks.conflict = others[0] if others else book.stranger(marks.student) if book else ""
            marks.status = book.status(marks.student) if book else ""

    def _row(self, place: int) -> Reply:
        marks = self._marked[place]
        return {
            "place": place,
            "name": str(marks.student),
            "isDone": marks.is_done,
            "marks": [verdict.mark for verdict in marks.verdicts.values()],
            "total": marks.total,
            "problems": " ".join(marks.problems())[:300],
        }


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


_office = Office()


def answer(request: str, send: Callable[[str, bytes], None]) -> str:
    job = json.loads(request)
    _office.give = partial(send, "{}")
    try:
        return json.dumps(getattr(_office, job.pop("do"))(**job))
    except ValueError as error:
        return json.dumps({"refusal": str(error)})
