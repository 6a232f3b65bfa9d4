"""Checks for the exercises on stuck runs, noise and parity."""

from itertools import count, product

import numpy as np
from numpy.random import Generator

from xorcore.exercises._answer import Answer, Mistake
from xorcore.exercises._marking import by_name, expect, relu_network


def _width_needed(answer: Answer, rng: Generator) -> None:
    def chance(h: int) -> float:
        return 1 - 6 / 2.0**h + 8 / 4.0**h

    for width in range(3, 16):  # from 4**16 on, the page's integers overflow
        target = chance(width) - rng.uniform(0.03, 0.06) * (chance(width) - chance(width - 1))
        usual = {
            "is one too few: its chance is still short of the target.": width - 1,
            "is one too many: a narrower network already reaches the target.": width + 1,
            "is that for all four diagonals, but three are enough.": next(
                h for h in count(4) if 1 - 4 * 0.75**h + 6 * 0.5**h - 4 * 0.25**h >= target
            ),
            "is a chance: return the width that has it.": chance(width),
        }
        advice = "Try each width in turn."
        expect(f"For a target of {target:.5f}, the width", answer(target), width, usual, advice)


def _noisy_accuracy(answer: Answer, rng: Generator) -> None:
    true, noise = rng.uniform(0.6, 0.9), rng.uniform(0.05, 0.3)
    right = true * (1 - noise) + (1 - true) * noise
    usual = {
        "forgets that a wrong prediction agrees with a flipped label.": true * (1 - noise),
        "counts every flip as a loss, but some turn a mistake into a match.": true - noise,
        "is that of the rule itself, which the model does not always follow.": 1 - noise,
        "is the share that is marked wrong.": 1 - right,
    }
    advice = "A match is right and not flipped, or wrong and flipped."
    expect("The accuracy", answer(true, noise), right, usual, advice)


def _parity_network(answer: Answer, rng: Generator) -> None:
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
            raise Mistake(
                f"With {k} bits, it is first wrong when {ones[wrong].min()} of them are 1. "
                "Sketch your logit against that count; a logit of 0 predicts label 1."
            )


EXERCISES = by_name(_width_needed, _noisy_accuracy, _parity_network)
