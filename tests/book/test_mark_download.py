"""From a course system's download to its gradebook."""

import io
import re
import subprocess
import zipfile

import pytest

from archives import zipped
from extensions.contents import coding_exercises
from sources import PAGES
from submissions import (
    LAYOUTS,
    RIGHT,
    SECTIONS,
    SOLUTIONS,
    WRONG,
    answers,
    mark,
    notebook,
    read_rows,
    write_folder,
)
from tools.mark.files import copy_files
from tools.mark.gradebook import Gradebook
from tools.mark.marking import Marks
from tools.mark.students import Student, find_students
from worked import ROOT
from xorcore.exercises import Verdict

NUMBERS = {each.name: each.number for s in SECTIONS.values() for each in coding_exercises(s)}
CANVAS = (
    "\ufeffStudent,ID,SIS User ID,Lab (812),Essay (813)\n"
    ",,,Manual Posting,\n"
    "    Points Possible,,,2.00,10.00\n"
    '"017, Student",17,0017,,8.50\n'
    '"017, Student",18,1e5,0.00,EX\n'
    '"=""=Student 019""",19,,2.00,"a\nb"\n'
)
MOODLE = (
    "ID utente;Nome;Valutazione;Ultima modifica\r\n"
    "Partecipante17;Zo\udceb 18;;-\r\n"
    "Partecipante170;Student 017;1,00;-\r\n"
)


@pytest.fixture
def find(tmp_path):
    """Each student's files, and the strays, in these files as a zip or a folder."""

    def run(files, form="zip"):
        source, scratch = tmp_path / "class", tmp_path / "scratch"
        scratch.mkdir()
        source.write_bytes(zipped(files)) if form == "zip" else write_folder(source, files)
        students, strays = find_students(source, scratch)
        for student in students:
            copy_files(student.files, tmp_path / "work/student")
        found = {(s.name, s.id, s.late): [describe(file) for file in s.files] for s in students}
        return found, [describe(file) for file in strays]

    def describe(file):
        return f"{file.name}: {file.fault}" if file.fault else file.name

    return run


@pytest.mark.parametrize("form", ["zip", "folder"])
@pytest.mark.parametrize("wrapper", ["", "Lab 1/"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_one_row_for_each_student(find, layout, wrapper, form):
    name = LAYOUTS[layout]
    files = {
        name("Student 017", 17, "xor-answers-1.json"): "",
        name("Student 017", 17, "ex_6_1_loss.ipynb"): "",
        name("Student 017", 18, "work.zip"): zipped({"in.zip": zipped({"a/06.ipynb": ""})}),
        "old/xor-answers.json": "",
        "notes.txt": "",
        "__MACOSX/._notes.txt": "",
    }
    students, strays = find({wrapper + name: text for name, text in files.items()}, form)
    student = "student017" if layout == "canvas" else "Student 017"
    assert students == {
        (student, "17", False): ["ex_6_1_loss.ipynb", "xor-answers-1.json"],
        (student, "18", False): ["work.zip/in.zip/a/06.ipynb"],
    }
    assert sorted(strays) == [f"{wrapper}notes.txt", f"{wrapper}old/xor-answers.json"]


def test_canvas_names_of_every_kind(find):
    names = ["zoë_LATE_7_31_a_1_2_b.json", "o_b_8_text.html", "anon_aB3x9_500_a.json"]
    names += ["LATE_anon_12345_501_a.json", "anon_LATE_9_502_a.json", "017_10_503_a.json"]
    assert find(dict.fromkeys(names, ""))[0] == {
        ("zoë", "7", True): ["a_1_2_b.json"],
        ("o_b", "8", False): ["text.html"],
        ("anon_aB3x9", "anon_aB3x9", False): ["a.json"],
        ("anon_12345", "anon_12345", True): ["a.json"],
        ("anon", "9", True): ["a.json"],
        ("017", "10", False): ["a.json"],
    }


def test_moodles_typed_text_is_the_same_students(find):
    names = [". B_5_assignsubmission_file/a.json", ". B_5_assignsubmission_onlinetext_/text.html"]
    assert find(dict.fromkeys(names, "")) == ({(". B", "5", False): ["a.json", "text.html"]}, [])


@pytest.mark.parametrize(("form", "wrapper"), [("folder", ""), ("zip", ""), ("zip", "class/")])
def test_a_class_sorted_by_hand_goes_by_its_folders(find, form, wrapper):
    files = {f"{who}/ex_{k}_1_a.ipynb": "" for who in ("A", "pair_1_2_B") for k in (1, 2)}
    files |= {
        "A/hw_3_4_a.ipynb": "",
        "C.zip": zipped({"a.json": ""}),
        "D/d_LATE_44_5001_a.json": "",
    }
    students, strays = find({wrapper + name: text for name, text in files.items()}, form)
    plain = {(name, "", False) for name in ("A", "pair_1_2_B", "C")}
    assert (set(students), strays) == (plain | {("D", "44", True)}, [])


def test_a_file_that_was_moved_or_unpacked_stays_its_students(find):
    names = ["s_1_900_a.json", "s_1_901_work/b.json", "old/s_1_902_c.json", "extra/d.json"]
    students, strays = find(dict.fromkeys([*names, "t_2_903_a.json"], ""))
    assert list(students) == [("s", "1", False), ("t", "2", False)]
    assert (len(students["s", "1", False]), strays) == (3, ["extra/d.json"])


def test_downloads_may_lie_in_a_folder(find):
    groups = ([1, 2], [3, 4])
    files = {f"{g[0]}.zip": zipped({f"s_{id}_900_a.json": "" for id in g}) for g in groups}
    assert [id for _, id, _ in find(files, "folder")[0]] == ["1", "2", "3", "4"]


def test_no_member_is_written_outside_its_folder(find, tmp_path):
    outside = str(tmp_path / "escaped")
    inner = zipped({"../escaped": "", "..\\..\\escaped": "", outside: "", "a.json": ""})
    files = {"s_1_900_a.zip": inner, "../escaped": "", "t_2_900_../escaped": ""}
    students, strays = find(files)
    assert sum("leads out" in name for name in students["s", "1", False] + strays) == 4
    assert [*tmp_path.rglob("escaped"), *tmp_path.parent.glob("escaped")] == []


def claiming(size):
    """A small zip whose one member says that it is this large."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("a.json", "{}")
        archive.getinfo("a.json").file_size = size
    return buffer.getvalue()


def test_a_students_zip_past_a_limit_costs_only_that_zip(find):
    nested = b"{}"
    for name in ("a.json", "4.zip", "3.zip", "2.zip"):
        nested = zipped({name: nested})
    files = {
        "s_1_900_big.zip": claiming(200_000_001),
        "s_1_901_1.zip": nested,
        "s_1_902_a.json": "",
    }
    assert find(files)[0]["s", "1", False] == [
        "big.zip: it would unpack to more than 200 MB or 10,000 files",
        "1.zip/2.zip/3.zip/4.zip: zips may be nested only 3 deep",
        "a.json",
    ]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"class": claiming(2_000_000_001)}, "more than 2,000 MB"),
        ({"class": "text"}, "not a zip"),
        ({"class/a.json": ""}, "no subfolders"),
        ({"class/a.json": "", "class/b.json": "", "class/stray/c.txt": ""}, "no subfolders"),
    ],
)
def test_what_is_no_download_is_refused(tmp_path, files, message):
    with pytest.raises(ValueError, match=message):
        find_students(write_folder(tmp_path, files) / "class", tmp_path)


def fill(tmp_path, export, column, *students):
    (tmp_path / "in.csv").write_bytes(export.encode(errors="surrogateescape"))
    gradebook = Gradebook(tmp_path / "in.csv", column)
    _, notes = gradebook.fill(
        [Marks(student, {"a": Verdict("passed", "")}) for student in students]
    )
    gradebook.write(tmp_path / "out.csv")
    return (tmp_path / "out.csv").read_bytes().decode(errors="surrogateescape"), notes


def test_a_worksheet_in_another_language_changes_in_one_cell(tmp_path):
    students = Student("Student 017", "17", files=["a"]), Student("Empty", "170")
    text, notes = fill(tmp_path, MOODLE, "Valutazione", *students)
    assert text == MOODLE.replace("18;;", "18;1;")
    assert notes == ["In the gradebook, but handed in nothing: Partecipante170 Student 017."]


def test_no_total_is_entered_by_name_or_by_an_id_that_two_share(tmp_path):
    students = [Student(*who, files=["a"]) for who in [("017, Student", ""), "a1", "b1"]]
    export = CANVAS.replace(",17,", ",1,")
    text, notes = fill(tmp_path, export, "Lab (812)", *students)
    assert text == export
    assert [note[:11] for note in notes[:3]] == ["Marked, but", "Not entered", "Not entered"]


@pytest.mark.parametrize(
    ("export", "column", "message"),
    [
        (CANVAS, "Quiz", r"no columns called 'Quiz'.*'Lab \(812\)'"),
        (CANVAS.replace("Essay", "Lab"), "Lab", "2 columns called 'Lab'"),
        (CANVAS, "ID", "identifies the students"),
        ("First name,ID number,Grade\nStudent,117,\n", "Grade", "neither"),
        ("PK\3\4\0", "Grade", "not a CSV file"),
        ("", "Grade", "no columns"),
    ],
)
def test_a_wrong_export_or_column_is_refused(tmp_path, export, column, message):
    with pytest.raises(ValueError, match=message):
        fill(tmp_path, export, column)


def test_one_command_goes_from_the_zip_to_the_gradebook(tmp_path):
    files = {
        "student017_LATE_17_900_a.json": answers(**SOLUTIONS),
        "student017_18_901_a.ipynb": notebook(RIGHT),
        "student020_20_902_a.ipynb": notebook(WRONG),
    }
    write_folder(tmp_path, {"class.zip": zipped(files), "export.csv": CANVAS})
    options = [f"--exercises={NUMBERS['stable_loss']}, vector_features", "--column=Lab"]
    options += ["--gradebook", tmp_path / "export.csv"]
    done = mark(tmp_path / "class.zip", tmp_path / "marks.csv", *options)
    assert (done.returncode, done.stderr) == (0, "")

    rows = read_rows(tmp_path / "marks.csv")
    assert list(rows[0])[:4] == ["student", "vector_features", "stable_loss", "total"]
    found = {(row["id"], row["late"], row["total"]) for row in rows}
    assert found == {("17", "yes", "2"), ("18", "", "1"), ("20", "", "0")}
    assert "Total: 1 of 2." in {row["feedback"].splitlines()[0] for row in rows}
    expected = CANVAS.replace("0017,,", "0017,2,").replace("1e5,0.00", "1e5,1")
    assert (tmp_path / "marks-gradebook.csv").read_bytes().decode() == expected
    for line in ("[3/3]", "not in the gradebook: student020 (20)", 'nothing: ="=Student 019" 19'):
        assert line in done.stdout


def test_the_guides_command_marks_the_coding_exercises_of_its_lab():
    lab = re.search(r"(?s)\| minutes \| work \|.*?\n\n", PAGES["teaching"])[0]
    coding = [number for number in re.findall(r"\d+\.\d", lab) if number in NUMBERS.values()]
    assert f"EXERCISES={','.join(coding)} " in PAGES["teaching"]


def test_make_passes_on_its_settings_as_they_are(tmp_path):
    settings = [
        "SUBMISSIONS=a b.zip",
        "EXERCISES=2.1, 6.2",
        "GRADEBOOK=c.csv",
        'COLUMN=Lab "1" (8)',
    ]
    command = ["make", "-s", "mark", f"BIN={tmp_path}", "FOR_NOTEBOOKS=", *settings]
    write_folder(tmp_path, {"python": '#!/bin/sh\nprintf "%s\\n" "$@"'})
    (tmp_path / "python").chmod(0o755)
    lines = subprocess.check_output(command, cwd=ROOT, text=True).splitlines()
    options = ["--exercises=2.1, 6.2", "--gradebook=c.csv", '--column=Lab "1" (8)']
    assert lines == ["-m", "tools.mark", "a b.zip", "_build/marks.csv", *options]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([""], "SUBMISSIONS="),
        (["{}/absent"], "absent"),
        (["{}", "--exercises=2.1,99.1"], "No coding exercise is 99.1"),
        (["{}", "--gradebook={}/marks.csv", "--column=Lab"], "would be overwritten"),
    ],
)
def test_a_wrong_command_is_refused_and_old_files_stay(tmp_path, arguments, message):
    write_folder(tmp_path, {"marks.csv": CANVAS})
    source, *options = (argument.format(tmp_path) for argument in arguments)
    done = mark(source, tmp_path / "marks.csv", *options)
    assert done.returncode
    assert message in done.stderr
    assert "Traceback" not in done.stderr
    assert (tmp_path / "marks.csv").read_bytes().decode() == CANVAS
