"""New rows and a separate test file mean what the training rows meant, or are refused."""

import numpy as np
import openpyxl
import pytest

import xorcore as xc
from xorcore.tables import TableWarning, compare_table, read_table, split_table

pytestmark = pytest.mark.filterwarnings("error")


def train(table, target="outcome", **options):
    split = split_table(table, target=target, seed=0, **options)
    return compare_table(split, seeds=[1], widths=[], recipe=xc.Recipe("sgd", 0.5, 30)).freeze()


def scores(model, rows):
    return model.predict(rows)["score"].tolist()


def bare(table, end="\n"):
    return table.to_csv(index=False, header=False, lineterminator="\n").replace("\n", end)


def written(patients, form):
    return patients.assign(age=[form.format(age) for age in patients["age"]])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("{:.0f}", "{:.0f}%", "plain numbers in training, but in %"),
        ("{:.0f}%", "{:.0f}", "% in training, but in plain numbers"),
        ("{:.0f}%", "0.{:.0f}", "% in training, but in plain numbers"),
        ("${:.0f}", "{:.0f} €", r"\$ in training, but in €"),
    ],
)
def test_a_change_of_unit_is_refused(patients, save, old, new, message):
    path = save(written(patients[:150], old).to_csv(index=False))
    rows = written(patients[150:], new)
    new_path = save(rows.to_csv(index=False), "new.csv")
    for table in (path, read_table(path), read_table(path).dropna()[::-1]):
        model = train(table)
        for source in (new_path, read_table(new_path), rows):
            with pytest.raises(ValueError, match=f"'age' is in {message}"):
                model.predict(source)
            with pytest.raises(ValueError, match=f"In the test set: 'age' is in {message}"):
                split_table(table, target="outcome", test=source)


def test_stored_numbers_match_percentages_only_as_fractions(patients):
    percents, points = written(patients, "{:.0f}%"), patients.round({"age": 0})
    fractions = points.assign(age=points["age"] / 100)
    model = train(percents)
    expected = scores(model, percents)
    assert scores(model, fractions) == scores(train(fractions), percents) == expected
    assert scores(model, read_table(percents)[:3]) == pytest.approx(expected[:3])
    with pytest.raises(ValueError, match="'age' is in %"):
        model.predict(points)


@pytest.mark.parametrize("form", ["0%", "0.0%;[Red]-0.0%"])
def test_a_workbook_that_shows_percentages_above_100_matches_them(patients, save, tmp_path, form):
    def workbook(table, form):
        book = openpyxl.Workbook()
        for row in [table.columns, *table.to_numpy()]:
            book.active.append([*row])
        for cell in book.active["A"]:
            cell.number_format = form
        book.active["B2"].number_format = "0%"  # which says nothing of the first column
        book.save(path := tmp_path / f"{len(form)}.xlsx")
        return path

    points = patients.assign(age=(3 * patients["age"]).round())
    fractions = points.assign(age=points["age"] / 100)
    shown, text = workbook(fractions, form), save(written(points, "{:.0f}%").to_csv(index=False))
    expected = pytest.approx(scores(train(text), text))
    assert scores(train(text), shown) == expected
    for table in (shown, read_table(shown), read_table(shown).assign(extra=0)):
        assert scores(train(table), text) == scores(train(table), fractions) == expected
    plain = workbook(points, "General")
    for old, new in [(plain, text), (text, plain)]:
        with pytest.raises(ValueError, match="'age' is in"):
            train(old).predict(new)


def test_the_names_that_are_wanted_settle_whether_spaces_part_columns(save):
    rows = "".join(f"{100 + k} {200 + k % 2}\n" for k in range(30))
    assert split_table(save(f"x y\n{rows}"), target="y", seed=0).positive == 201
    labelled = "".join(f"{100 + k} 500,{k > 14}\n" for k in range(30))
    model = train(save(f"net pay,rich\n{labelled}"), "rich")
    new = save("net pay\n101 500\n128 500\n", "new.csv")
    assert model.predict(new)["label"].tolist() == [False, True]


def test_converting_the_column_settles_a_change_of_unit(patients):
    percents, points = (read_table(written(patients, form)) for form in ("{:.0f}%", "{:.0f}"))
    for old, new, factor in [(points, percents, 100), (percents, points, 0.01)]:
        model = train(old)
        converted = new.assign(age=new["age"] * factor)
        assert scores(model, converted) == pytest.approx(scores(model, old))


def test_a_currency_sign_may_be_left_off_and_zero_has_no_unit(patients):
    model = train(written(patients, "${:.0f}"))
    assert scores(model, written(patients, "{:.0f}")) == scores(model, written(patients, "${:.0f}"))
    model = train(written(patients, "{:.0f}%"))
    assert scores(model, patients.assign(age="0")) == scores(model, patients.assign(age="0%"))


@pytest.mark.parametrize("value", [-999, 5000])
def test_a_value_far_outside_the_training_range_warns(patients, value):
    model, rows = train(patients), patients[:3].assign(age=[0, value, 120])
    with pytest.warns(TableWarning, match=rf"'age' has {value} \(row 1\), far outside") as caught:
        model.predict(rows)
    assert [warning.filename for warning in caught] == [__file__]


@pytest.mark.parametrize("place", [0, 2, 4])
@pytest.mark.parametrize("end", ["\n", ",\n"])
def test_headerless_rows_may_lack_the_target_and_nothing_else(patients, save, place, end):
    patients["ticket"] = np.arange(200)
    patients.insert(place, "outcome", patients.pop("outcome"))
    names = {name: f"column {number}" for number, name in enumerate(patients, 1)}
    table = read_table(save(bare(patients, end)), header_row=0)
    model = train(table, names["outcome"], ignore=names["ticket"])
    expected = scores(train(patients, ignore="ticket"), patients)
    assert scores(model, table.drop(columns=names["ticket"])) == expected
    assert scores(model, save(table.to_csv(index=False), "named.csv")) == expected
    for rows in (patients, patients.drop(columns="outcome")):
        path = save(bare(rows, end), "new.csv")
        assert scores(model, path) == scores(model, read_table(path, header_row=0)) == expected
    for rows in (patients.drop(columns=["outcome", "ticket"]), patients.assign(extra=1)):
        with pytest.raises(ValueError, match=f"the 5 training columns.*have {rows.shape[1]}"):
            model.predict(save(bare(rows, end), "new.csv"))


@pytest.mark.parametrize("blank", ["age", "dose"])
def test_a_blank_column_keeps_its_place_in_a_headerless_row(patients, save, blank):
    patients = patients[["outcome", "age", "ward", "dose"]]
    model = train(read_table(save(bare(patients)), header_row=0), "column 1")
    row = patients[:1].assign(**{blank: np.nan})
    with pytest.warns(TableWarning, match="training median"):
        expected = scores(train(patients), row)
        for rows in (row, row.drop(columns="outcome")):
            assert scores(model, save(bare(rows), "new.csv")) == expected


def test_numbered_columns_that_may_have_shifted_are_refused(patients):
    numbered = patients.assign(ticket=1.0)[["outcome", "age", "dose", "ticket"]]
    numbered.columns = range(4)
    model = train(numbered, 0, ignore=3)
    assert scores(model, numbered.drop(columns=0)) == scores(model, numbered)
    with pytest.raises(ValueError, match="may have shifted"):
        model.predict(numbered.drop(columns=0).set_axis(range(3), axis="columns"))


def test_new_files_inherit_the_separator_encoding_and_header(patients, save):
    patients["ward"] = patients["ward"].map({"north": "север", "south": "юг", "east": "восток"})
    patients.columns = ["2020", "2021", "ward", "outcome"]
    text = "a:title:of:words\n" + patients.to_csv(index=False, sep=":")
    path = save(text, encoding="cp1251")
    model = train(read_table(path, header_row=2, separator=":", encoding="windows-1251"))
    expected = scores(model, patients)
    assert scores(model, path) == expected
    assert scores(model, save(patients.to_csv(index=False), "utf-8.csv")) == expected


def test_with_a_test_file_alone_validation_comes_from_the_training_rows(patients, save):
    table = read_table(save(bare(patients[:150])), header_row=0)
    test = save(bare(patients[150:]), "test.csv")
    split = split_table(table, target="column 4", test=test)
    assert split.rows["test"] == [*range(1, 51)]
    assert sorted(split.rows["train"] + split.rows["validation"]) == [*range(1, 151)]
    drawn = table["column 4"][np.subtract(split.rows["validation"], 1)].value_counts()
    assert (drawn - table["column 4"].value_counts() / 5).abs().max() < 1
    assert split_table(table, target="column 4", test=test, seed=1).rows != split.rows
    record = train(table, "column 4", test=test).record()
    assert record["split"] == {"method": "test given", "seed": 0}
    assert record["files"]["test"]["name"] == "test.csv"
    with pytest.raises(ValueError, match="no column 'column 4'"):
        train(table, "column 4", test=save(bare(patients.iloc[:, :3]), "unlabelled.csv"))
