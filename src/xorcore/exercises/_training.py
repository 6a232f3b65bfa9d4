"""Checks for the exercises on the loss and the training loop."""

from typing import Any

import numpy as np
from numpy.random import Generator

from xorcore._checks import Floats
from xorcore.data import same_sign
from xorcore.exercises._answer import Answer, Mistake
from xorcore.exercises._marking import expect, numbers, same, unpack
from xorcore.network import cross_entropy, mean_loss


def check_stable_loss(answer: Answer, rng: Generator) -> None:
    answer.forbid("logaddexp", "logaddexp2", "logsumexp", "softplus", "log_expit")
    answer.forbid("cross_entropy", "mean_loss", "loss", "evaluate", "log_loss")
    answer.forbid("log_sigmoid", "binary_cross_entropy_with_logits")
    y, z = rng.permutation([0, 0, 1, 1, 1]), rng.normal(0, 2, 5)
    right = cross_entropy(y, logits=z)
    usual = {
        "is n times too large: did you sum instead of average?": len(y) * right,
        "has the wrong sign: a loss is never negative.": -right,
        "has the two labels swapped.": cross_entropy(1 - y, logits=z),
        "applies the sigmoid twice: z is a logit.": cross_entropy(y, logits=1 / (1 + np.exp(-z))),
    }
    expect("The loss", answer(y, z), right, usual, "Average ln(1 + e^z) - y z over the cases.")
    expect("For one case, the loss", answer(y[:1], z[:1]), mean_loss(y[:1], z[:1]), {}, "")
    for size in (0, rng.uniform(5, 6), rng.uniform(40, 50), rng.uniform(900, 999)):
        y, z = np.array([0, 1, 1, 0]), size * np.array([1, -0.9, 0.95, -0.85])
        name = f"For logits near {size:.0f}, the loss"
        if not np.isfinite(given := numbers(name, answer(y, z))).all():
            raise Mistake(f"{name} is not finite: a step overflows, or is undefined as ln 0 is.")
        advice = "Work through one positive and one negative logit of that size." if size else ""
        expect(name, given, cross_entropy(y, logits=z), {}, advice)


def check_training_loop(answer: Answer, rng: Generator) -> None:
    answer.forbid("fit", "sweep", "train_one_epoch")
    _train(answer, rng, spread=1)
    _train(answer, rng, spread=3)  # where clipping shows


def _train(answer: Answer, rng: Generator, spread: float) -> None:
    n, h = int(rng.integers(9, 14)), int(rng.integers(3, 6))
    X = rng.uniform(-1, 1, (n, 2))
    y = same_sign(X)
    start: list[Any] = [rng.normal(0, spread, shape) for shape in ((2, h), h, h, None)]
    rate, steps = rng.uniform(0.2, 0.4), int(rng.integers(4, 8))

    def descend(rate: float = rate, steps: int = steps, slip: str = "") -> list[Any]:
        W, b, v, c = start
        slopes: list[Any] = [0, 0, 0, 0]
        for step in range(steps):
            if step == 0 or slip != "stale":
                H = np.tanh(X @ W + b)
                dz = (1 / (1 + np.exp(-(H @ v + c))) - y) / n
            dH = np.outer(dz, v - rate * H.T @ dz if slip == "new v" else v)
            dA = dH if slip == "no slope" else dH * (1 - H**2)
            fresh = [X.T @ dA, dA.sum(axis=0), H.T @ dz, dz.sum()]
            if slip == "summed":
                slopes = [old + new for old, new in zip(slopes, fresh, strict=True)]
            elif step == 0 or slip != "once":
                slopes = fresh
            dW, db, dv, dc = slopes
            W, b, v, c = W - rate * dW, b - rate * db, v - rate * dv, c - rate * dc
        return [W, b, v, c]

    def train(steps: int) -> list[Floats]:
        weights = unpack(answer(X, y, *start, rate, steps), *"Wbvc")
        return list(map(numbers, "Wbvc", weights))

    given = train(steps)
    for name, value, old in zip("Wbvc", given, start, strict=True):
        if value.squeeze().shape != np.shape(old):
            raise Mistake(f"{name} has shape {value.shape}, but began with shape {np.shape(old)}.")
        if np.allclose(value, old, rtol=1e-7, atol=0):
            raise Mistake(f"{name} has not moved. Each step must update all four, and keep them.")
    if all(map(same, given, descend())):
        return  # without training the wrong loops, which is slow in the page
    usual = {
        "climbs the loss: subtract the gradient.": descend(rate=-rate),
        "leaves out the learning rate.": descend(rate=1),
        "takes steps n times too large: the loss is a mean.": descend(rate=n * rate),
        "takes steps n times too small: divide by n only once.": descend(rate=rate / n),
        "takes only one step. Is the return inside the loop?": descend(steps=1),
        "takes one step too few.": descend(steps=steps - 1),
        "takes one step too many.": descend(steps=steps + 1),
        "reuses its first gradient: find a new one at every step.": descend(slip="once"),
        "reuses its first forward pass: make a new one at every step.": descend(slip="stale"),
        "adds each gradient to the earlier ones: start afresh.": descend(slip="summed"),
        "moves v before using it in dA: find all four gradients first.": descend(slip="new v"),
        "leaves out the slope of tanh, 1 - H**2.": descend(slip="no slope"),
    }
    for remark, wrong in usual.items():
        if all(map(same, given, wrong)):
            raise Mistake(f"Your loop {remark}")
    for taken in range(1, steps + 1):  # one wrong array spoils the others from the next step on
        found, right = train(taken), descend(steps=taken)
        for k in (2, 3, 1, 0):  # in the order of the backward pass
            name = f"After step {taken}, your {'Wbvc'[k]}"
            expect(name, found[k], right[k], {}, "Look at its gradient, and at its update.")
    raise Mistake("Your loop is off.")


def check_best_checkpoint(answer: Answer, rng: Generator) -> None:
    answer.forbid("fit", "sweep")
    # The loss at the start and after each epoch: a late low, a tie, both ends, and no gain at all.
    late = [9, 7, 5, *[6] * int(rng.integers(12, 30)), 4, 2, 5, 3, 4]
    for curve in (late, [9, 5, 2, 4, 2, 3], [9, 7, 5, 4], [9, 2, 3, 4], [1, 6, 5, 2, 3, 4]):
        _follow_curve(answer, rng.uniform(0.7, 1.5) * np.array(curve), rng)


def _follow_curve(answer: Answer, losses: Floats, rng: Generator) -> None:
    """Stage a run with these losses, in which every epoch adds 1 to each weight."""
    shapes = {"W": (2, 3), "b": (3,), "v": (3,), "c": ()}
    start = {name: np.array(rng.normal(size=shape)) for name, shape in shapes.items()}
    last, best = len(losses) - 1, 1 + int(losses[1:].argmin())

    def train_epoch(weights: dict[str, Floats]) -> dict[str, Floats]:
        for name in weights:
            weights[name] += 1
        return weights

    def validation_loss(weights: dict[str, Floats]) -> float:
        epoch = round(float(weights["v"][0] - start["v"][0]))
        return float(losses[epoch]) if epoch <= last else 0.0  # an epoch too many gets noticed

    pair = answer(start, train_epoch, validation_loss, last, in_place=True)
    epoch, kept = unpack(pair, "epoch", "weights")
    if isinstance(epoch, dict):
        raise Mistake("Return the epoch first, and then the weights.")
    falls, rises = np.flatnonzero(np.diff(losses) < 0) + 1, np.flatnonzero(np.diff(losses) > 0)
    usual = {
        "is 0, the start. Choose among the epochs, even if none of them beats the start.": 0,
        "is the later of two that tie: keep the earlier.": last - losses[:0:-1].argmin(),
        "is one too low. Count from 1, and run all the epochs.": best - 1,
        "is one too high. Count from 1, and measure after training, not before.": best + 1,
        "is the last one, not the one with the least loss.": last,
        "has the greatest loss, not the least.": 1 + losses[1:].argmax(),
        "only beats the one before it: compare with the least loss so far.": falls[-1],
        "is where the loss first rises, but it falls again later.": rises[0] if rises.size else 0,
    }
    expect("Your epoch", epoch, best, usual, "Print the loss after each epoch.")
    arrays = unpack(kept, *shapes, ask="The weights should be a dictionary of")
    for name, value in zip(shapes, map(numbers, shapes, arrays), strict=True):
        if best < last and same(value, start[name] + last):
            fault = "The epoch is right, but the weights are the last ones."
            advice = "copy each array: a copy of the dictionary still shares them."
            raise Mistake(f"{fault} Training changes the arrays in place, so {advice}")
        expect(f"Your {name}", value, start[name] + best, {}, "It should be as that epoch left it.")
