"""What goes into a gradebook, and what stays as it was."""

import pytest

from extensions.contents import Exercise
from extensions.marking.gradebook import Export, Gradebook
from extensions.marking.marks import Marks, Verdict
from extensions.marking.students import Student

CANVAS = (
    "\ufeffStudent,ID,SIS User ID,Section,Essay (813),Lab (812),Current Score\n"
    ",,,,,Manual Posting,\n"
    "    Points Possible,,,,10.00,2.00,(read only)\n"
    '"Ames, Ann",1,0017,A,8.50,,85\n'
    '"Berg, Bo",2,1e5,A,EX,0.50,\n'
    '"Cole, Cy",3,,A,,EX,\n'
    '"Dean, Di",4,,A,,N/A,\n'
)
MOODLE = (
    "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,Feedback comments\r\n"
    "Participant 1,Ann Ames,Submitted for grading - 2 hours late,,2.00,Yes,\r\n"
    "Participant 2,Bo Berg,Draft (not submitted),,2.00,Yes,See me\r\n"
    "Participant 3,Cy Cole,Submitted for grading,,2.00,No,\r\n"
    "Participant 4,Di Dean,Submitted for grading,,2.00,Yes,\r\n"
)
ITALIAN = (
    "ID utente;Nome;Valutazione;Voto massimo\r\n"
    "Partecipante1;Zo\udceb Ames;;5,00\r\n"
    "Partecipante10;Ann Ames;1,00;5,00\r\n"
)


def student(id, *states):
    verdicts = {Exercise(f"1.{k}", "", "f"): Verdict(s, "<é>") for k, s in enumerate(states)}
    return Marks(Student(["Ames", "Berg", "Cole", "Dean"][id - 1], str(id), files=["a"]), verdicts)


def gradebook(text, column, points=None, replace=False):
    export = Export("export.csv", text.encode(errors="surrogateescape"))
    return Gradebook(export, column, 2, points, replace)


def fill(book, *marked):
    data, entered, notes = book.fill(list(marked))
    return data.decode(errors="surrogateescape"), entered, notes


@pytest.mark.parametrize(("replace", "second"), [(False, "0.50"), (True, "1")])
def test_canvas_gets_only_our_column_and_keeps_what_is_there(replace, second):
    marked = [student(id, "passed", "failed") for id in (1, 2, 3, 4)]
    text, entered, notes = fill(gradebook(CANVAS, "Lab", replace=replace), *marked)
    assert text == (
        "\ufeffStudent,ID,SIS User ID,Section,Lab (812)\n,,,,Manual Posting\n"
        f'    Points Possible,,,,2.00\n"Ames, Ann",1,0017,A,1\n"Berg, Bo",2,1e5,A,{second}\n'
        '"Cole, Cy",3,,A,EX\n"Dean, Di",4,,A,N/A\n'
    )
    first = "Replaced 0.50 with 1: Berg (2)." if replace else "Kept 0.50: Berg (2)."
    assert (entered, notes) == (1 + replace, [first, "Kept EX: Cole (3).", "Kept N/A: Dean (4)."])


def test_a_mark_that_needs_a_person_changes_no_cell():
    marked = [student(id, "passed", "unsure") for id in (1, 2)]
    book = gradebook(CANVAS, "Lab", replace=True)
    assert fill(book, *marked)[:2] == fill(book)[:2]


def test_only_what_moodle_will_take_counts_as_entered():
    marked = [*(student(id, "passed", "passed") for id in (1, 2, 3)), student(4, "blank", "failed")]
    book = gradebook(MOODLE, "Grade")
    text, entered, notes = fill(book, *marked)
    rows = text.split("\r\n")
    assert ",2,2.00,Yes,Total: 2 of 2.<br>Exercise 1.0 (f): 1. &lt;&#233;&gt;<br>" in rows[1]
    assert rows[2].endswith(",2,2.00,Yes,See me") and rows[3] in MOODLE and ",0.00," in rows[4]
    assert entered == 2 and "locked" in notes[0] and "0 by hand" in notes[1]
    for marks in marked:
        marks.status = book.status(marks.student)
    assert [(m.is_late, len(m.problems())) for m in marked[:3]] == [(1, 0), (0, 1), (0, 0)]


def test_a_worksheet_in_another_language_changes_in_one_cell():
    book = gradebook(ITALIAN, "Valutazione", points=5)
    text, _, notes = fill(book, student(1, "passed", "blank"))
    assert text == ITALIAN.replace("Ames;;", "Ames;2,5;")
    assert notes[0] == "In the gradebook, but handed in nothing: Partecipante10 Ann Ames."


@pytest.mark.parametrize(("text", "column"), [(CANVAS, "Lab"), (MOODLE, "Grade")])
def test_a_stranger_with_the_same_id_gets_no_grade(text, column):
    book, marks = gradebook(text, column), student(1, "passed", "passed")
    assert book.stranger(marks.student) == ""
    marks.student.name = "The Perceptrons"
    marks.conflict = book.stranger(marks.student)
    assert "Ames" in marks.problems()[0]
    assert fill(book, marks)[:2] == fill(book)[:2]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (CANVAS, ["Quiz"], r"no columns called 'Quiz'.*'Lab \(812\)'"),
        (CANVAS.replace("Essay", "Lab"), ["Lab"], "2 columns called 'Lab'"),
        (CANVAS, ["ID"], "identifies the students"),
        (CANVAS, ["Current Score"], "read-only"),
        (CANVAS, ["Essay"], "out of 10, but the exercises number 2.*--points"),
        (CANVAS.replace("10.00", '"1,000.00"'), ["Essay"], "out of 1000"),
        (ITALIAN, ["Valutazione"], "out of 5, but"),
        (MOODLE, ["Grade", 3], "would not take 3"),
        (MOODLE, ["Grade", -1], "positive"),
        (MOODLE.replace("Maximum Grade", "Scale"), ["Grade"], "scale"),
        (MOODLE.replace("Status", "Group"), ["Grade"], "Group work is not supported"),
        ("First name,ID number,Grade\nStudent,117,\n", ["Grade"], "neither"),
        ("PK\3\4\0", ["Grade"], "not a CSV file"),
        ("", ["Grade"], "no columns"),
    ],
)
def test_a_wrong_export_or_column_is_refused(text, options, message):
    with pytest.raises(ValueError, match=message):
        gradebook(text, *options)
