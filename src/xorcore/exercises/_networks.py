"""Checks for the exercises on features and hand-made networks."""

from itertools import product

import numpy as np
from numpy.random import Generator

from xorcore.exercises._answer import Answer, Mistake
from xorcore.exercises._marking import expect, numbers, relu_network, same


def check_corner_accuracy(answer: Answer, rng: Generator) -> None:
    for t in rng.uniform([0.1, 0.7, 0.05, 0.4], [0.4, 0.95, 0.1, 0.7]).tolist():
        corner, tip = (2 - t) ** 2 / 2, (1 - t) ** 2 / 2
        right = (2 + corner - 4 * tip) / 4
        usual = {
            "is an area, not a share: divide by the area of the square, 4.": 4 * right,
            "is the error rate. Predict 0 in the corner that is cut off.": 1 - right,
            "treats the whole corner as label 0, but its two tips have label 1.": (2 + corner) / 4,
            "forgets that the tips were right before the cut.": (2 + corner - 2 * tip) / 4,
        }
        advice = "Sketch the cut-off triangle."
        expect(f"The accuracy at t = {t:.4f}", answer(t), right, usual, advice)


def check_vector_features(answer: Answer, rng: Generator) -> None:
    answer.forbid("hidden")
    for n, p, h in [(7, 3, 5), (4, 2, 6)]:
        X, W = rng.normal(0, 3, (n, p)), rng.normal(size=(p, h))
        A = X @ W
        usual = {
            "has negative entries: apply ReLU to the dot products.": A,
            "is the absolute value, but ReLU turns a negative number into 0.": np.abs(A),
            "holds only 0 and 1, but ReLU keeps a positive number as it is.": A > 0,
            "is transposed: each case should be a row.": np.maximum(A, 0).T,
            "has lost an axis: np.max reduces an array, np.maximum compares.": A.max(axis=0),
        }
        expect("H", answer(X, W), np.maximum(A, 0), usual, "Work out one entry by hand.")


def check_dead_units(answer: Answer, rng: Generator) -> None:
    answer.forbid("diagnose")
    # Each unit's greatest input: dead, dead at exactly 0, barely alive, and well alive.
    for peaks in ([-1, 0, 1 / 256, 1 / 4, 20], [1 / 4, 20]):
        # The cases lie off centre, and each peak comes with a vector towards them and one away,
        # so the sign of b tells nothing. Sixteenths are exact in any precision.
        order = rng.permutation(2 * len(peaks))
        X = rng.integers(16, 48, (40, 2)) / 16
        W = rng.integers(12, 32, (2, len(order))) / 16 * np.repeat([1, -1], len(peaks))[order]
        b = np.tile(peaks, 2)[order] - (X @ W).max(axis=0)
        A = X @ W + b
        dead = (A <= 0).all(axis=0)
        right, given = np.flatnonzero(dead), numbers("Your list", answer(X, W, b)).ravel()
        if same(np.sort(given), right):
            continue
        if same(given, dead):
            raise Mistake("Your list holds True and False: np.flatnonzero gives their positions.")
        masks = {
            "includes units that are silent on only some cases.": (A <= 0).any(axis=0),
            "lists the living units.": ~dead,
            "misses a unit whose greatest input is exactly 0, where ReLU is 0.": A.max(axis=0) < 0,
            "goes by the bias alone, but X @ W can outweigh it either way.": b < 0,
            "goes by X @ W alone. Did you add b?": (X @ W <= 0).all(axis=0),
            "counts from 1: the first unit is number 0.": np.append(False, dead),
        }
        for remark, mask in masks.items():
            if same(np.sort(given), np.flatnonzero(mask)):
                raise Mistake(f"Your list {remark}")
        rule = "the columns that have no positive entry."
        raise Mistake(f"Your list should be {rule}", f"Your list should be {right} here: {rule}")


def check_three_units(answer: Answer, rng: Generator) -> None:
    network, W = relu_network(answer())
    if W.shape != (2, 3):
        raise Mistake(f"W has shape {W.shape}, but three units need shape (2, 3).")
    corners = [[1, 1], [1, -1], [-1, 1], [-1, -1]]  # where a ramp that starts too late shows first
    X = np.vstack([rng.uniform(-1, 1, (200, 2)), corners])
    x1, x2 = X.T
    right, given = np.abs(x1 + x2) - np.abs(x1 - x2), network.logits(X)
    usual = {
        "has the wrong sign everywhere.": -right,
        "is half the right size: |u| is 2 R(u) - u.": right / 2,
        "is off by a constant: c must cancel what the bias adds.": right + (given - right)[0],
        "has a spare 2 x2: the third unit must take it away.": right + 2 * x2,
    }
    A = X @ W + (0 if network.b is None else network.b)
    has_linear_unit = (A >= 0).all(axis=0).any()
    advice = "Try the corners." if has_linear_unit else "No unit is active on the whole square."
    expect("The logit", given, right, usual, advice)


def check_parity_network(answer: Answer, rng: Generator) -> None:
    for k in range(2, 9):
        network, W = relu_network(answer(k))
        if len(W) != k or W.shape[1] > k:
            raise Mistake(f"W has shape {W.shape}, but needs {k} rows and at most {k} columns.")
        corners = np.array(list(product([0, 1], repeat=k)))
        ones = corners.sum(axis=1)
        wrong = network.predict(corners) != ones % 2
        if wrong.all():
            raise Mistake("The labels are swapped: an odd number of ones has label 1.")
        if wrong.any():
            fault = f"With {k} bits, it is first wrong when {ones[wrong].min()} of them are 1."
            advice = "Sketch your logit against that count; a logit of 0 predicts label 1."
            raise Mistake(f"{fault} {advice}")
