"""The lecturer's Python, which holds the class and its marks. No student's code ever runs in it."""

import io
import json
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from extensions.contents import Exercise
from extensions.marking import marker, sheets, view
from extensions.marking.files import File
from extensions.marking.gradebook import Export, Gradebook
from extensions.marking.marks import Marks, Verdict
from extensions.marking.students import Student, find_students

Reply = dict[str, Any]


class Office:
    """Each method answers a request of the page's. A ValueError is a refusal, in plain words."""

    give: Callable[[bytes], None]  # sends a file along with the reply
    _gradebook: Gradebook | None = None

    def read_export(self, folder: str, name: str) -> Reply:
        self._export = Export(name, Path(folder, "0").read_bytes())
        return {"columns": self._export.choices()}

    def choose_column(self, **options: Any) -> None:
        count = len(self._marked[0].verdicts)
        self._gradebook = Gradebook(self._export, count=count, **options) if options else None

    def open(self, folder: str, names: list[str], exercises: list[Any], **settings: Any) -> None:
        paths = {tuple(name.split("/")): Path(folder, str(k)) for k, name in enumerate(names)}
        given = [File(name, partial(io.FileIO, p), p.stat().st_size) for name, p in paths.items()]
        students, self._strays = find_students(given)
        self._exercises, self._settings = [Exercise(*each) for each in exercises], settings
        self._marked = [self._unmarked(student) for student in students]
        self._running: dict[int, marker.Steps] = {}

    def begin(self, place: int) -> Reply:
        marks = self._unmarked(self._marked[place].student)
        names = marker.hand_over(marks, self.give)
        self._running[place] = marker.mark(marks, names, **self._settings)
        return self.resume(place, None)

    def resume(self, place: int, reply: Any) -> Reply:
        """The next request for the student's Python, or else the student's row."""
        try:
            return {"request": self._running[place].send(reply)}
        except StopIteration as end:
            del self._running[place]
            self._marked[place] = end.value
            self._match([end.value])
            return view.row(place, end.value)

    def settle(self, place: int, name: str, mark: int) -> None:
        (verdict,) = (v for e, v in self._marked[place].verdicts.items() if e.name == name)
        verdict.settled = mark

    def show(self, place: int) -> Reply:
        if place < 0:
            return {"html": "Choose a student to see their work. Escape leads back to the list."}
        html = view.render(self._marked[place], self._exercises, with_buttons=True)
        return {"html": html, "feedback": "\n".join(self._marked[place].feedback())}

    def report(self) -> Reply:
        marked, gradebook = self._marked, self._gradebook
        self._match(marked)
        skipped = ((file.name, file.fault or "it belongs to no student") for file in self._strays)
        notes = [f"Skipped {name!r}: {reason}." for name, reason in skipped]
        faults = [each.problems()[0] for each in marked if each.conflict]
        files = ["marks.csv", "marks-work.zip"]
        if any(marks.findings for marks in marked):
            files.append("marks-investigation.csv")
        summary = f"Rows with problems: {sum(bool(m.problems()) for m in marked)} of {len(marked)}."
        if gradebook:
            _, entered, remarks = gradebook.fill(marked)
            notes += remarks
            summary += f" Totals entered: {entered}, each out of {gradebook.points:g}."
            files.append("marks-gradebook.csv")
            if not any(gradebook.rows_of(marks.student) for marks in marked):
                faults.append(f"No student's id is in {self._export.name}, so nothing was entered.")
        waiting = [place for place, marks in enumerate(marked) if not marks.is_done]
        parts = view.overview(marked, summary, files, notes)
        return parts | {"faults": faults, "waiting": waiting, "size": len(marked)}

    def save(self, file: str, style: str) -> None:
        if file == "marks-work.zip":
            self.give(view.as_zip(self._marked, self._exercises, style))
        elif file == "marks-gradebook.csv" and self._gradebook:
            self.give(self._gradebook.fill(self._marked)[0])
        else:
            self.give(sheets.as_csv(sheets.TABLES[file](self._marked)))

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


_office = Office()


def answer(request: str, send: Callable[[str, bytes], None]) -> str:
    job, _office.give = json.loads(request), partial(send, "{}")
    try:
        return json.dumps(getattr(_office, job.pop("do"))(**job) or {})
    except Exception as error:  # one that got out would end this Python, and lose the marks
        return json.dumps({"refusal": str(error) if isinstance(error, ValueError) else repr(error)})
