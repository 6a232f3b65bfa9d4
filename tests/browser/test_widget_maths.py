"""The figures' JavaScript maths against xorcore, with no drawing involved."""

import json
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from playwright.sync_api import Error

import xorcore as xc
from worked import ADAM, OPPOSITE_TRAIN
from xorcore.network import ACTIVATIONS
from xorcore.training import OPTIMIZERS, STARTS
from xorcore.widgets import WatchItLearn
from xorcore.widgets.bundle import SOURCES, link

TRAIN_IN_BROWSER = """([start, { train, recipe }]) => {
  const run = new maths.run.Run(start, train, recipe.rate);
  run.trainTo(recipe.steps, () => false);
  const early = Array.from({ length: 101 }, (_, step) => run.networkAt(step));
  return JSON.stringify([early, run.losses().slice(0, 101), run.networkAt(recipe.steps)]);
}"""

FIT_IN_BROWSER = """([start, train, method]) => {
  const fit = new maths.fit.Fit(start, train, method);
  while (fit.steps < 50) fit.step();
  const last = fit.networkAt(50);
  return [fit.losses, train.X.map((x) => maths.network.logit(last, x))];
}"""
DRAW_IN_BROWSER = "([init, model]) => maths.start.drawStart(init, model, 2)"
POINTS = {"X": OPPOSITE_TRAIN.X.tolist(), "y": OPPOSITE_TRAIN.y.tolist()}


@pytest.fixture
def page(visit):
    page = visit("about:blank")
    modules = {path.stem: path for path in (SOURCES / "maths").glob("*.mjs")}
    page.add_script_tag(content=f"{link(**modules)}window.maths = {{ {', '.join(modules)} }};")
    return page


def flat(W, b, v, c):
    return np.concatenate([np.ravel(W), [] if b is None else b, v, [c]])


def for_browser(network):
    weights = {"vectors": network.W.T.tolist(), "b": network.b.tolist(), "v": network.v.tolist()}
    return weights | {"c": network.c, "activation": network.architecture.activation}


def short_run(activation, optimizer, init):
    recipe = xc.Recipe(optimizer, 0.05, 50, init=init, weight_decay=0.01)
    return xc.fit(xc.Architecture(3, activation), recipe, OPPOSITE_TRAIN, seed=2)


@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_all_that_the_package_can_train_trains_alike(page, activation):
    for optimizer, init in product(OPTIMIZERS, STARTS):
        run = short_run(activation, optimizer, init)
        start = for_browser(run.history.network_at(0))
        method = {"optimizer": optimizer, "rate": 0.05, "decay": 0.01}
        losses, logits = page.evaluate(FIT_IN_BROWSER, [start, POINTS, method])
        assert losses == pytest.approx(run.history.training_loss, abs=1e-9), (optimizer, init)
        assert logits == pytest.approx(run.network.logits(POINTS["X"]), abs=1e-9)


def test_each_start_is_drawn_alike_or_refused(page):
    model, drawn = {"width": 3, "activation": "tanh", "bias": True, "seed": 2}, []
    for init in STARTS:
        try:
            found = page.evaluate(DRAW_IN_BROWSER, [init, model])
        except Error as error:
            assert f'do not know the start "{init}"' in error.message
            continue
        start = short_run("tanh", "sgd", init).history.network_at(0)
        weights = flat(np.transpose(found["vectors"]), found["b"], found["v"], found["c"])
        assert weights == pytest.approx(flat(start.W, start.b, start.v, start.c), abs=1e-15)
        drawn.append(init)
    assert "fan_in_uniform" in drawn


def test_an_unknown_activation_or_optimiser_is_refused_by_name(page):
    start = {"vectors": [[1, 1]], "v": [1], "c": 0}
    unknown = start | {"activation": "unheard-of"}
    with pytest.raises(Error, match='do not know the activation "unheard-of"'):
        page.evaluate(FIT_IN_BROWSER, [unknown, POINTS, {"rate": 1}])
    with pytest.raises(Error, match='do not know the activation "unheard-of"'):
        page.evaluate("(network) => maths.network.logit(network, [0, 0])", unknown)
    with pytest.raises(Error, match='do not know the optimiser "unheard-of"'):
        page.evaluate(FIT_IN_BROWSER, [start, POINTS, {"rate": 1, "optimizer": "unheard-of"}])


@pytest.mark.parametrize(("width", "hidden_bias"), [(4, False), (4, True), (10, True)])
def test_training_agrees_with_fit_for_every_seed(page, width, hidden_bias):
    given = WatchItLearn(OPPOSITE_TRAIN, widths=[width], hidden_bias=hidden_bias)._given
    architecture = xc.Architecture(width, "relu", hidden_bias)
    recipe = xc.Recipe("adam", 0.01, 2000, init="fan_in_uniform") if hidden_bias else ADAM
    runs = xc.sweep(architecture, recipe, OPPOSITE_TRAIN, seeds=range(1, 21))
    for seed, accuracy in enumerate(runs.accuracies(OPPOSITE_TRAIN), start=1):
        start = given["starts"][str(width)][seed - 1]
        early, losses, last = json.loads(page.evaluate(TRAIN_IN_BROWSER, [start, given]))
        run = xc.fit(architecture, replace(recipe, epochs=100), OPPOSITE_TRAIN, seed=seed)
        for step, found in enumerate(early):
            expected = run.history.network_at(step)
            np.testing.assert_allclose(
                flat(np.transpose(found["vectors"]), found["b"], found["v"], found["c"]),
                flat(expected.W, expected.b, expected.v, expected.c),
                rtol=0,
                atol=1e-9,
            )
        np.testing.assert_allclose(losses, run.history.training_loss, rtol=0, atol=1e-9)
        network = xc.Network(W=np.transpose(last.pop("vectors")), **last, activation="relu")
        assert xc.evaluate(network, OPPOSITE_TRAIN).accuracy == accuracy, f"seed {seed}"


@pytest.mark.parametrize("rule", [xc.opposite_sign, xc.same_sign])
def test_accuracy_by_area_matches_a_fine_grid(page, rule):
    centres = np.linspace(-1, 1, 1001)[:-1] + 0.001
    X = np.stack(np.meshgrid(centres, centres), axis=-1).reshape(-1, 2)
    grid = xc.Dataset(X, rule(X))
    rng = np.random.default_rng(0)
    for _ in range(5):
        W, v, c = rng.uniform(-1, 1, (2, 4)), rng.normal(size=4), rng.normal(0, 0.2)
        found = page.evaluate(
            "(given) => maths.geometry.accuracyByArea(...given)",
            [rule.__name__, {"v": [0, 0], "c": c}, W.T.tolist(), v.tolist()],
        )
        expected = xc.evaluate(xc.Network(W=W, v=v, c=c, activation="relu"), grid).accuracy
        assert found == pytest.approx(expected, abs=5e-4)


def test_a_zero_vector_and_a_zero_logit_are_counted_once_and_as_positive(page):
    # −R(x1 + x2) is 0, so positive, on all of one label-0 quadrant and half of each label-1 one.
    given = ["opposite_sign", {"v": [0, 0], "c": 0}, [[1, 1], [0, 0]], [-1, 3]]
    found = page.evaluate("(given) => maths.geometry.accuracyByArea(...given)", given)
    assert found == pytest.approx((1 + 0 + 0.5 + 0.5) / 4)


def test_the_boundary_of_a_disc_is_its_circle(page):
    disc = "([x1, x2]) => 0.5 - Math.hypot(x1, x2 - 0.3)"
    ends = page.evaluate(f"maths.grid.boundary(maths.grid.sampleGrid({disc}, 97), 97)")
    assert np.hypot(*(np.array(ends) - [0, 0.3]).T) == pytest.approx(0.5, abs=1e-3)
    segments = np.diff(np.reshape(ends, (-1, 2, 2)), axis=1)[:, 0]
    assert np.hypot(*segments.T).sum() == pytest.approx(np.pi, abs=1e-2)
