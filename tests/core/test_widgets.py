"""The Python side of the interactive figures: their inputs, their state and their stored output."""

import base64
import json
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest

import xorcore as xc
from worked import ADAM, CORNERS, FOUR_VECTORS, OPPOSITE_TRAIN, TRAIN, VALIDATION
from xorcore.widgets import (
    BeatTheLine,
    BuildTheLogit,
    DrawTwoDigits,
    FeelThePull,
    FoldTheSquare,
    MoveTheThreshold,
    Playground,
    TraceTheBlame,
    WalkDownhill,
    WatchItLearn,
    retraining_panel,
)

LINE = xc.Network(v=[1.0, -2.0], c=0.25)
DIAGONALS = np.array([[1, -1, 1, -1], [1, -1, -1, 1]])
WIDE = xc.Dataset(np.zeros((2, 3)), [0, 1])
FAR = xc.Dataset([[0, 0], [3, -1]], [0, 1])
IMAGES, DIGITS = (part[:20] for part in xc.digits())
READER = xc.Network(v=np.linspace(-1, 1, 64))


def two_digits(reader=READER, images=IMAGES, digits=DIGITS, **networks):
    return DrawTwoDigits(reader, images, digits, mean=IMAGES.mean(axis=0), networks=networks)


def relu(W=DIAGONALS, v=(1, 1, -1, -1), **others):
    return xc.Network(W=W, v=v, activation="relu", **others)


def operate(figure, **changes):
    """Deliver a change as the browser does."""
    figure.set_state({"_state": figure._state | changes})


def test_importing_xorcore_leaves_the_widgets_out():
    code = "import sys, xorcore; sys.exit('ipywidgets' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: BeatTheLine(OPPOSITE_TRAIN.X), "train must be of type Dataset"),
        (lambda: BeatTheLine(TRAIN), "120 of the 120 labels"),
        (lambda: BeatTheLine(xc.Dataset([[1, 1]], [0])), "needs both"),
        (lambda: BuildTheLogit(TRAIN), "xc.opposite_sign, but 120"),
        (lambda: BuildTheLogit(TRAIN, rule="same_sign"), "rule must be"),
        (lambda: BuildTheLogit(OPPOSITE_TRAIN, start=DIAGONALS), "start must be of type"),
        (lambda: BuildTheLogit(OPPOSITE_TRAIN, start=LINE), "four ReLU units"),
        (lambda: BuildTheLogit(OPPOSITE_TRAIN, start=relu(b=[0, 0, 0, 1])), "hidden biases"),
        (lambda: BuildTheLogit(OPPOSITE_TRAIN, start=relu(2 * DIAGONALS)), "outside the square"),
        (lambda: BuildTheLogit(OPPOSITE_TRAIN, start=relu(c=-6)), "beyond ±5"),
        (lambda: WatchItLearn(WIDE), "train has 3"),
        (lambda: WatchItLearn(FAR), "reaches 3"),
        (lambda: WatchItLearn(TRAIN, widths=4), "widths must be a list"),
        (lambda: WatchItLearn(TRAIN, widths=[]), "at least one"),
        (lambda: WatchItLearn(TRAIN, widths=[0]), "A width"),
        (lambda: WatchItLearn(TRAIN, widths=[51]), "at most 50, not 51"),
        (lambda: WatchItLearn(TRAIN, hidden_bias="yes"), "hidden_bias must be"),
        (lambda: MoveTheThreshold(VALIDATION, LINE), "network must be of type"),
        (lambda: MoveTheThreshold(LINE, WIDE), "takes 2 features"),
        (FoldTheSquare, "either train"),
        (lambda: FoldTheSquare(OPPOSITE_TRAIN, folds=2), "either train"),
        (lambda: FoldTheSquare(TRAIN), "xc.opposite_sign, but 120"),
        (lambda: FoldTheSquare(folds=5), "folds must be"),
        (lambda: WalkDownhill(TRAIN), "xc.opposite_sign, but 120"),
        (lambda: WalkDownhill(OPPOSITE_TRAIN).path("momentum"), "optimizer must be"),
        (lambda: FeelThePull(FAR), "reaches 3"),
        (lambda: two_digits(reader=LINE), "64 pixels"),
        (lambda: two_digits(images=IMAGES / 16), "from 0 to 16"),
        (lambda: two_digits(images=IMAGES - 4), "not centred"),
        (lambda: two_digits(digits=DIGITS[1:]), "all 20 images"),
        (lambda: two_digits(mine=READER), "mine must lead from 128 pixels"),
        (lambda: two_digits(mine=[(np.ones((128, 2)), [0, 0])]), "to one logit"),
        (lambda: two_digits(mine=xc.Network(W=[[1]], v=[1], activation="tanh")), "not tanh"),
        (lambda: Playground("spiral"), "experiment must be.*haystack"),
        (lambda: retraining_panel(TRAIN, None), "validation must be of type"),
        (lambda: retraining_panel(TRAIN, WIDE), "validation has 3"),
        (lambda: retraining_panel(TRAIN, FAR), "validation reaches 3"),
    ],
)
def test_bad_input_is_refused_with_its_cause(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()


@pytest.mark.parametrize(
    ("make", "finding"),
    [
        (lambda: BeatTheLine(OPPOSITE_TRAIN), "fitted line: training accuracy 0.690"),
        (lambda: BuildTheLogit(TRAIN, rule=xc.same_sign, start=relu()), "accuracy 1.000"),
        (lambda: WatchItLearn(OPPOSITE_TRAIN), "Seed 1, width 4, step 2,000"),
        (lambda: MoveTheThreshold(xc.Network(v=[0, 0], c=-1), TRAIN), "precision undefined"),
        (lambda: Playground("haystack"), "Haystack, seed 1: the regions"),
        (lambda: FoldTheSquare(OPPOSITE_TRAIN), "parted by one cut"),
        (lambda: FoldTheSquare(folds=2), "doubles"),
        (lambda: WalkDownhill(OPPOSITE_TRAIN), "rate 0.1: 0.36; rate 1: 0.23; rate 10: 0.80"),
        (lambda: FeelThePull(TRAIN), "petals"),
        (two_digits, "logits of their two images"),
        (TraceTheBlame, "Label 1, loss 0.911"),
        (lambda: retraining_panel(TRAIN, VALIDATION), "Width 12, learning rate 0.1, seed 7"),
    ],
)
def test_the_output_has_a_described_still_and_text_that_repeats(make, finding):
    (data, metadata), (again, _) = (make()._repr_mimebundle_() for _ in range(2))
    assert base64.b64decode(data["image/png"]).startswith(b"\x89PNG")
    assert finding in metadata["image/png"]["alt"]
    assert data["text/plain"] == again["text/plain"]


def test_the_metadata_that_anywidget_sets_for_colab_is_kept(monkeypatch):
    colab = SimpleNamespace(
        enable_custom_widget_manager=lambda: None,
        _widgets=SimpleNamespace(_installed_url="manager.js"),
    )
    figure = TraceTheBlame()
    monkeypatch.setitem(sys.modules, "google.colab.output", colab)
    _, metadata = figure._repr_mimebundle_()
    view = metadata["application/vnd.jupyter.widget-view+json"]
    assert view == {"colab": {"custom_widget_manager": {"url": "manager.js"}}}
    assert metadata["xorcore"]["module"] == "trace-the-blame.mjs"


def test_the_text_notices_changed_inputs_but_not_their_last_bits():
    def text(c):
        figure = MoveTheThreshold(xc.Network(v=[0, 0], c=c), VALIDATION)
        return figure._repr_mimebundle_()[0]["text/plain"]

    assert text(0) == text(1e-12) == text(-1e-12) != text(1e-3)


def test_the_site_gets_the_starting_weights_to_the_last_bit():
    _, metadata = WatchItLearn(OPPOSITE_TRAIN)._repr_mimebundle_()
    start = json.loads(metadata["xorcore"]["model"])["_given"]["starts"]["4"][5]
    drawn = 0.1 * np.random.default_rng(6).standard_normal(13)
    assert [*np.ravel(start["vectors"]), *start["v"], start["c"]] == drawn.tolist()


def test_the_digits_figure_gets_a_network_as_the_layers_that_give_its_logits():
    rng = np.random.default_rng(0)
    network = relu(rng.normal(size=(128, 3)), [1, -2, 3], b=[0.1, 0.2, 0.3], c=4)
    ((_, (hidden, last)),) = two_digits(mine=network)._given["networks"]
    X = rng.normal(size=(5, 128))
    H = np.maximum(X @ np.transpose(hidden["vectors"]) + hidden["b"], 0)
    assert H @ last["vectors"][0] + last["b"] == pytest.approx(network.logits(X))


def test_the_line_is_readable():
    figure = BeatTheLine(OPPOSITE_TRAIN)
    operate(figure, ends=[[-0.8, 0.2], [0, -0.4]], steepness=2)
    assert [*figure.network.v, figure.network.c] == pytest.approx([1.2, 1.6, 0.64])


def test_a_fitted_line_of_zero_weights_is_still_a_preset():
    figure = BeatTheLine(CORNERS)
    operate(figure, **figure._given["fitted"])
    assert figure.network.loss(CORNERS) == pytest.approx(np.log(2))


def test_the_built_network_and_its_point_are_readable():
    figure = BuildTheLogit(TRAIN, rule=xc.same_sign, start=relu())
    operate(figure, point=[0.5, -0.2], c=1)
    assert figure.network.logits([figure.point]) == pytest.approx([-0.4 + 1])


def test_the_watched_network_replays_drags_up_to_its_step():
    figure = WatchItLearn(OPPOSITE_TRAIN)
    history = xc.fit(FOUR_VECTORS, ADAM, OPPOSITE_TRAIN, seed=6).history
    operate(figure, seed=6, step=1999, drags=[{"step": 2000, "unit": 3, "to": [-3, -3]}])
    assert repr(figure) == "WatchItLearn(seed=6, width=4, step=1999)"
    np.testing.assert_array_equal(figure.network.W, history.network_at(1999).W)
    operate(figure, step=2000)
    assert figure.network.W.T.tolist() == [*history.network_at(2000).W.T.tolist()[:3], [-3, -3]]
    operate(figure, step=4000)
    assert xc.evaluate(figure.network, OPPOSITE_TRAIN).accuracy >= 0.95


def test_the_code_names_a_sample_only_if_that_draws_the_same_data():
    call = "xc.sample(120, seed=661, rule=xc.same_sign)"
    assert WatchItLearn(TRAIN)._given["trainCode"] == call
    for other in (CORNERS, xc.Dataset(TRAIN.X, 1 - TRAIN.y, source=TRAIN.source)):
        assert WatchItLearn(other)._given["trainCode"] is None


@pytest.mark.parametrize(
    ("threshold", "tp_fp_fn_tn"),
    [
        (0, (3, 3, 0, 0)),
        (0.2, (3, 2, 0, 1)),
        (0.5, (2, 1, 1, 2)),  # a score of exactly 0.5 is positive
        (0.8, (1, 0, 2, 3)),
        (1, (0, 0, 3, 3)),
    ],
)
def test_the_report_follows_the_threshold_to_both_ends(threshold, tp_fp_fn_tn):
    # The logit is x1, so label 0 scores 0.05, 0.38 and 0.73, and label 1 scores 0.27, 0.5 and 0.95.
    cases = xc.Dataset([[z, 0] for z in (-3, -0.5, 1, -1, 0, 3)], [0, 0, 0, 1, 1, 1])
    figure = MoveTheThreshold(xc.Network(v=[1, 0]), cases)
    operate(figure, threshold=threshold)
    assert figure.threshold == threshold
    report = figure.report
    assert (report.tp, report.fp, report.fn, report.tn) == tp_fp_fn_tn
