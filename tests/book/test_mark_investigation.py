"""Records from the investigation's own cell: honest, altered and beyond checking."""

import json
import re

import pytest

from extensions.marking import sheets
from sources import PAGES
from submissions import answers, investigate, mark_here

pytestmark = pytest.mark.slow

TANH = '"relu"', '"tanh"'
# Steps this long make descent chaotic, so that a last bit decides where a run ends.
CHAOTIC = [TANH, TANH, ('"adam", learning_rate=0.03, epochs=200', '"sgd", 8.0, 200, 16')]


def altered(text, change):
    record = json.loads(text)
    change(record)
    return json.dumps(record)


def one_more_right(record):
    """Consistently, so that only running it again can tell."""
    test = record["tests"][0]
    tp, fp, fn, tn = test["tp"] + 1, test["fp"], test["fn"] - 1, test["tn"]
    test.update(tp=tp, fn=fn, accuracy=(tp + tn) / 200)
    test.update(precision=tp / (tp + fp), recall=tp / (tp + fn))


def shift_losses(by):
    def change(record):
        for each in record["candidates"]:
            each["validation_losses"] = [loss + by for loss in each["validation_losses"]]

    return change


def swap_winner(record):
    record["selected"]["name"] = {"first": "second", "second": "first"}[record["selected"]["name"]]


@pytest.fixture(scope="module")
def honest():
    return investigate(5, TANH)[0]


@pytest.fixture(scope="module")
def rows(honest):
    elsewhere = "compare(candidates, train,", "compare(candidates, nudged(train),"
    nudged = (
        "def ring(",
        ("def nudged(data):\n    return xc.Dataset(np.nextafter(data.X, 2), data.y)\ndef ring("),
    )
    chaotic = json.loads(investigate(6, *CHAOTIC)[0])
    other_machine = json.loads(investigate(6, *CHAOTIC, elsewhere, nudged)[0])
    other_machine["data"] = chaotic["data"]
    records = {
        "rounded": altered(honest, shift_losses(1e-9)),
        "accuracy": altered(honest, lambda record: record["tests"][0].update(accuracy=0.99)),
        "counts": altered(honest, one_more_right),
        "losses": altered(honest, shift_losses(-0.001)),
        "winner": altered(honest, swap_winner),
        "chaotic": json.dumps(other_machine),
        "chaotic counts": altered(json.dumps(chaotic), one_more_right),
        "own rule": investigate(7, ("0.65", "0.6"))[0],
        "features": investigate(8, ("adam),", "adam, np.square),"))[0],
        "cut": '{"format": 1, "tests": []}',
    }
    files = {student: {"record.json": text} for student, text in records.items()}
    files |= {"honest": {"a.json": answers(files={"record.json": honest}), "b.txt": honest}}
    marked = {
        name: mark_here(own) for name, own in (files | {"none": {"a.json": answers()}}).items()
    }
    for name, marks in marked.items():
        marks.student.name, marks.student.id = name, ""
    headings, *table = sheets.investigation_table([marked[name] for name in sorted(marked)])
    assert len(table) == len(records) + 2
    rows = {row[0]: dict(zip(headings, map(str, row), strict=True)) for row in table}
    return {
        name: row | {"problems": " ".join(marked[name].problems())} for name, row in rows.items()
    }


def test_a_record_is_summarised(rows, honest):
    row, record = rows["honest"], json.loads(honest)
    assert (row["file"], row["data seed"], row["seeds"]) == ("record.json in a.json", "5", "5")
    assert (row["problems"], "only the last run" in row["note"]) == ("", True)
    assert row["what differs"] == "activation: relu or tanh"
    assert row["winner"] == record["selected"]["name"]
    assert all(row[count] == str(record["tests"][0][count]) for count in ("tp", "fp", "fn", "tn"))
    assert row["same seed as"] == "accuracy, counts, losses, rounded, winner"
    assert (rows["own rule"]["same seed as"], rows["own rule"]["what differs"]) == ("", "nothing")


@pytest.mark.parametrize(
    ("student", "verdict", "reason"),
    [
        ("honest", "yes", ""),
        ("rounded", "yes", ""),
        ("accuracy", "no", "accuracy is 0.99"),
        ("counts", "no", "The tp of test 1"),
        ("losses", "no", "The loss of first with seed 0"),
        ("winner", "no", "least mean loss"),
        ("chaotic", "could not be checked", "rounding"),
        ("chaotic counts", "no", "The tp of test 1"),
        ("own rule", "could not be checked", "rule=ring"),
        ("features", "could not be checked", "features of its own"),
        ("cut", "could not be checked", "not laid out"),
        ("none", "could not be checked", "No record"),
    ],
)
def test_running_it_again_tells_a_change_from_rounding(rows, student, verdict, reason):
    assert rows[student]["reproduced"] == verdict
    assert reason in rows[student]["reason"]
    assert ("not reproduced" in rows[student]["problems"]) == (verdict == "no")


def test_the_model_report_quotes_a_real_run():
    guide = PAGES["teaching"]
    report = " ".join(re.findall("^> (.*)", guide.partition("### A model report")[2], re.MULTILINE))
    seed, seeds = (
        re.search(r"`my_seed` set to (\d+)", guide)[1],
        re.search(r"(\d+) seeds", report)[1],
    )
    _, printed = investigate(seed, TANH, ("range(5)", f"range({seeds})"))
    result = r"[\d.]+ ± [\d.]+|\d+ of \d+ \(.*?\)|TP .*? TN \d+"
    assert re.findall(result, report) == re.findall(result, printed) != []
    assert "chosen: second" in printed
