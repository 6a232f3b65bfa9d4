"""Whose each file of a download is, and what the command refuses before it starts."""

import io
import os
import re
import subprocess
import zipfile

import pytest

from archives import zipped
from extensions.marking.files import Allowance, expand
from extensions.marking.office import Office
from extensions.marking.students import find_students, names_agree
from sources import PAGES
from submissions import LAYOUTS, NUMBERS, as_files, mark, write_folder
from worked import ROOT

EXPORT = "ID,Lab\n17,\n"


def find(files, form="zip"):
    """Each student's files, and the strays, in these files as a zip or a folder."""

    def describe(files):
        opened = (inner for file in files for inner in expand(file, Allowance()))
        return [f"{file.name}: {file.fault}" if file.fault else file.name for file in opened]

    students, strays = find_students(as_files({"a.zip": zipped(files)} if form == "zip" else files))
    return {(s.name, s.id, s.late): describe(s.files) for s in students}, describe(strays)


@pytest.mark.parametrize("form", ["zip", "folder"])
@pytest.mark.parametrize("wrapper", ["", "Lab 1/"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_one_row_for_each_student(layout, wrapper, form):
    name = LAYOUTS[layout]
    files = {
        name("Student 017", 17, "xor-answers-1.json"): "",
        name("Student 017", 17, "ex_6_1_loss.ipynb"): "",
        name("Student 017", 18, "work.zip"): zipped({"in.zip": zipped({"a/06.ipynb": ""})}),
        "notes.txt": "",
        "__MACOSX/._notes.txt": "",
    }
    students, strays = find({wrapper + name: text for name, text in files.items()}, form)
    student = "student017" if layout == "canvas" else "Student 017"
    assert students == {
        (student, "17", False): ["ex_6_1_loss.ipynb", "xor-answers-1.json"],
        (student, "18", False): ["work.zip/in.zip/a/06.ipynb"],
    }
    assert strays == [f"{wrapper}notes.txt"]


def test_canvas_names_of_every_kind():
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


def test_moodles_typed_text_is_the_same_students():
    names = [". B_5_assignsubmission_file/a.json", ". B_5_assignsubmission_onlinetext_/text.html"]
    assert find(dict.fromkeys(names, "")) == ({(". B", "5", False): ["a.json", "text.html"]}, [])


@pytest.mark.parametrize(("form", "wrapper"), [("folder", ""), ("zip", ""), ("zip", "class/")])
@pytest.mark.parametrize(
    "name", ["lab_1_47{}_a.ipynb", "IMG_2026120{}_101500_123.jpg", "X_{}_assignsubmission_file_a"]
)
def test_names_inside_a_students_folder_are_never_parsed(form, wrapper, name):
    files = {
        f"{who}/{name.format(k + len(who))}": "" for who in ("ann", "b_1_200_c") for k in (1, 2)
    }
    files["C.zip"] = zipped({name.format(0): ""})
    students, strays = find({wrapper + name: text for name, text in files.items()}, form)
    assert (set(students), strays) == ({(n, "", False) for n in ("ann", "b_1_200_c", "C")}, [])


@pytest.mark.parametrize("form", ["zip", "folder"])
def test_one_students_folder_beside_strays_is_marked(form):
    names = ["ann/lab_1_4711_ann.ipynb", "ann/lab_2_4711_ann.ipynb", "a.json", "b.ipynb"]
    students, strays = find(dict.fromkeys(names, ""), form)
    assert (list(students), strays) == ([("ann", "", False)], ["a.json", "b.ipynb"])


def test_a_download_has_one_layout():
    forged = "t_2_901_x_1_assignsubmission_file_a.json"
    names = ["s_1_900_a.json", "u_3_902_a.json", "extra/s_1_903_b.json", forged]
    students, strays = find(dict.fromkeys(names, ""))
    assert [(name, id) for name, id, _ in students] == [("s", "1"), ("t", "2"), ("u", "3")]
    assert (students["s", "1", False], strays) == (["a.json"], ["extra/s_1_903_b.json"])


def test_a_download_may_lie_zipped_in_a_folder():
    files = {"all.zip": zipped({f"{s}_{ord(s)}_900_a.json": "" for s in "ab"}), "export.csv": ""}
    students, strays = find(files, "folder")
    assert ([id for _, id, _ in students], strays) == (["97", "98"], ["export.csv"])


def test_a_name_in_utf_8_is_read_though_the_zip_does_not_say_so():
    data = zipped({"ZoXX_1_assignsubmission_file/a": ""}).replace(b"XX", "ë".encode())
    assert find_students(as_files({"a.zip": data}))[0][0].name == "Zoë"


@pytest.mark.parametrize(
    ("one", "other", "agree"),
    [
        ("smithzoe", "Smith, Zoë", True),
        ("liwu", "Li, Wu", True),
        ("Ann Old", "Ann New", True),
        ("王伟", "王, 伟", True),
        ("Group A", "Anna Berg", False),
        ("lab", "Li, Al", False),
    ],
)
def test_only_names_that_plainly_differ_disagree(one, other, agree):
    assert names_agree(one, other) == names_agree(other, one) == agree


def test_an_id_with_two_names_in_one_download_is_refused(tmp_path):
    (tmp_path / "0").write_bytes(zipped({"ann_1_900_a.json": "", "bob_1_901_a.json": ""}))
    office = Office()
    office.open(tmp_path, ["a.zip"], [["6.2", "", "stable_loss"]], seconds=20, records=False)
    assert office.report()["faults"][0] == "The id of ann (1) is also bob's, so it is refused."


def test_a_path_that_leads_out_of_its_zip_is_not_read():
    inner = zipped({"../a": "", "..\\..\\b": "", "/c": "", "a.json": ""})
    students, strays = find({"s_1_900_a.zip": inner, "../d": ""})
    assert sum("leads out" in name for name in students["s", "1", False] + strays) == 4


def claiming(size):
    """A small zip whose one member says that it is this large."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("a.json", "{}")
        archive.getinfo("a.json").file_size = size
    return buffer.getvalue()


def test_a_students_zip_past_a_limit_costs_only_that_zip():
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
        ({"a.json": "", "b.json": ""}, "no subfolders"),
        ({"s_1_900_a.json": "", "ann/a.json": ""}, "mixes two layouts"),
        ({"Group A_17_assignsubmission_file/a.json": ""}, r"Group A \(17\) is a group"),
        ({"team_2_31_900_a.json": "", "team_3_32_901_a.json": ""}, "is a group"),
    ],
)
def test_what_cannot_be_told_apart_is_refused(files, message):
    with pytest.raises(ValueError, match=message):
        find_students(as_files(files))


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
        "POINTS=7.5",
        "REPLACE=yes",
    ]
    command = ["make", "-s", "mark", f"BIN={tmp_path}", "FOR_MARKING=", *settings]
    write_folder(tmp_path, {"python": '#!/bin/sh\nprintf "%s\\n" "$@"'})
    (tmp_path / "python").chmod(0o755)
    lines = subprocess.check_output(command, cwd=ROOT, text=True).splitlines()
    options = ["--exercises=2.1, 6.2", "--gradebook=c.csv", '--column=Lab "1" (8)']
    assert lines == [
        "-m",
        "tools.mark",
        "a b.zip",
        "_build/marks.csv",
        *options,
        "--points=7.5",
        "--replace",
    ]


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
    write_folder(tmp_path, {"marks.csv": EXPORT})
    source, *options = (argument.format(tmp_path) for argument in arguments)
    done = mark(source, tmp_path / "marks.csv", *options)
    assert done.returncode
    assert message in done.stderr
    assert "Traceback" not in done.stderr
    assert (tmp_path / "marks.csv").read_bytes().decode() == EXPORT


@pytest.mark.parametrize(("browser", "message"), [("", "No Chromium"), ("/bin/sh", "npm is not")])
def test_without_a_browser_or_npm_it_stops_and_says_what_to_do(tmp_path, browser, message):
    settings = {"PATH": "", "XORCORE_BROWSER": browser}
    done = mark(tmp_path, tmp_path / "marks.csv", env=os.environ | settings)
    assert (done.returncode, list(tmp_path.iterdir())) == (1, [])
    assert message in done.stderr and "open marking.html" in done.stderr
