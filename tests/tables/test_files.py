"""Packed files, encodings, spaces, and workbooks as other programs write them."""

import bz2
import gzip
import io
import lzma
import re
import zipfile

import openpyxl
import pytest

from archives import zipped
from xorcore import _limits
from xorcore.tables import TableWarning, read_table, split_table

pytestmark = pytest.mark.filterwarnings("error")

TEXT = "mass,bird,eggs\n1.5,wren,7\n22.25,rook,4\n3.0,swift,2\n"
COLUMNS = {"mass": [1.5, 22.25, 3.0], "bird": ["wren", "rook", "swift"], "eggs": [7, 4, 2]}


PACKERS = {
    "gz": gzip.compress,
    "bz2": bz2.compress,
    "xz": lzma.compress,
    "zip": lambda text: zipped({"a/": "", "a/birds.csv": text, "__MACOSX/a/._birds.csv": "\0"}),
}


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        (tmp_path / "table").write_bytes(content)
        return read_table(tmp_path / "table", **options).to_dict("list")

    return read


@pytest.mark.parametrize("pack", PACKERS.values(), ids=PACKERS)
def test_a_packed_table_is_read_up_to_the_limit_on_its_unpacked_size(read, pack, monkeypatch):
    assert read(pack(TEXT.encode())) == COLUMNS
    with pytest.raises(ValueError, match="not a sound"):
        read(pack(TEXT.encode())[:-25])
    monkeypatch.setattr(_limits, "FILE_BYTES", 2000)
    with pytest.raises(ValueError, match="Too many bytes unpacked"):
        read(pack(100 * TEXT.encode()))


def test_a_zip_of_several_tables_lists_them(read):
    with pytest.raises(ValueError, match=r"'train\.csv', 'test\.csv'\. Unpack"):
        read(zipped({"train.csv": TEXT, "test.csv": TEXT}))


@pytest.mark.parametrize(
    "text",
    [
        TEXT.replace(",", " "),
        TEXT.replace(",", " ").replace("4\n", "4 \n"),
        "  mass  bird   eggs\n   1.5  wren      7\n 22.25  rook      4  \n   3.0  swift     2\n",
    ],
)
def test_spaces_separate_cells(read, text):
    assert read(text.encode()) == read(text.encode(), separator=" ") == COLUMNS
    bare = text.split("\n", 1)[1].encode()
    for options in ({}, {"separator": " "}):
        assert list(read(bare, header_row=0, **options).values()) == list(COLUMNS.values())


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("full name\nAnn Lee\nBo Ray\n", {"full name": ["Ann Lee", "Bo Ray"]}),
        ("pay\n1 200\n3 400\n", {"pay": [1200, 3400]}),
        ("net pay\n12\n34\n", {"net pay": [12, 34]}),
        ("net pay\n12 000\n13 500\n", {"net pay": [12_000, 13_500]}),
        ("share won\n25 %\n50 %\n", {"share won": [0.25, 0.5]}),
        ("list price\n$ 25\n$ 50\n", {"list price": [25, 50]}),
        ("net pay\n1 200 500\n3 400 250\n", {"net pay": [1_200_500, 3_400_250]}),
        ("the name,age\nAnn Lee,3\nBo Ray,4\n", {"the name": ["Ann Lee", "Bo Ray"], "age": [3, 4]}),
    ],
)
def test_spaces_inside_cells_separate_nothing(read, text, columns):
    assert read(text.encode()) == columns


@pytest.mark.parametrize(
    "cells",
    [
        ("seen at", "2023-05-01 09:30", "2023-06-11 17:05"),
        ("time of day", "5/1/2023 9:30 AM", "6/11/2023 5:05 PM"),
        ("date of birth", "1 May 1990", "12 June 1984"),
        ("month sold", "May 2023", "June 2024"),
        ("age band", "under 21", "over 60"),
        ("age in years", "21 to 40", "41 to 60"),
        ("post code", "SW1A 1AA", "EH8 9AB"),
        ("home phone", "0131 496 0000", "0161 496 0123"),
    ],
)
def test_one_column_of_values_with_spaces_stays_whole(read, cells):
    assert read("\n".join(cells).encode()) == {cells[0]: [*cells[1:]]}


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("x y\n0 1\n1 0\n", {"x": [0, 1], "y": [1, 0]}),
        ("x y z\n1 2 over\n3 4 under\n", {"x": [1, 3], "y": [2, 4], "z": ["over", "under"]}),
        ("x y\nred yes\nblue no\n", {"x": ["red", "blue"], "y": ["yes", "no"]}),
        ("x y z\n18 red 1\n9 tan 0\n", {"x": [18, 9], "y": ["red", "tan"], "z": [1, 0]}),
        ("x y\n3 yes\n4 no\n", {"x": [3, 4], "y": ["yes", "no"]}),
        ("x y\nwren 1.5\nrook 2\n", {"x": ["wren", "rook"], "y": [1.5, 2]}),
        ("x    y\n100  200\n300  400\n", {"x": [100, 300], "y": [200, 400]}),
        ('"x" "y"\n"a b" 2\n"c" 4\n', {"x": ["a b", "c"], "y": [2, 4]}),
    ],
)
def test_a_few_columns_may_be_parted_by_spaces(read, text, columns):
    assert read(text.encode()) == columns


@pytest.mark.parametrize(
    ("text", "whole", "last"),
    [
        ("x y\n100 200\n300 400\n", [100_200, 300_400], [200, 400]),
        ("x y\nAnn 18\nBo 65\n", ["Ann 18", "Bo 65"], [18, 65]),
    ],
)
def test_a_tie_over_spaces_is_refused_with_advice_that_works(read, text, whole, last):
    with pytest.raises(ValueError, match="separator=' ' for several columns, or separator=','"):
        read(text.encode())
    assert read(text.encode(), separator=",") == {"x y": whole}
    assert read(text.encode(), separator=" ")["y"] == last


def test_a_table_with_row_names_from_r_is_refused_for_that(read):
    with pytest.raises(ValueError, match=r"4 cells but the header has 3.*row.names=FALSE"):
        read(b'"mass" "eggs" "bird"\n"1" 1.5 7 "wren"\n"2" 22.25 4 "rook"\n')


@pytest.mark.parametrize("opening", ["<html>", "\ufeff\n<!DOCTYPE html>", "<TABLE border=1>"])
def test_a_web_page_is_refused(read, opening):
    with pytest.raises(ValueError, match="web page"):
        read(f"{opening}\n<tr><td>a</td></tr>\n<tr><td>1</td></tr>\n".encode())


def test_a_footnote_does_not_choose_the_encoding(read):
    text = "tea,cups\nthé,1\nmaté,2\n\ncharset=windows-1252\n"
    with pytest.warns(TableWarning, match="Skipped row 5"):
        assert read(text.encode()) == {"tea": ["thé", "maté"], "cups": [1, 2]}


def test_a_stray_byte_in_a_file_marked_as_utf_8_is_refused(read):
    with pytest.raises(ValueError, match=r"encoding.*UTF-8"):
        read("tea,cups\nthé,1\n".encode("utf-8-sig") + "maté,2\n".encode("cp1252"))


def test_a_header_of_years_is_refused_with_advice_that_works(read):
    text = b"bird,2023,2024\nwren,7,8\nrook,4,5\n"
    with pytest.raises(ValueError, match=r"header_row=1\b.*header_row=0"):
        read(text)
    assert read(text, header_row=1)["2024"] == [8, 5]


@pytest.mark.parametrize("comments", [0, 300])
def test_arff_is_refused_with_advice_that_works(read, comments):
    rows = TEXT.split("\n", 1)[1]
    head = "% a, b, c\n" * comments + "\n@RELATION birds\n@attribute mass real\n@data\n"
    with pytest.raises(ValueError, match=r"ARFF.*@data.*header_row=0"):
        read((head + rows).encode())
    assert list(read(rows.encode(), header_row=0).values()) == list(COLUMNS.values())


@pytest.mark.parametrize("word", ["₹", "€×", "São", "’±", "°C"])
def test_a_few_odd_letters_do_not_change_the_encoding(read, word):
    for encoding in ["utf-8", "utf-8-sig", "utf-16"] + ([] if word == "₹" else ["cp1252"]):
        content = f"{word},n\n{word}z,1\n".encode(encoding)
        assert read(content) == {word: [f"{word}z"], "n": [1]}


def test_the_encoding_is_judged_by_the_whole_file(read):
    text = "a,b\n" + ("x" * 999 + ",1\n") * 300 + "Zürich,2\n"
    for encoding in ("utf-8", "cp1252"):
        assert read(text.encode(encoding))["a"][-1] == "Zürich"


def test_another_alphabet_read_as_windows_1252_warns(read):
    content = "город,n\nМосква,1\nТверь,2\n".encode("cp1251")
    with pytest.warns(TableWarning, match="Windows-1252.*encoding"):
        read(content)
    assert read(content, encoding="cp1251")["город"] == ["Москва", "Тверь"]


def workbook(*replacements, cells=(), note=None):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in [list(COLUMNS), *zip(*COLUMNS.values(), strict=True)]:
        book.active.append(row)
    for place, value in cells:
        book.active[place] = value
    if note:
        notes = book.create_sheet("Notes")
        notes["A1"] = notes[note] = "checked"
    book.save(content)
    with zipfile.ZipFile(content) as archive:
        members = {name: archive.read(name).decode() for name in archive.namelist()}
    for old, new in replacements:
        assert any(re.search(old, text) for text in members.values())
        members = {name: re.sub(old, new, text) for name, text in members.items()}
    return zipped(members)


STRICT = [
    (f"schemas.openxmlformats.org/{part}/2006/", f"purl.oclc.org/ooxml/{part}/")
    for part in ("spreadsheetml", "officeDocument")
]


@pytest.mark.parametrize(
    "replacements",
    [
        STRICT,
        [(r"<fill><patternFill ?/></fill>", "<fill/>")],
        [("<sheetPr>", '<sheetPr synchVertical="1">')],
        [("<cellStyles.*</cellStyles>", "")],
    ],
    ids=["strict", "empty fill", "synchVertical", "no default style"],
)
def test_an_unusual_workbook_is_read_without_a_word(read, replacements):
    assert read(workbook(*replacements)) == COLUMNS


def test_a_workbook_keeps_whole_numbers_whole(read):
    assert list(read(workbook(cells=[("C1", 2024)]))) == ["mass", "bird", "2024"]


@pytest.mark.parametrize("place", ["Z5000", "XFD1048576"])
def test_a_stray_cell_far_from_the_table_is_refused(read, place, monkeypatch):
    monkeypatch.setattr(_limits, "CELLS", 1000)
    with pytest.raises(ValueError, match=r"cells on the sheet 'Sheet'|'Sheet'.*too many cells"):
        read(workbook(cells=[(place, 1)]), sheet="Sheet")


def test_a_stray_cell_on_another_sheet_is_no_obstacle(read, monkeypatch):
    monkeypatch.setattr(_limits, "CELLS", 1000)
    assert read(workbook(note="Z5000")) == COLUMNS
    with pytest.warns(TableWarning, match="'Notes'.*too many cells.*skipped"):
        assert read(workbook(note="XFD1048576")) == COLUMNS


def test_a_formula_without_a_value_is_pointed_out(read):
    with pytest.warns(TableWarning, match="Formulas that have no value"):
        read(workbook(cells=[("C2", "=3+4")]))
    assert read(workbook((r"<v ?/>|<v></v>", "<v>7</v>"), cells=[("C2", "=3+4")])) == COLUMNS


@pytest.mark.parametrize(("target", "place"), [("column 1", 0), ("outcome", 3)])
def test_the_refusal_of_a_headerless_file_shows_a_call_that_works(patients, save, target, place):
    patients.insert(place, "outcome", patients.pop("outcome"))
    path = save(patients.to_csv(index=False, header=False))
    with pytest.raises(ValueError, match="'column 1' to 'column 4'") as refusal:
        split_table(path, target=target, seed=0)
    call = re.search(r"split_table\(.*\)", str(refusal.value))[0]
    split = eval(call, {"split_table": split_table, "read_table": read_table})
    assert (split.target, split.positive) == (f"column {place + 1}", "well")
