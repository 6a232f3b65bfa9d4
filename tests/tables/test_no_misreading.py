"""Files that could give a wrong value in silence. Where one is refused, its cure is applied."""

import ast
import re

import numpy as np
import pandas as pd
import pytest

import xorcore as xc
from archives import zipped
from xorcore.tables import TableWarning, compare_table, read_table, split_table

pytestmark = pytest.mark.filterwarnings("error")

RNG = np.random.default_rng(3)
PRICES = RNG.choice(np.arange(400, 3000), 60, replace=False)
MASSES = RNG.uniform(40, 90, 60).round(1)
LABELS = np.where(PRICES + RNG.normal(0, 400, 60) > 1700, "yes", "no")
DOTTED = [f"{price:,}".replace(",", ".") for price in PRICES]


@pytest.fixture
def table(save):
    def table(separator=",", name="table.csv", **columns):
        rows = [columns, *zip(*columns.values(), strict=True)]
        return save("".join(separator.join(map(str, row)) + "\n" for row in rows), name)

    return table


def train(source, **options):
    split = split_table(source, target="y", seed=0, **options)
    return compare_table(split, seeds=[1], widths=[], recipe=xc.Recipe("sgd", 0.5, 30)).freeze()


def scores(model, rows):
    return model.predict(rows)["score"].tolist()


def cure(message, argument):
    """The keyword argument that a message gives as a list."""
    return {argument: ast.literal_eval(re.search(rf"{argument}=(\[.*?\])", str(message))[1])}


@pytest.fixture
def german(table):
    masses = [str(mass).replace(".", ",") for mass in MASSES]
    return table(";", mass=masses, price=DOTTED, y=LABELS)


def test_one_column_of_new_rows_inherits_the_decimal_mark(german, save):
    for source in (german, read_table(german), read_table(german, decimal=",")):
        model = train(source, ignore="mass")
        for text, prices in [("2.500\n950", [2500, 950]), ("2.500", [2500]), ("950,5", [950.5])]:
            expected = scores(model, pd.DataFrame({"price": prices}))
            assert scores(model, save(f"price\n{text}\n", "new.csv")) == expected


def test_new_rows_between_commas_do_not_override_a_decimal_comma(german, save):
    model, new = train(german), save("mass,price\n50,2.500\n", "new.csv")
    for source in (new, read_table(new)):
        with pytest.raises(ValueError, match=r"'price'.*decimal=','"):
            model.predict(source)
    expected = scores(model, pd.DataFrame({"mass": [50], "price": [2500]}))
    assert scores(model, read_table(new, decimal=",")) == expected


@pytest.mark.parametrize(
    ("separator", "prices", "other"),
    [
        (",", DOTTED, range(60)),
        (",", [f"{price} €" for price in DOTTED], range(60)),
        (",", DOTTED, MASSES),
        (";", DOTTED, ["08.30", "14.15"] * 30),
        (";", DOTTED, ["01.2024", "12.2023"] * 30),
    ],
)
def test_points_that_may_group_thousands_are_asked_about(table, separator, prices, other):
    path = table(separator, price=prices, other=other)
    with pytest.raises(ValueError, match=r"'price'.*decimal='\.' or decimal=','"):
        read_table(path)
    assert read_table(path, decimal=",", text="other")["price"].tolist() == [*PRICES]
    assert read_table(path, decimal=".")["price"].min() == PRICES[PRICES >= 1000].min() / 1000


def test_euros_with_three_places_are_asked_about(table):
    with pytest.raises(ValueError, match="decimal="):
        read_table(table(price=["1.200 €", "2.350 €"], n=[1, 2]))


@pytest.mark.parametrize(
    "cells", [["1.234", "12.500"], ["1.234", "0", "3"], ["1.234", "613", "2.5"], ["$3.459"] * 2]
)
def test_ordinary_decimals_of_three_places_are_read(table, cells):
    expected = [float(cell.lstrip("$")) for cell in cells]
    assert read_table(table(x=cells, n=range(len(cells))))["x"].tolist() == expected
    assert read_table(table(x=cells))["x"].tolist() == expected


@pytest.mark.parametrize(
    "cells",
    [
        ["01.2024", "11.2024"],
        ["10.2024", "11.2024"],
        ["2024.01", "2024.10"],
        ["09.24", "10.24"],
        ["18-", "1E2", "25"],
        ["18-", "25-"],
        ["3E5", "120"],
    ],
)
def test_months_and_codes_are_text_and_settle_nothing(table, cells):
    read = read_table(table(";", x=cells, mass=["1,5"] * len(cells), n=["1.200"] * len(cells)))
    assert (read["x"].tolist(), read["n"][0]) == (cells, 1200)


def test_a_minus_after_a_number(table):
    read = read_table(table(";", owed=["12,50-", "3,00"], price=["12,-", "1.300,–"]))
    assert read.to_dict("list") == {"owed": [-12.5, 3], "price": [12, 1300]}
    path = table(x=["18-", "25"], n=[1, 2])
    with pytest.raises(ValueError, match="negative number or a code") as refusal:
        read_table(path)
    assert read_table(path, **cure(refusal.value, "text"))["x"].tolist() == ["18-", "25"]


def test_merged_cells_give_each_row_its_value(tmp_path):
    sites = pd.DataFrame({"site": [*"AAABBB"], "sex": [*"ffmfmm"], "mass": MASSES[:6]})
    sites.set_index(["site", "sex"]).to_excel(tmp_path / "sites.xlsx", startrow=2, startcol=1)
    assert read_table(tmp_path / "sites.xlsx").to_dict("list") == sites.to_dict("list")


def ods(span):
    """Two rows under a header, the first cell of which covers `span` of them."""

    def cell(text, rows=1):
        kind = f'office:value-type="string" table:number-rows-spanned="{rows}"'
        return f"<table:table-cell {kind}><text:p>{text}</text:p></table:table-cell>"

    below = "<table:covered-table-cell/>" if span > 1 else cell("B")
    rows = [cell("site") + cell("mass"), cell("A", span) + cell(5), below + cell(6)]
    table = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    content = f'<table:table table:name="Sheet1">{table}</table:table>'
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "", "content.xml": content})


def test_merged_cells_in_an_ods_are_refused_and_not_left_blank(tmp_path):
    (path := tmp_path / "sites.ods").write_bytes(ods(1))
    assert read_table(path).to_dict("list") == {"site": ["A", "B"], "mass": [5, 6]}
    path.write_bytes(ods(2))
    with pytest.raises(ValueError, match=r"merged downwards.* xlsx"):
        read_table(path)


@pytest.mark.parametrize("zero", [" -   ", " - ", '" -   "', "$-", " $-   ", " -   € "])
def test_an_accountants_dash_is_zero(table, zero):
    path = table(age=[30, 40, 50], debt=[zero, '" 1,028.00 "', "-"], y=[*"aba"])
    for source in (path, pd.read_csv(path)):
        np.testing.assert_array_equal(read_table(source)["debt"], [0, 1028, np.nan])
    assert np.isnan(read_table(path, missing=[zero.strip('" ')])["debt"][0])


def test_a_dash_is_blank_among_words_or_where_every_cell_is_spaced(table):
    assert read_table(table(x=[" -   ", "red"], n=[1, 2]))["x"].isna().tolist() == [True, False]
    assert np.isnan(read_table(table(" , ", a=[1, 2], x=["-", 5], n=[1, 2]))["x"][0])


@pytest.mark.parametrize("form", ["{} Kč", "{} Ft", "Rp {}", "₴{}"])
def test_other_currencies_are_numbers(table, form):
    assert read_table(table(x=map(form.format, PRICES), y=LABELS))["x"].tolist() == [*PRICES]


@pytest.mark.parametrize("unit", [" kg", "cm", " °C", " m²", " lei"])
def test_any_other_unit_is_named(table, unit):
    cells = [f"{price}{unit}" for price in PRICES[:-1]] + ["unknown"]
    path = table(x=cells, y=LABELS)
    with pytest.raises(ValueError, match=f"measured in '{unit.strip()}'") as refusal:
        read_table(path)
    assert read_table(path, **cure(refusal.value, "text"))["x"].tolist() == cells
    bare = table(x=[cell.removesuffix(unit) for cell in cells], y=LABELS)
    assert read_table(bare, missing="unknown")["x"][:-1].tolist() == [*PRICES[:-1]]


@pytest.mark.parametrize("cells", [["36 months", "60 months"], [f"{k}B" for k in range(1, 12)]])
def test_a_few_numbered_categories_stay_text(table, cells):
    assert read_table(table(x=cells, n=range(len(cells))))["x"].tolist() == cells


@pytest.mark.parametrize("code", [-999, -99, -1, 9999])
def test_a_code_for_unknown_is_named_in_training_and_in_new_rows(table, code):
    path = table(price=np.where(np.arange(60) % 10, PRICES, code), mass=MASSES, y=LABELS)
    with pytest.warns(TableWarning, match=f"'price' has {code} ") as caught:
        split_table(path, target="y", seed=0)
    cured = read_table(path, **cure(caught[0].message, "missing"))
    assert cured["price"].isna().sum() == 6
    with pytest.warns(TableWarning, match=rf"missing=\[{code}\]"):
        train(table(price=PRICES, y=LABELS)).predict(pd.DataFrame({"price": [code]}))


def test_a_survey_has_three_rows_of_headings(table):
    def question(text, answers):
        return [text, '"{""id"": ""' + text[:4] + '""}"', *answers]

    path = table(Q1=question("Your rent?", PRICES), Q2=question("Do you own a car?", LABELS))
    with pytest.warns(TableWarning, match="Skipped rows 2, 3"):
        assert read_table(path).to_dict("list") == {"Q1": [*PRICES], "Q2": [*LABELS]}


def test_the_cures_for_words_among_numbers_work_at_once(table, save):
    path = table(x=[*PRICES[:-2], "unknown", "refused"], y=LABELS)
    with pytest.raises(ValueError, match="not a number") as refusal:
        read_table(path)
    assert read_table(path, **cure(refusal.value, "missing"))["x"].isna().sum() == 2
    path = save("Rents,Spring\nx,y\n1,a\n2,b\n")
    with pytest.raises(ValueError, match="header_row=2"):
        read_table(path)
    assert read_table(path, header_row=2)["x"].tolist() == [1, 2]


@pytest.mark.parametrize("negative", ["notill", "NotIll", "not_ill", "non-ill", "nonill", "no ill"])
def test_a_negation_is_never_the_positive_class(table, negative):
    path = table(price=PRICES, y=np.where(LABELS == "yes", "ill", negative))
    assert split_table(path, target="y", seed=0).positive == "ill"


@pytest.mark.parametrize(
    "rows",
    [
        "Paris,900,50\nNew York,,",
        "Paris,900,50\nNew York",
        "Paris,900,50\nSan Juan de la Cruz,,",
        "Paris,900,50\nAverage,800,60",
        "Lima,NA,NA\nParis,900,50",
    ],
)
def test_every_row_of_data_is_answered(table, save, rows):
    towns = ["Paris", "New York", "Average"] * 20
    model = train(table(town=towns, price=PRICES, mass=MASSES, y=LABELS))
    new = f"town,price,mass\n{rows}\n"
    with pytest.warns(TableWarning) as caught:
        for text in (f"{new}Source: a survey\n", new):
            assert model.predict(save(text, "new.csv")).index.tolist() == [2, 3]
    assert "Skipped row 4" in str(caught[0].message)


def test_a_last_row_with_only_a_name_is_kept(save):
    assert len(read_table(save("town,price\nParis,900\nNew York,\n"))) == 2


@pytest.mark.parametrize("form", ["ann{}@example.org", "00{}731"])
def test_the_record_quotes_no_cell_of_a_column_that_is_left_out(table, form):
    cells = [form.format(price) for price in PRICES]
    path = table(who=cells, price=PRICES, y=LABELS)
    with pytest.warns(TableWarning, match="Left out 'who'"):
        models = [train(path), train(read_table(path), ignore="who")]
    for model in models:
        assert not [cell for cell in cells if cell in str(model.record())]


@pytest.mark.parametrize("index", ["who", ["site", "who"]])
def test_the_record_quotes_no_name_from_a_dataframes_index(index):
    names = [f"ann{price}@example.org" for price in PRICES]
    mass = np.where(np.arange(60) < 3, np.nan, MASSES)
    frame = pd.DataFrame(dict(site=1, who=names, mass=mass, y=[None, *LABELS[1:]])).set_index(index)
    with pytest.warns(TableWarning):
        model = train(frame)
    assert "Dropped 1 row: no label in 'y'." in model.record()["notes"]
    wrong = frame.loc[list(model.test().misclassified)]
    assert len(wrong) and (model.predict(wrong.dropna())["label"] != wrong.dropna()["y"]).all()
    assert model.record()["tests"][0]["misclassified"] is None
    assert "example.org" not in str(model.record())
