"""A program written against the first release. It must run unchanged, so only ever add to it."""

import dataclasses
import io
import json
import warnings

import numpy as np
import pytest
from matplotlib.text import Text

import xorcore as xc
from xorcore import plots, tables, widgets
from xorcore.diagnosis import Diagnosis
from xorcore.exercises import Verdict, check
from xorcore.metrics import Report
from xorcore.selection import Candidate, Comparison, FrozenModel, ReusedTestWarning, Trial, compare
from xorcore.sweeps import SeedRun, Sweep
from xorcore.training import History, Run

train = xc.sample(120, seed=661, rule=xc.same_sign)
validation = xc.sample(n=60, seed=662, rule=xc.same_sign)
test = xc.sample(80, seed=663, rule=xc.same_sign)
shape = xc.Architecture(12, "tanh", True)
recipe = xc.Recipe("sgd", 0.1, 500, 16, "fan_in_normal")
exact = xc.Network(W=[[1, 1, -1, -1], [1, -1, 1, -1]], v=[1, -1, -1, 1], c=0, activation="relu")


def test_training():
    run = xc.fit(shape, recipe, train, validation=validation, seed=7, start=None)
    assert (type(run), type(run.history)) == (Run, History)
    assert repr(run) == "Run(seed=7, best_epoch=304, validation_loss=0.2274)"
    assert run.history.training_loss.shape == run.history.validation_loss.shape == (501,)
    assert run.history.network_at(304).architecture == shape
    assert list(run.network.gradients(train)) == ["W", "b", "v", "c"]
    runs = xc.sweep(shape, dataclasses.replace(recipe), train, validation=validation, seeds=[7])
    assert (type(runs), type(runs[0]), runs[0].diverged) == (Sweep, SeedRun, False)
    assert repr(runs[0]) == "SeedRun(seed=7, best_epoch=304, validation_loss=0.2274)"
    assert (runs.best_epochs.tolist(), runs.accuracies(test).tolist()) == ([304], [0.9625])
    assert issubclass(xc.DivergedError, ValueError)


def test_networks_and_metrics():
    assert exact.hidden([[0.5, 0.25]]).tolist() == [[0.75, 0.25, 0, 0]]
    assert exact.scores([[0, 1]]).tolist() == [0.5]
    assert exact.predict([[0, 1]], threshold=0.6).tolist() == [0]
    assert dataclasses.replace(exact, c=1).logits([[0, 1]]).tolist() == [1]
    assert xc.cross_entropy([1, 0], logits=[2, -2]) == pytest.approx(0.1269, abs=1e-4)
    square = xc.grid(side=10, rule=xc.opposite_sign)
    assert xc.evaluate(exact, square, threshold=0.5) == Report(0, 50, 50, 0, exact.loss(square))
    assert isinstance(xc.diagnose(exact, train), Diagnosis)
    bounds = xc.exact_interval(successes=0, trials=46, confidence=0.95, alternative="less")
    assert bounds == pytest.approx((0, 1 - 0.05 ** (1 / 46)))
    assert xc.Architecture.logistic().parameter_count(features=2) == 3


def test_selection_and_its_record(tmp_path):
    candidates = [Candidate.majority(), Candidate("wide", shape, recipe, features=None)]
    comparison = compare(candidates, train, validation, seeds=[7])
    model = comparison.freeze(threshold=0.5)
    assert (type(comparison), type(comparison["wide"]), type(model)) == (
        Comparison,
        Trial,
        FrozenModel,
    )
    assert model.test(test).accuracy == np.mean(model.predict(test.X) == test.y) == 0.9625
    with pytest.warns(ReusedTestWarning):
        model.test(test)
    model.write_record(str(tmp_path / "record.json"))
    record = json.loads((tmp_path / "record.json").read_text(encoding="utf-8"))
    assert (record["format"], record["test_openings"], record["tests"][0]["tp"]) == (1, 2, 31)
    assert record["selected"] == {"name": "wide", "seed": 7, "epoch": 304}
    assert record["data"]["train"]["source"] == "sample(120, seed=661, rule=same_sign)"


def test_tables(tmp_path):
    path = tmp_path / "points.csv"
    rows = [f"{a:.3f},{b:.3f},{y}" for (a, b), y in zip(train.X, train.y, strict=True)]
    path.write_text("\n".join(["a,b,y", *rows]))
    assert tables.read_table(path).shape == (120, 3)
    with warnings.catch_warnings(action="ignore", category=tables.TableWarning):
        split = tables.split_table(path, target="y", seed=1)
        comparison = tables.compare_table(split, seeds=[1])
        model = comparison.freeze()
        results = [split, comparison, model, model.test()]
    kinds = [tables.TableSplit, tables.TableComparison, tables.TableModel, tables.TableReport]
    assert list(map(type, results)) == kinds
    assert len(model.predict(path)) == 120


def contents(figure):
    """The words of a figure, and each x and each y at which it draws a line or a dot."""
    places = [line.get_xydata() for axes in figure.axes for line in axes.lines]
    places += [dots.get_offsets() for axes in figure.axes for dots in axes.collections]
    xs, ys = np.vstack([np.empty((0, 2)), *places]).T
    return {text.get_text() for text in figure.findobj(Text)}, {*xs}, {*ys}


def test_figures():
    run = xc.fit(shape, dataclasses.replace(recipe, epochs=2), train, validation=validation, seed=1)
    x1, x2, losses = *train.X.T, run.history.training_loss
    names = {"xlabel": "x", "ylabel": "y"}
    for figure, *expected in [
        (plots.accuracy_by_width({4: [0.5]}, {4: [0.6]}), ["width 4", "test"], [], [0.5, 0.6]),
        (plots.activations(), ["ReLU", "tanh", "slope"], [], [0, 1]),
        (plots.array_shapes(cases=16, features=2, width=12), ["$X$\n16×2"], [], []),
        (plots.confusion(Report(31, 2, 3, 44, 0.2)), ["31", "2", "3", "44"], [], []),
        (plots.dots({"a": [1.5]}, xlabel="x"), "ax", [1.5], []),
        (plots.estimates([1.5, 2], [2.5, 1], **names), "xy", [1.5, 2], [2.5, 1]),
        (plots.feature_space(train, **names), "xy", x1, x2),
        (plots.histograms({"a": [1, 2]}, **names, mark=1.5), "axy", [1.5], []),
        (plots.learning({"a": run}, train, epoch=1), "a", x1, [*x2, *losses]),
        (plots.loss_curves({"a": run}), "a", [0, 1, 2], [*losses, *run.history.validation_loss]),
        (plots.points(train), ["label 0", "label 1"], x1, x2),
        (plots.rates({"a": (1, 2)}, xlabel="x"), "ax", [0.5, *xc.exact_interval(1, 2)], []),
        (plots.regions({"a": exact}, train, vectors=True, errors=True), ["a", "error"], x1, x2),
        (plots.units(exact), ["their sum, the logit", r"$-1 \times H_2$"], [], []),
    ]:
        figure.savefig(saved := io.BytesIO(), format="png", dpi=20)
        assert saved.getvalue().startswith(b"\x89PNG")
        for wanted, found in zip(expected, contents(figure), strict=True):
            assert {*wanted} <= found


def test_interactive_figures():
    opposite = xc.sample(200, seed=1, rule=xc.opposite_sign)
    line = widgets.BeatTheLine(opposite)
    built = widgets.BuildTheLogit(train, rule=xc.same_sign, start=exact)
    learning = widgets.WatchItLearn(opposite, widths=(2, 4), hidden_bias=True)
    cut = widgets.MoveTheThreshold(exact, validation)
    panel = widgets.retraining_panel(train, validation)
    assert line.network.architecture == xc.Architecture.logistic()
    assert built.network.logits(test.X) == pytest.approx(exact.logits(test.X))
    assert learning.width in (2, 4)
    assert learning.network.architecture == xc.Architecture(learning.width, "relu", True)
    assert (cut.threshold, cut.report) == (0.5, xc.evaluate(exact, validation))
    for widget in (line, built, learning, cut, panel):
        shown, _ = widget._repr_mimebundle_()  # live in Jupyter, and a picture elsewhere
        assert shown["application/vnd.jupyter.widget-view+json"]["model_id"] == widget.model_id
        assert shown["image/png"]


def test_checks():
    assert check("vector_features", lambda X, W: np.maximum(X @ W, 0)).passed
    names = """corner_accuracy dead_units three_units stable_loss relu_gradients chance_of_success
        chance_of_four precision_and_recall negatives_needed chance_lower standardise"""
    for name in names.split():
        verdict = check(name, lambda *_: None)
        assert (type(verdict), verdict.passed) == (Verdict, False)
