"""What the figures plot, since nbval does not compare pictures."""

import io
from dataclasses import replace

import matplotlib as mpl
import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

import xorcore as xc
from worked import EXACT, SGD, TRAIN, VALIDATION, random_data
from xorcore import plots
from xorcore.metrics import Report

RUN = xc.fit(xc.Architecture(4), replace(SGD, epochs=40), TRAIN, validation=VALIDATION, seed=7)


def scattered(axes, label):
    return next(c for c in axes.collections if c.get_label() == label).get_offsets().data


def test_points_are_told_apart_by_label_and_the_readers_style_is_untouched():
    before = dict(mpl.rcParams)
    (axes,) = plots.points(TRAIN).axes
    for label in (0, 1):
        assert np.array_equal(scattered(axes, f"label {label}"), TRAIN.X[TRAIN.y == label])
    assert axes.get_aspect() == 1
    assert dict(mpl.rcParams) == before


def test_regions_shade_the_prediction_and_circle_the_errors():
    right_half = xc.Network(v=[1, 0])
    first, second = plots.regions({"a": right_half, "b": EXACT}, TRAIN, errors=True).axes
    assert first.images[0].get_array()[0, [0, -1]].tolist() == [-1, 1]
    assert second.images[0].origin == "lower"
    assert second.images[0].get_array()[[0, -1], 0].tolist() == [1, -1]
    assert np.array_equal(scattered(first, "error"), TRAIN.X[(TRAIN.X[:, 0] >= 0) != TRAIN.y])
    assert len(scattered(second, "error")) == 0


def test_the_units_add_up_to_the_logit():
    images = {axes.get_title(): axes.images[0].get_array() for axes in plots.units(EXACT).axes}
    total = images.pop("their sum, the logit")
    assert len(images) == 4
    np.testing.assert_allclose(sum(images.values()), total, atol=1e-12)


def test_feature_space_draws_the_line_of_equality():
    (axes,) = plots.feature_space(xc.Dataset([[2, 1]], [0]), xlabel="a", ylabel="b").axes
    assert np.array_equal(*axes.lines[0].get_data())
    assert scattered(axes, "label 0").tolist() == [[2, 1]]


def test_learning_shows_the_chosen_epoch():
    square, curve = plots.learning({"run": RUN}, TRAIN, epoch=30).axes
    network = RUN.history.network_at(30)
    tips = np.array([arrow.xy for arrow in square.texts if not arrow.get_text()])
    np.testing.assert_allclose(tips, 0.9 * network.W.T / np.linalg.norm(network.W, axis=0).max())
    assert np.array_equal(scattered(square, "predicted 1"), TRAIN.X[network.predict(TRAIN.X) == 1])
    assert curve.lines[1].get_xydata().tolist() == [[30, RUN.history.training_loss[30]]]


def test_arrows_that_hide_each_other_are_counted():
    network = xc.Network(W=[[1, 2, 1, -1], [1, 2, 1.1, 0]], v=np.ones(4), activation="relu")
    (axes,) = plots.regions({"a": network}, vectors=True).axes
    assert [text.get_text() for text in axes.texts if text.get_text()] == ["×3"]


def test_loss_curves_mark_the_checkpoint():
    training, validation, checkpoint = plots.loss_curves({"run": RUN}).axes[0].lines
    assert np.array_equal(training.get_ydata(), RUN.history.training_loss)
    assert np.array_equal(validation.get_ydata(), RUN.history.validation_loss)
    assert checkpoint.get_xydata().tolist() == [[RUN.best_epoch, RUN.validation_loss]]


def test_confusion_has_true_labels_in_rows():
    (axes,) = plots.confusion(Report(tp=31, fp=1, fn=3, tn=46, loss=0)).axes
    cells = {t.get_text(): tuple(map(round, t.get_position())) for t in axes.texts}
    assert [cells[count] for count in ("46", "1", "3", "31")] == [(0, 0), (1, 0), (0, 1), (1, 1)]
    assert (cells["false positives"], axes.get_ylabel()) == ((1, 0), "true label")


def test_rates_draw_the_exact_interval():
    interval, dot = plots.rates({"a": (14, 20)}, xlabel="").axes[0].lines
    assert tuple(interval.get_xdata()) == xc.exact_interval(14, 20)
    assert dot.get_xdata() == [0.7]


def test_jitter_separates_equal_values_without_changing_them():
    (axes,) = plots.accuracy_by_width({4: [1.0] * 10}, {4: [0.9] * 10}).axes
    places, heights = scattered(axes, "test").T
    assert (len(set(places)), set(heights)) == (10, {0.9})
    values, places = scattered(plots.dots({"a": [3, 3, 6]}, xlabel="").axes[0], "one run").T
    assert (values.tolist(), len(set(places))) == ([3, 3, 6], 3)


@pytest.mark.parametrize("values", [[1, 1], np.arange(101) / 200, TRAIN.X[:, 0]])
def test_histograms_count_every_value(values):
    (axes,) = plots.histograms({"a": values}, xlabel="").axes
    assert sum(bar.get_height() for bar in axes.patches) == len(values)


def test_estimates_put_the_truth_across():
    (axes,) = plots.estimates([1, 2], [3, 4], xlabel="", ylabel="").axes
    assert axes.collections[0].get_offsets().tolist() == [[1, 3], [2, 4]]


def test_diagrams_match_their_definitions():
    labels = {
        t.get_text() for t in plots.array_shapes(cases=16, features=2, width=12).axes[0].texts
    }
    assert {"$X$\n16×2", "$A$ and $H$\n16×12", "$z$\n16", "$W$: 2×12\n$b$: 12"} <= labels
    _, output, slope = plots.activations().axes[1].lines
    numerical = np.gradient(output.get_ydata(), output.get_xdata())
    np.testing.assert_allclose(slope.get_ydata(), numerical, atol=1e-3)


def test_a_readers_names_are_not_parsed_as_maths():
    name = r"<b> $5 to \nonsense $6"
    for figure in [
        plots.regions({name: EXACT}),
        plots.learning({name: RUN}, TRAIN),
        plots.loss_curves({name: RUN}),
        plots.rates({name: (1, 2)}, xlabel=name),
        plots.dots({name: [1]}, xlabel=name),
        plots.histograms({name: [1]}, xlabel=name, ylabel=name),
        plots.estimates([1, 2], [1, 2], xlabel=name, ylabel=name),
        plots.feature_space(TRAIN, xlabel=name, ylabel=name),
    ]:
        figure.savefig(io.BytesIO())
        shown = [text for text in figure.findobj(mpl.text.Text) if text.get_text() == name]
        assert shown
        assert not any(text.get_parse_math() for text in shown)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: plots.points(random_data(5, 3, 0)), "two features"),
        (lambda: plots.regions(EXACT), "must be a dict"),
        (lambda: plots.regions({"a": RUN}), r"Pass its \.network"),
        (lambda: plots.regions({"a": EXACT}, errors=True), "data must be"),
        (lambda: plots.units(xc.Network(v=[1, 1])), "four units"),
        (lambda: plots.dots({"a": [np.nan]}, xlabel=""), "NaN"),
        (lambda: plots.accuracy_by_width({4: [1]}, {10: [1]}), "same widths"),
    ],
)
def test_mistakes_are_named(mistake, message):
    with pytest.raises(ValueError, match=message):
        mistake()


@pytest.mark.parametrize("X", [3 * TRAIN.X, TRAIN.X * [1000, 1] + [5000, 0], TRAIN.X - 1.2])
def test_no_case_falls_outside_the_picture(X):
    data = xc.Dataset(X, TRAIN.y)
    for figure in [
        plots.points(data),
        plots.regions({"a": EXACT}, data, vectors=True, errors=True),
        plots.learning({"a": RUN}, data),
        plots.feature_space(data, xlabel="a", ylabel="b"),
    ]:
        assert all(figure.axes[0].viewLim.contains(*point) for point in X)


def test_the_shading_grows_with_the_picture():
    beyond_two = xc.Network(v=[1, 0], c=-2)
    (image,) = plots.regions({"a": beyond_two}, xc.Dataset(3 * TRAIN.X, TRAIN.y)).axes[0].images
    assert image.get_extent() == [-3, 3, -3, 3]
    assert (image.get_array() > 0).mean() == pytest.approx(1 / 6, abs=0.005)


def test_rate_curves_draw_each_interval_under_the_prediction():
    counts = {2: (0, 10), 4: (14, 20)}
    figure = plots.rate_curves({"a": counts}, predicted={"b": np.sqrt}, xlabel="x", ylabel="y")
    (axes,) = figure.axes
    x, y = axes.lines[0].get_data()
    assert (x[0], x[-1], y.tolist()) == (2, 4, np.sqrt(x).tolist())
    marks, _, (bars,) = axes.containers[0]
    assert marks.get_xydata().tolist() == [[2, 0], [4, 0.7]]
    np.testing.assert_allclose(bars.get_segments()[1][:, 1], xc.exact_interval(14, 20))
    assert "a at 4: 14 of 20 (0.457 to 0.881)" in repr(figure)


def test_mean_curves_draw_students_interval():
    figure = plots.mean_curves({"a": {5: [1, 2, 3]}}, xlabel="x", ylabel="y")
    _, _, (bars,) = figure.axes[0].containers[0]
    margin = 4.302653 / np.sqrt(3)
    np.testing.assert_allclose(bars.get_segments()[0][:, 1], [2 - margin, 2 + margin], atol=1e-6)
    assert "a at 5: 2.00 ± 2.48" in repr(figure)


def test_the_pull_names_its_tips_and_marks_the_vectors():
    g = np.sin(2 * np.radians(np.arange(360)))
    square, curve = plots.pull(g, TRAIN, network=EXACT).axes
    assert [text.get_text() for text in curve.texts] == ["45°", "135°", "225°", "315°"]
    assert np.array_equal(curve.lines[0].get_ydata()[:360], g)
    assert curve.lines[-1].get_xdata().tolist() == [45, 315, 135, 225]
    x1, x2 = square.patches[0].get_xy().T  # the positive petals
    assert (x1 * x2 > -1e-12).all()


def test_images_keep_their_pixels_in_place_and_their_signs_in_colour():
    pair = np.zeros(128)
    pair[[1, 64 + 8]] = 4, 16
    single, both = plots.images({"signed": -np.eye(8).ravel(), "ink": pair}).axes
    assert single.images[0].get_clim() == (-1, 1)
    assert np.array_equal(single.images[0].get_array(), -np.eye(8))
    assert np.argwhere(both.images[0].get_array().filled(0)).tolist() == [[0, 1], [1, 9]]
    with pytest.raises(ValueError, match="not 65"):
        plots.images({"a": np.zeros(65)})


def test_a_case_is_drawn_as_its_own_image_where_there_is_room():
    data = xc.Dataset([[1, 1], [1, 0.99], [-1, 1]], [0, 0, 1])
    (axes,) = plots.image_scatter(data, np.eye(64)[:3], xlabel="a", ylabel="b").axes
    assert [list(box.xy) for box in axes.artists] == [[1, 1], [-1, 1]]
    assert [box.offsetbox.get_data().argmax() for box in axes.artists] == [0, 2]


def test_wiring_draws_a_link_for_each_weight_and_dashes_the_negative():
    (axes,) = plots.wiring([[[1, 0], [-2, 3]], [[1], [-1]]], "abc").axes
    assert [line.get_linestyle() for line in axes.lines] == ["-", "--", "-", "-", "--"]
    assert [len(column.get_offsets()) for column in axes.collections] == [2, 2, 1]
    with pytest.raises(ValueError, match="multiplied in order"):
        plots.wiring([np.ones((2, 3)), np.ones((2, 1))], "abc")


def test_each_end_of_the_interval_leaves_a_tail_of_one_in_forty():
    low, high = ([bar.get_height() for bar in a.patches] for a in plots.interval_ends(14, 20).axes)
    assert [sum(low[14:]), sum(high[:15]), sum(low)] == pytest.approx([0.025, 0.025, 1])


def test_the_interval_ends_leave_out_counts_too_rare_to_see():
    for axes in plots.interval_ends(77, 80).axes:
        left, right = axes.get_xlim()
        shown = [bar.get_height() for bar in axes.patches if left < bar.get_x() < right]
        assert len(shown) < 25
        assert sum(shown) > 0.995


def test_regions_shade_a_scikit_learn_classifier_too():
    tree = DecisionTreeClassifier().fit([[-1, 0], [1, 0]], [0, 1])
    (image,) = plots.regions({"tree": tree}).axes[0].images
    assert image.get_array()[0, [0, -1]].tolist() == [-1, 1]
    with pytest.raises(ValueError, match="must be of type Network"):
        plots.regions({"tree": tree}, vectors=True)


def test_each_fold_doubles_the_changes_of_colour():
    boards = plots.folds(lambda X: 2 * abs(X) - 1, EXACT).axes[3:]
    rows = [axes.images[0].get_array()[100] for axes in boards]
    assert [np.count_nonzero(np.diff(row)) for row in rows] == [1, 2, 4]


def test_curves_and_predictions_are_drawn_at_their_values():
    u, height = plots.curves({"a": np.sin, "b": np.square}, xlabel="u").axes[0].lines[-1].get_data()
    assert np.array_equal(height, u**2)
    (axes,) = plots.curves({"a": np.square}, xlabel="u", ylabel="h", at=[4, 5]).axes
    assert (axes.lines[-1].get_xydata().tolist(), axes.get_ylabel()) == ([[4, 16], [5, 25]], "h")
    (axes,) = plots.dots({"a": [1, 2]}, xlabel="x", predicted={"b": 3}).axes
    assert axes.lines[0].get_xdata() == [3, 3]
