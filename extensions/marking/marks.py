"""One student's marks: 1, 0 if the answer is wrong or blank, and None if a person must say."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, Literal

from extensions.contents import Exercise
from extensions.marking.students import Student

State = Literal["blank", "failed", "unsure", "passed"]  # in order of merit


@dataclass
class Verdict:
    state: State = "blank"
    message: str = "Not attempted."
    file: str = ""
    code: str = ""
    query: str = ""  # why a person should look at this 0
    settled: int | None = None  # by a person

    @property
    def mark(self) -> int | None:
        found = None if self.state == "unsure" else int(self.state == "passed")
        return found if self.settled is None else self.settled

    @property
    def remark(self) -> str:
        return self.message if self.settled is None else "Marked by the teacher."


@dataclass
class Marks:
    student: Student
    verdicts: dict[Exercise, Verdict]
    is_done: bool = False
    files: dict[str, str] = field(default_factory=dict)  # each with what became of it
    written: dict[str, str] = field(default_factory=dict)
    findings: list[dict[str, Any]] = field(default_factory=list)  # a row for each record
    notes: list[str] = field(default_factory=list)  # for a person, and about no one exercise
    conflict: str = ""  # another name that has this student's id
    status: str = ""  # in Moodle's worksheet

    @property
    def total(self) -> int | None:
        marks = [verdict.mark for verdict in self.verdicts.values()]
        return None if None in marks else marks.count(1)

    @property
    def score(self) -> str:
        return "not settled" if self.total is None else f"{self.total} of {len(self.verdicts)}"

    @property
    def is_late(self) -> bool:
        return self.student.late or "late" in self.status.split()

    def problems(self) -> list[str]:
        """Only what needs a person. A conflict comes first."""
        numbers = defaultdict(list)
        for exercise, verdict in self.verdicts.items():
            reason = verdict.message if verdict.state == "unsure" else verdict.query
            if reason and verdict.settled is None:
                numbers[reason].append(exercise.number)
        refusal = f"The id of {self.student} is also {self.conflict}'s, so it is refused."
        found = [refusal] if self.conflict else []
        for reason, each in numbers.items():
            is_general = len(each) == len(self.verdicts) > 1
            found.append(reason if is_general else f"Exercise {', '.join(each)}: {reason}")
        if self.status.startswith("Draft"):
            found.append("Moodle has this as a draft, which was never submitted.")
        return found + self.notes

    def feedback(self) -> list[str]:
        lines = [f"Total: {self.score}."]
        for (number, _, name), verdict in self.verdicts.items():
            mark = "not marked" if verdict.mark is None else verdict.mark
            source = f", from {verdict.file}" if verdict.file else ""
            lines.append(f"Exercise {number} ({name}): {mark}{source}. {verdict.remark}")
        return [" ".join(line.split()) for line in lines]

    def urgency(self) -> int:
        """For sorting: first those without a total, and then those with any other problem."""
        return 0 if self.total is None else 1 if self.problems() else 2
