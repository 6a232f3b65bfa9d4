"""Checks for the exercises on backpropagation, and on networks of any depth."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, pairwise
from typing import Any

import numpy as np
from numpy.random import Generator

from xorcore._checks import Floats, Labels
from xorcore.exercises._answer import Answer, Mistake
from xorcore.exercises._marking import expect, numbers, same, unpack
from xorcore.network import sigmoid

_Layers = list[tuple[Floats, Floats]]
_Problem = tuple[_Layers, Floats, Labels]


def _problems(rng: Generator) -> Iterator[_Problem]:
    """Networks of 3, 2, 5 and 1 layers. Equal widths come first, so a slip runs and is named.

    Each has a spread of inputs, and logits that reach so far: only in the last two does a score
    round to 1, and there one always does.
    """
    gentle = [(sizes, 1, 8) for sizes in ([4, 4, 4, 1], [3, 5, 1], [2, 7, 5, 6, 4, 1], [3, 1])]
    for sizes, spread, reach in [*gentle, ([3, 5, 1], 15, 60), ([3, 5, 1], 1, 60)]:
        while True:
            layers = [(rng.normal(size=(p, h)), rng.normal(size=h)) for p, h in pairwise(sizes)]
            X = rng.normal(0, spread, (11, sizes[0]))
            *hidden, z = _sums(layers, X)
            # Silent and active units, and both signs of logit, or a slip could hide.
            mixed = all(0.25 < np.mean(A > 0) < 0.75 for A in [*hidden, z])
            if mixed and all(np.abs(A).min() > 1e-3 for A in hidden):
                break
        (W, b), scale = layers[-1], 2 * reach / np.ptp(z)
        layers[-1] = scale * W, scale * (b - z.min()) - reach
        yield layers, X, rng.integers(2, size=11)


def _sums(layers: _Layers, X: Floats, floor: float = 0) -> list[Floats]:
    """Each layer's A. A `floor` of minus infinity leaves out ReLU."""
    sums: list[Floats] = []
    for W, b in layers:
        sums.append((np.maximum(sums[-1], floor) if sums else X) @ W + b)
    return sums


def check_deep_logits(answer: Answer, rng: Generator) -> None:
    for layers, X, _ in _problems(rng):
        z, linear = _sums(layers, X)[-1][:, 0], _sums(layers, X, -np.inf)[-1]
        usual = {
            "is never negative. Make sure that the last layer has no ReLU.": np.maximum(z, 0),
            "is a score: leave out the sigmoid.": sigmoid(z),
            "is that of a line: put ReLU between the layers.": linear,
            "leaves out the biases.": _sums([(W, 0 * b) for W, b in layers], X)[-1],
            "leaves out the last layer's bias.": z - layers[-1][1],
            "applies ReLU to X: it belongs after a layer.": _sums(layers, np.maximum(X, 0))[-1],
        }
        advice = "Each layer takes the output of the one before."
        expect(f"For {len(layers)} layer(s), the logit", answer(layers, X), z, usual, advice)


def _backward(layers: _Layers, X: Floats, y: Labels, slip: str = "") -> list[Floats]:
    *hidden, z = _sums(layers, X)
    dA = ((z if slip == "logit" else sigmoid(z)) - y[:, None]) / len(y)
    gradients = []
    for (W, _), A in zip(layers[::-1], [X, *hidden][::-1], strict=True):
        H = A if A is X or slip == "sum" else np.maximum(A, 0)
        gradients += [dA.sum(axis=0), H.T @ dA]
        dA = dA @ W.T * {"slope": 1, "output": H, "tanh": 1 - H**2}.get(slip, H > 0)
    return gradients[::-1]


_COLUMN = "\nA column minus the flat y is n by n: subtract y[:, None]."
_ROUNDING = "It is right for small logits. Here they reach 60, and a score s rounds to exactly 1"
_NO_QUOTIENT = "so never divide by 1 - s. Simplify on paper first: dz is (s - y) / n."
_SLIPS = {
    "logit": "starts from the logit minus the label: it should be the score.",
    "sum": "uses the layer's input from before ReLU: it should be H.",
    "slope": "leaves out the slope of ReLU: a silent unit passes nothing back.",
    "output": "multiplies by H, but the slope of ReLU is H > 0.",
    "tanh": "uses the slope of tanh; that of ReLU is 1 or 0.",
}


def _expect_gradients(given: list[Any], names: list[str], problem: _Problem, advice: str) -> None:
    """`given` and `names` have each layer's dW and then its db, the first layer's first."""
    right, n = _backward(*problem), len(problem[1])
    if all(map(same, map(numbers, names, given), right)):
        return  # without working out the wrong ones, which is slow in the page
    slips = {remark: _backward(*problem, slip) for slip, remark in _SLIPS.items()}
    for first in reversed(range(0, len(right), 2)):  # as the blame flows, to name the first slip
        for k, other in [(first, right[first + 1]), (first + 1, right[first])]:
            usual = {
                "is n times too large: did you sum instead of average?": n * right[k],
                "is n times too small: divide by n only once.": right[k] / n,
                "has the wrong sign: a gradient points uphill.": -right[k],
                f"is transposed: it should have shape {right[k].shape}.": right[k].T,
                "is the other gradient of its layer: the weights' comes before the bias's.": other,
            } | {remark: wrong[k] for remark, wrong in slips.items()}
            expect(names[k], given[k], right[k], usual, advice)


def check_relu_gradients(answer: Answer, rng: Generator) -> None:
    answer.forbid("gradients", "backward", "grad")
    for spread, reach in [(1, 5), (5, 25)]:  # in the second, clipping shows
        n = int(rng.integers(9, 14))
        X, y = rng.normal(0, spread, (n, 3)), rng.integers(2, size=n)
        W, b, v, c = rng.normal(size=(3, 5)), rng.normal(size=5), rng.normal(size=5), rng.normal()
        b[0] = 0.002 - X[0] @ W[:, 0]  # a unit that is barely active
        v *= reach / np.abs(np.maximum(X @ W + b, 0) @ v).max()
        given = unpack(answer(X, y, W, b, v, c), "dW", "db", "dv", "dc")
        names = [f"Your gradient for {name}" for name in "Wbvc"]
        advice = f"Compare it with a finite difference, for logits up to about {reach}."
        _expect_gradients(given, names, ([(W, b), (v[:, None], np.array([c]))], X, y), advice)


def _pairs(answer: Answer, layers: _Layers, X: Floats, y: Labels) -> list[list[Floats]]:
    pairs = answer(layers, X, y)
    if not isinstance(pairs, list) or len(pairs) != len(layers):
        raise Mistake(f"Return a list with a (dW, db) for each of the {len(layers)} layers.")
    parts = [unpack(pair, "dW", "db", ask="For each layer, return") for pair in pairs]
    return [[numbers("Each dW", dW), numbers("Each db", db)] for dW, db in parts]


def check_deep_gradients(answer: Answer, rng: Generator) -> None:
    answer.forbid("gradients", "backward", "grad")
    for layers, X, y in _problems(rng):
        try:
            given = _pairs(answer, layers, X, y)
        except Mistake as mistake:
            with suppress(Mistake):  # the advice is true if following it is a cure
                if _pairs(answer, layers, X, y[:, None])[-1][0].size == layers[-1][0].size:
                    mistake.reason = mistake.spoiler = mistake.reason + _COLUMN
            raise
        advice = "Compare it with a finite difference."
        if sigmoid(_sums(layers, X)[-1]).max() == 1:
            is_finite = np.isfinite(given[-1][1]).all()
            advice = f"{_ROUNDING}." if is_finite else f"{_ROUNDING}, {_NO_QUOTIENT}"
        if given[0][1].size == 1 < given[-1][1].size and given[-1][0].size > given[-1][1].size:
            raise Mistake("Your list is backwards: the first layer's pair comes first.")
        names = [f"For layers[{k}] of {len(given)}, d{p}" for k in range(len(given)) for p in "Wb"]
        _expect_gradients([*chain(*given)], names, (layers, X, y), advice)
