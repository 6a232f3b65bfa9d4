"""The plain loop that defines what training means. Read `train_one_epoch`, and then `fit`."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.random import Generator

from xorcore import _checks, _limits, network
from xorcore._checks import Floats
from xorcore._frozen import Frozen
from xorcore._progress import progress
from xorcore._results import History, Run
from xorcore.data import Dataset
from xorcore.network import Architecture, Network, Weights, backward

__all__ = ["DivergedError", "History", "Recipe", "Run", "fit"]


class DivergedError(ValueError):
    """Training reached a loss or a weight that is not finite."""


@dataclass(frozen=True)
class Recipe(Frozen):
    """How to train.

    Args:
        optimizer: "sgd" (plain gradient descent) or "adam".
        learning_rate: The size of a step.
        epochs: The number of passes through the training set.
        batch_size: Each epoch is shuffled and cut into near-equal batches of at most this size.
            None takes one step on the whole set, unshuffled.
        init: "fan_in_normal" (normal with variance 1/inputs, biases 0), "small_normal" (normal
            with standard deviation 0.1) or "fan_in_uniform" (as PyTorch's `Linear`).
            Logistic regression always starts at zero.
        weight_decay: This multiple of W and of v is added to their gradients before each step,
            as in PyTorch's `SGD` and `Adam`. Biases are left alone, and so are reported losses.
    """

    optimizer: str
    learning_rate: float
    epochs: int
    batch_size: int | None = None
    init: str = "fan_in_normal"
    weight_decay: float = 0.0

    def __post_init__(self) -> None:
        _checks.one_of("optimizer", self.optimizer, tuple(OPTIMIZERS))
        _checks.one_of("init", self.init, tuple(STARTS))
        self._keep(
            learning_rate=_checks.between("learning_rate", self.learning_rate, 0, math.inf),
            epochs=_checks.whole_number("epochs", self.epochs, least=1),
            weight_decay=_checks.from_zero("weight_decay", self.weight_decay),
        )
        if self.batch_size is not None:
            self._keep(batch_size=_checks.whole_number("batch_size", self.batch_size, least=1))


def train_one_epoch(
    weights: Weights,
    activation: str | None,
    train: Dataset,
    recipe: Recipe,
    optimizer: "GradientDescent",
    rng: Generator,
) -> Weights:
    """Section 7's `sgd_epoch`, for any recipe: a step on each batch of the training set."""
    for rows in batches(len(train), recipe.batch_size, rng):
        X, y = train.X[rows], train.y[rows]
        gradients = backward(X, y, **weights, activation=activation)
        for name in ("W", "v"):  # the gradient of the penalty (decay / 2)·(|W|² + |v|²)
            if recipe.weight_decay > 0 and name in weights:
                gradients[name] += recipe.weight_decay * weights[name]
        weights = optimizer.step(weights, gradients)
    return weights


def batches(n: int, size: int | None, rng: Generator) -> list[Any]:
    """The rows for each step of one epoch: all of them at once, or a shuffle cut into parts."""
    if size is None:
        return [slice(n)]
    return np.array_split(rng.permutation(n), math.ceil(n / size))


def fit(
    architecture: Architecture,
    recipe: Recipe,
    train: Dataset,
    *,
    validation: Dataset | None = None,
    seed: int,
    start: Network | None = None,
) -> Run:
    """Train one network. One generator, made from `seed`, draws the start and then each shuffle.

    The run keeps the epoch of least validation loss (the earliest on a tie, counting from 1), or
    the last epoch if there is no `validation` set. `start` replaces the drawn starting weights.
    Raises `DivergedError` if a loss or a weight stops being finite.
    """
    check_sets(train, validation)
    check_problem(architecture, recipe, train, seeds=1)
    _check_memory(architecture, recipe, train)
    seed = _checks.whole_number("seed", seed, least=0)
    activation, p = architecture.activation, train.X.shape[1]
    sets = [train] if validation is None else [train, validation]

    rng = np.random.default_rng(seed)
    if start is None:
        weights = draw_start(architecture, recipe.init, p, rng)
    else:
        weights = _given_start(start, architecture, p)
    optimizer = OPTIMIZERS[recipe.optimizer](recipe.learning_rate)

    with progress("fit", recipe.epochs) as advance, np.errstate(over="ignore", invalid="ignore"):
        snapshots, losses = [weights], [_finite_losses(weights, activation, sets, recipe, 0)]
        for epoch in range(1, recipe.epochs + 1):
            weights = train_one_epoch(weights, activation, train, recipe, optimizer, rng)
            snapshots.append(weights)  # a step makes new arrays, so these stay as they are
            losses.append(_finite_losses(weights, activation, sets, recipe, epoch))
            advance(1)

    curves = np.column_stack(losses)  # a row for each of the sets
    history = History(curves[0], curves[1] if validation else None, tuple(snapshots), activation)
    if validation is None:
        return Run(seed, history.network_at(recipe.epochs), recipe.epochs, None, history)
    best = 1 + int(np.argmin(curves[1, 1:]))
    return Run(seed, history.network_at(best), best, float(curves[1, best]), history)


# Each start's random numbers, from a generator, a scale of 1/√inputs and a shape.
STARTS: dict[str, Callable[[Generator, float, tuple[int, ...]], Floats]] = {
    "fan_in_normal": lambda rng, scale, shape: rng.normal(0, scale, shape),
    "small_normal": lambda rng, _, shape: 0.1 * rng.standard_normal(shape),
    "fan_in_uniform": lambda rng, scale, shape: rng.uniform(-scale, scale, shape),
}


def draw_start(architecture: Architecture, init: str, p: int, rng: Generator) -> Weights:
    """Random weights for `p` features, drawn in the order W, b, v, c."""
    weights, h = {}, architecture.width
    for name, shape in network.shapes(architecture, p).items():
        scale = 1 / math.sqrt(p if h is None or name in ("W", "b") else h)
        if h is None or (init == "fan_in_normal" and name in ("b", "c")):
            weights[name] = np.zeros(shape)
        elif init == "fan_in_normal":
            weights[name] = STARTS[init](rng, scale, shape)  # W a row at a time
        else:
            weights[name] = STARTS[init](rng, scale, shape[::-1]).T  # W a unit at a time
    return weights


class GradientDescent:
    """Steps against the gradient."""

    def __init__(self, rate: float) -> None:
        self.rate = rate

    def step(self, weights: Weights, gradients: Weights) -> Weights:
        return {name: weights[name] - self.rate * gradients[name] for name in weights}


class Adam(GradientDescent):
    """Steps against each weight's mean gradient, divided by its root-mean-square gradient."""

    BETA1, BETA2, EPSILON = 0.9, 0.999, 1e-8  # the usual constants

    def __init__(self, rate: float) -> None:
        super().__init__(rate)
        self.steps = 0
        self.means: Weights = {}
        self.squares: Weights = {}

    def step(self, weights: Weights, gradients: Weights) -> Weights:
        self.steps += 1
        directions = {}
        for name in weights:
            gradient = gradients[name]
            mean = self.BETA1 * self.means.get(name, 0) + (1 - self.BETA1) * gradient
            square = self.BETA2 * self.squares.get(name, 0) + (1 - self.BETA2) * gradient**2
            self.means[name], self.squares[name] = mean, square
            # Both running means start at 0; these divisions undo that pull.
            mean = mean / (1 - self.BETA1**self.steps)
            square = square / (1 - self.BETA2**self.steps)
            directions[name] = mean / (np.sqrt(square) + self.EPSILON)
        return super().step(weights, directions)


OPTIMIZERS = {"sgd": GradientDescent, "adam": Adam}


# The rest only checks for bad input and bad luck.


def check_problem(architecture: Architecture, recipe: Recipe, train: Dataset, seeds: int) -> None:
    _checks.instance("architecture", architecture, Architecture)
    _checks.instance("recipe", recipe, Recipe)
    size = architecture.parameter_count(train.X.shape[1])
    _limits.enforce("parameters in architecture", size, _limits.PARAMETERS, "Lower its width.")
    most = _limits.RESULT_BYTES // (8 * size)
    _limits.enforce("seeds for networks of this size", seeds, most, "Sweep them in parts.")


def check_sets(train: Dataset, validation: Dataset | None) -> None:
    _checks.instance("train", train, Dataset)
    if validation is not None:
        _checks.instance("validation", validation, Dataset)
        if (p := train.X.shape[1]) != (q := validation.X.shape[1]):
            raise ValueError(f"train has {p} features but validation has {q}; they must match.")


def _check_memory(architecture: Architecture, recipe: Recipe, train: Dataset) -> None:
    each = 8 * architecture.parameter_count(train.X.shape[1]) + 900  # with its Python objects
    advice = "fit keeps the weights of each. Use xc.sweep, whose compiled kernel keeps no history."
    _limits.enforce("epochs for this network", recipe.epochs, _limits.RESULT_BYTES // each, advice)
    batch = min(len(train), recipe.batch_size or len(train))
    advice = "Set a smaller batch_size, or use xc.sweep."
    _limits.check_hidden("A batch of train", batch, architecture.width or 1, advice)


def _finite_losses(
    weights: Weights, activation: str | None, sets: list[Dataset], recipe: Recipe, epoch: int
) -> list[float]:
    logits = (network.logits_in_blocks(weights, activation, data.X) for data in sets)
    losses = [network.mean_loss(data.y, z) for data, z in zip(sets, logits, strict=True)]
    if not all(np.isfinite(values).all() for values in [*weights.values(), losses]):
        fault = f"Training diverged at epoch {epoch}: a loss or a weight is not finite."
        advice = f"Lower learning_rate (now {recipe.learning_rate:g}) or scale the features."
        raise DivergedError(f"{fault} {advice}")
    return losses


def _given_start(start: Network, architecture: Architecture, p: int) -> Weights:
    _checks.instance("start", start, Network)
    weights, features = network.weights_of(start), network.feature_count(start)
    if not np.any(weights.get("b", 0)):  # biases of 0 and no biases are the same start
        weights.pop("b", None)
        if architecture.hidden_bias and start.W is not None:
            weights["b"] = np.zeros(len(start.v))
    shape = Network(**weights, activation=start.activation).architecture
    if shape != architecture or features != p:
        needed = f"this fit needs {architecture} on {p}"
        raise ValueError(f"start is {shape} on {features} features, but {needed}.")
    return weights
