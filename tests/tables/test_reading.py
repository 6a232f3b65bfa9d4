import re
import unicodedata

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

from xorcore import _limits
from xorcore.tables import TableWarning, read_table

EXPECTED = pd.DataFrame(
    {
        "income": [1234567.5, -20.25, np.nan],
        "visits": [3, 1200, 0],
        "city": ["Zürich", "São Paulo, SP", "Zürich"],
    }
)
CLEAN = 'income,visits,city\n1234567.5,3,Zürich\n-20.25,1200,"São Paulo, SP"\n,0,Zürich\n'
SEMICOLONS = "income;visits;city\n1234567,5;3;Zürich\n-20,25;1200;São Paulo, SP\n;0;Zürich\n"
SAME_TABLE = {
    "clean": CLEAN,
    "decimal commas": SEMICOLONS,
    "tabs": SEMICOLONS.replace(";", "\t"),
    "bars": SEMICOLONS.replace(";", "|"),
    "thousands points": SEMICOLONS.replace("1234567", "1.234.567").replace("1200", "1.200"),
    "thousands spaces": SEMICOLONS.replace("1234567", "1\u202f234\xa0567"),
    "thousands commas": CLEAN.replace("1234567.5", '"1,234,567.5"').replace("1200", '"1,200"'),
    "lakhs": CLEAN.replace("1234567.5", '"12,34,567.5"'),
    "apostrophes": CLEAN.replace("1234567", "1'234’567"),
    "minus sign": CLEAN.replace("-", "−"),
    "brackets": CLEAN.replace("-20.25", "(20.25)"),
    "currency": CLEAN.replace("1234567", "$1234567").replace("-20", "-$20"),
    "full-width digits": CLEAN.replace("1200", "１２００"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no final newline": CLEAN.rstrip(),
    "sep line": "sep=;\r\n" + SEMICOLONS,
    "title": "Survey, 2024\n\n" + SEMICOLONS,
    "padded title": "Survey,,\nExported,2024-01-31,\n,,\n" + CLEAN,
    "title as wide as the table": "Survey,2024,draft\n" + CLEAN,
    "comments": "# one, two, three\n# four\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n\n,,\n  \n"),
    "empty margins": "".join(f",{line},\n" for line in CLEAN.splitlines()),
    "stray spaces": re.sub(r",(?! SP)", " , ", CLEAN).replace("\n", " \n"),
    "repeated header": CLEAN.replace("\n,0", "\nincome,visits,city\n,0"),
    "separate accents": unicodedata.normalize("NFD", CLEAN),
    **{
        f"blank as {blank}": CLEAN.replace("\n,0", f"\n{blank},0")
        for blank in ["NA", "n/a", "NaN", "NULL", "None", "#N/A", "?", "-", "."]
    },
}


def column(save, *cells, **options):
    text = "x;y\n" + "".join(f"{cell};a\n" for cell in cells)
    return read_table(save(text), **options)["x"].tolist()


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize("form", SAME_TABLE)
def test_every_form_gives_the_clean_table(save, form):
    assert_frame_equal(read_table(save(SAME_TABLE[form])), EXPECTED, check_exact=True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_usual_encodings_need_no_argument(save, encoding):
    assert_frame_equal(read_table(save(CLEAN, encoding=encoding)), EXPECTED)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN + "Total,1203,\n",
        CLEAN + "\nSource: the 2024 survey\n",
        CLEAN.replace("city\n", "city\nEUR,per year,\n"),
        CLEAN.replace("city\n", "city\n-,-,-\n"),
    ],
)
def test_totals_footnotes_and_units_are_skipped_aloud(save, text):
    with pytest.warns(TableWarning, match=r"Skipped row \d"):
        assert_frame_equal(read_table(save(text)), EXPECTED)


def test_total_can_be_a_category(save):
    assert len(read_table(save("kind,x\ntotal,1\npartial,2\ntotal,3\n"))) == 3


@given(st.lists(st.floats(-1e12, 1e12), min_size=1, max_size=8), st.sampled_from([",.", ".,"]))
def test_grouped_numbers_come_back_exactly(values, marks):
    written = [f"{value:,.2f}".translate(str.maketrans(",.", marks)) for value in values]
    read = read_table(pd.DataFrame({"x": written}))["x"]
    assert read.tolist() == [float(f"{value:.2f}") for value in values]


@pytest.mark.parametrize(
    ("cell", "point", "comma"), [("1.234", 1.234, 1234), ("1,234", 1234, 1.234)]
)
def test_an_ambiguous_number_needs_the_decimal_mark(save, cell, point, comma):
    with pytest.raises(ValueError, match=rf"Row 3, column 'x': '{cell}'.*decimal="):
        column(save, 5, cell)
    assert column(save, 5, cell, decimal=".") == [5, point]
    assert column(save, 5, cell, decimal=",") == [5, comma]


def test_between_commas_only_a_quoted_comma_is_ambiguous(save):
    assert read_table(save("x,y\n1.234,1\n"))["x"].tolist() == [1.234]
    with pytest.raises(ValueError, match="decimal="):
        read_table(save('x,y\n"1,234",1\n'))


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1.1%", "50 %", "0"], [0.011, 0.5, 0]),
        (["1,5 €", "2 €"], [1.5, 2]),
        (["1e-3", "+2.5E2"], [0.001, 250]),
        (["007", "120"], ["007", "120"]),
        (["12345678901234567891", "1"], ["12345678901234567891", "1"]),
        (["EU", "NA"], ["EU", "NA"]),
        (["Mild", "None"], ["Mild", "None"]),
        (["None"], ["None"]),
        (["+", "-"], ["+", "-"]),
        (["TRUE", "false"], [True, False]),
        (["01.02.2024", "03.04.2024"], ["01.02.2024", "03.04.2024"]),
        (["A/5 21171", "PC 17599", "C 7", "SC 1", "113803"], None),
    ],
)
def test_cells_keep_their_meaning(save, cells, expected):
    assert column(save, *cells) == (expected or cells)


def test_blanks_among_words(save):
    assert pd.isna(column(save, "red", "NA", "?", "n/a")).tolist() == [False, True, True, True]
    assert column(save, "red", "NA", "?", text="x") == ["red", "NA", "?"]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ([1, "twelve", 3], r"Row 3, column 'x': 'twelve'.*missing=\['twelve'\].*text=\['x'\]"),
        ([1, "-inf"], "Row 3, column 'x'.*infinite"),
        ([1, "1e999"], "Row 3, column 'x'.*infinite"),
        (["1.5", "2,5", "3.5"], "Row 3, column 'x': '2,5'.*decimal mark"),
        (["$1", "€2"], "Row 3, column 'x'.*unit"),
        (["5%", "5"], "Row 3, column 'x'.*unit"),
    ],
)
def test_a_bad_cell_is_named(save, cells, message):
    with pytest.raises(ValueError, match=message):
        column(save, *cells)


def test_missing_and_text_settle_a_stray_word(save):
    read = column(save, 1, "unknown", "-999", "-999.0", missing=["unknown", -999])
    np.testing.assert_array_equal(read, [1, np.nan, np.nan, np.nan])
    assert column(save, 1, 2, "3+", text=["x"]) == ["1", "2", "3+"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("x,y\n", "no rows below"),
        ("1,2,yes\n3,4,no\n", "header_row=0"),
        ("red,yes\nblue,no\nred,yes\nred,no\nblue,yes\n", "header_row=0"),
        ("x,y,,,,\n1,2,a,b,c,d\n3,4,e,f,g,h\n", "Row 2 looks like data"),
        ("x,y\n1,a\n2,5,b\n3,c\n", "Row 3 has 3 cells"),
        ('x,y\n1,a\n2,"b\n3,c\n', "Row 3 has a quotation mark"),
        ('x,y\n1,"a\n2,b\n3,"c\n', "Row 2 has a quotation mark"),
        ("PK\x03\x04 and no more", "not a sound xlsx"),
        ("x\0,\0y\0", "encoding="),
    ],
)
def test_a_broken_file_is_refused_with_the_cause(save, text, message):
    with pytest.raises(ValueError, match=message):
        read_table(save(text))


def test_arguments_describe_unusual_files(save):
    headless = read_table(save("1,yes\n3,no\n"), header_row=0)
    assert headless.to_dict("list") == {"column 1": [1, 3], "column 2": ["yes", "no"]}
    assert list(read_table(save("2020,2021\n1,2\n"), header_row=1)) == ["2020", "2021"]
    assert read_table(save("x y\n1  2\n"), separator=" ").to_dict("list") == {"x": [1], "y": [2]}
    assert list(read_table(save("да,x\n1,2\n", encoding="cp1251"), encoding="cp1251")) == [
        "да",
        "x",
    ]


@pytest.mark.parametrize(
    "options",
    [{"decimal": ";"}, {"separator": ",,"}, {"header_row": 9}, {"sheet": "a"}, {"encoding": "u9"}],
)
def test_a_bad_argument_is_named(save, options):
    with pytest.raises(ValueError, match=next(iter(options))):
        read_table(save(CLEAN), **options)


def test_an_absent_file_is_named(tmp_path):
    with pytest.raises(ValueError, match=r"Cannot open.*absent\.csv"):
        read_table(tmp_path / "absent.csv")


def test_short_rows_are_padded_aloud(save):
    with pytest.warns(TableWarning, match="Too few cells in row 3"):
        assert read_table(save("x,y,z\n1,2,3\n4,5\n6,7,8\n"))["z"].isna().sum() == 1


def test_unnamed_and_repeated_columns_are_all_kept(save):
    with pytest.warns(TableWarning, match="Two columns are called 'x'"):
        table = read_table(save(",x,x,x (2)\n0,1,2,3\n"))
    assert table.to_dict("list") == {"column 1": [0], "x": [1], "x (3)": [2], "x (2)": [3]}


def test_a_workbook_gives_the_clean_table(tmp_path):
    rows = [
        ["Survey"],
        [],
        [None, "income", "visits", "city"],
        [None, 1234567.5, "3", "Zürich "],
        [None, "-20.25", 1200, "São Paulo, SP"],
        [None, "#N/A", 0, "Zürich"],
    ]
    path = workbook(tmp_path / "book.xlsx", notes=[["Read me"]], data=rows)
    assert_frame_equal(read_table(path), EXPECTED)


def test_several_sheets_need_a_choice(tmp_path):
    path = workbook(tmp_path / "book.xlsx", a=[["x", "y"], [1, 2]], b=[["x", "y"], [3, 4]])
    with pytest.raises(ValueError, match=r"'a', 'b'.*sheet="):
        read_table(path)
    with pytest.raises(ValueError, match="no sheet 'c'"):
        read_table(path, sheet="c")
    assert read_table(path, sheet="b")["x"].tolist() == [3]


def test_a_dataframe_is_read_by_the_same_rules_and_left_alone():
    frame = pd.DataFrame(
        {" x ": ["1,5", None], 2: pd.array([1, None], "Int64"), "z": pd.Categorical([1, 2])},
        index=["p", "q"],
    )
    before = frame.copy()
    table = read_table(frame)
    assert table.loc["p"].to_dict() == {"x": 1.5, "2": 1, "z": "1"}
    assert table.loc["q"].isna().tolist() == [True, True, False]
    assert_frame_equal(read_table(table), table)
    assert_frame_equal(frame, before)
    assert frame.attrs == {}


def test_a_file_over_the_limit_is_refused(tmp_path):
    path = tmp_path / "huge.csv"
    with path.open("wb") as file:
        file.truncate(_limits.FILE_BYTES + 1)
    with pytest.raises(ValueError, match="Too many bytes"):
        read_table(path)


def test_too_many_cells_are_refused(save, monkeypatch):
    monkeypatch.setattr(_limits, "CELLS", 8)
    for source in (save(CLEAN), EXPECTED):
        with pytest.raises(ValueError, match="Too many cells"):
            read_table(source)
