"""A network with one hidden layer: its logits, its loss and the gradients of that loss.

The functions at the top are section 6, on plain arrays. The classes below check their inputs
and then call them.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from xorcore import _checks, _limits
from xorcore._checks import Floats, Labels
from xorcore._frozen import Frozen
from xorcore.data import Dataset

# The arrays "W", "b", "v" and "c", by name. What a network lacks is left out.
Weights = dict[str, Any]


class Activation(NamedTuple):
    output: Callable[[Floats], Floats]  # H, from A
    slope: Callable[[Floats], Any]  # dH/dA, from H


ACTIVATIONS = {
    "tanh": Activation(output=np.tanh, slope=lambda H: 1 - H**2),
    "relu": Activation(output=lambda A: np.maximum(A, 0), slope=lambda H: H > 0),
}


def forward(
    X: Floats, *, W: Any = None, b: Any = 0.0, v: Floats, c: float, activation: Any
) -> tuple[Floats, Floats]:
    """The hidden features H and the logits z. Logistic regression has no W, and its H is X."""
    H = X if W is None else ACTIVATIONS[activation].output(X @ W + b)
    return H, H @ v + c


def backward(
    X: Floats, y: Labels, *, W: Any = None, b: Any = 0.0, v: Floats, c: float, activation: Any
) -> Weights:
    """The gradient of the mean loss for each of the weights, by the chain rule."""
    H, z = forward(X, W=W, b=b, v=v, c=c, activation=activation)
    dz = (sigmoid(z) - y) / len(y)
    if W is None:
        return {"v": H.T @ dz, "c": dz.sum()}
    dA = np.outer(dz, v) * ACTIVATIONS[activation].slope(H)
    return {"W": X.T @ dA, "b": dA.sum(axis=0), "v": H.T @ dz, "c": dz.sum()}


def sigmoid(z: Floats) -> Floats:
    small: Floats = np.exp(-np.abs(z))  # at most 1, so it cannot overflow
    return np.where(z >= 0, 1, small) / (1 + small)


def mean_loss(y: Labels, z: Floats) -> float:
    # ln(1 + e^z) − y·z, with the subtraction done on paper so that tiny losses survive.
    return float(np.logaddexp(0, np.where(y == 1, -z, z)).mean())


def logits_in_blocks(weights: Weights, activation: str | None, X: Floats) -> Floats:
    """The z of `forward`, without ever holding the hidden features of all the cases."""
    rows = max(1, 500_000 // len(weights["v"]))  # a few megabytes of them at a time
    blocks = (X[first : first + rows] for first in range(0, len(X), rows))
    return np.concatenate([forward(part, **weights, activation=activation)[1] for part in blocks])


def cross_entropy(y: ArrayLike, *, logits: ArrayLike) -> float:
    """The mean of ln(1 + e^z) − y·z for labels 0 and 1. It takes logits, never probabilities."""
    z = _checks.numbers("logits", logits, ndim=1)
    return mean_loss(_checks.labels(y, cases=len(z), of="logits"), z)


@dataclass(frozen=True)
class Architecture(Frozen):
    """The shape of a network: `width` hidden units, "tanh" or "relu", with or without biases."""

    width: int | None
    activation: str | None = "tanh"
    hidden_bias: bool = True

    def __post_init__(self) -> None:
        _checks.one_of("hidden_bias", self.hidden_bias, (True, False))
        self._keep(hidden_bias=bool(self.hidden_bias))
        is_logistic = self.width is None and self.activation is None and not self.hidden_bias
        if not is_logistic:
            self._keep(width=_checks.whole_number("width", self.width, least=1))
            _checks.one_of("activation", self.activation, tuple(ACTIVATIONS))

    @classmethod
    def logistic(cls) -> Self:
        """Logistic regression: no hidden layer, so that the logit is Xv + c."""
        return cls(width=None, activation=None, hidden_bias=False)

    def parameter_count(self, features: int) -> int:
        """How many numbers training adjusts, given the number of input features."""
        p = _checks.whole_number("features", features, least=1)
        return sum(math.prod(shape) for shape in shapes(self, p).values())


@dataclass(frozen=True, eq=False, init=False)
class Network(Frozen):
    """Read-only weights that give the logits z = activation(XW + b)·v + c.

    `W` is p×h, with one hidden unit in each column; `b` and `v` have length h; `c` is a number.
    Leave out `b` for no hidden biases, and `W` and `activation` too for logistic regression.
    """

    W: Floats | None
    b: Floats | None
    v: Floats
    c: float
    activation: str | None

    def __init__(
        self,
        *,
        W: ArrayLike | None = None,
        b: ArrayLike | None = None,
        v: ArrayLike,
        c: float = 0.0,
        activation: str | None = None,
    ) -> None:
        v = _checks.numbers("v", v, ndim=1)
        c = float(_checks.numbers("c", c, ndim=0))
        if W is not None:
            W = _checks.numbers("W", W, ndim=2)
            _checks.one_of("activation", activation, tuple(ACTIVATIONS))
            b = None if b is None else _checks.numbers("b", b, ndim=1)
            for name, vector in {"b": b, "v": v}.items():
                if vector is not None and len(vector) != W.shape[1]:
                    has = f"W has shape {W.shape}, a column for each of {W.shape[1]} units, but"
                    raise ValueError(f"{has} {name} has length {len(vector)}. Is W transposed?")
        elif b is not None or activation is not None:
            raise ValueError("b and activation belong to a hidden layer: give its W as well.")
        self._keep(W=W, b=b, v=v, c=c, activation=activation)

    @property
    def architecture(self) -> Architecture:
        """The shape of this network."""
        width = None if self.W is None else len(self.v)
        return Architecture(width, self.activation, hidden_bias=self.b is not None)

    def hidden(self, X: ArrayLike) -> Floats:
        """The hidden features H: a row for each case and a column for each unit."""
        X = self._checked(X)
        _limits.check_hidden("X", len(X), len(self.v), "Pass fewer rows at a time.")
        with np.errstate(over="ignore", invalid="ignore"):
            H, z = forward(X, **weights_of(self), activation=self.activation)
        _checks.no_overflow(z)
        return H

    def logits(self, X: ArrayLike) -> Floats:
        """The logit z of each row of `X`."""
        with np.errstate(over="ignore", invalid="ignore"):
            z = logits_in_blocks(weights_of(self), self.activation, self._checked(X))
        return _checks.no_overflow(z)

    def scores(self, X: ArrayLike) -> Floats:
        """The probability of label 1 that the network gives each row: the sigmoid of its logit."""
        return sigmoid(self.logits(X))

    def predict(self, X: ArrayLike, *, threshold: float = 0.5) -> Labels:
        """Label 1 where the score is at least `threshold`: everywhere at 0, and nowhere at 1."""
        threshold = _checks.from_zero("threshold", threshold, to=1)
        # Compare logits: the score of z = −1e-20 would round up to exactly 0.5.
        odds = threshold / (1 - threshold) if threshold < 1 else math.inf
        least_logit = math.log(odds) if odds > 0 else -math.inf
        return np.where(self.logits(X) >= least_logit, 1, 0)

    def loss(self, data: Dataset) -> float:
        """The mean cross-entropy on `data`."""
        _checks.instance("data", data, Dataset)
        return mean_loss(data.y, self.logits(data.X))

    def gradients(self, data: Dataset) -> dict[str, Floats]:
        """The gradient of the loss for each of "W", "b", "v" and "c" that this network has."""
        _checks.instance("data", data, Dataset)
        self.hidden(data.X)  # refuses data that this network cannot take
        gradients = backward(data.X, data.y, **weights_of(self), activation=self.activation)
        return {name: gradients[name] for name in weights_of(self)}

    def __repr__(self) -> str:
        p = feature_count(self)
        layer = "logistic" if self.W is None else f"width={len(self.v)}, {self.activation}"
        return f"Network({layer}, features={p}, parameters={self.architecture.parameter_count(p)})"

    def _checked(self, X: ArrayLike) -> Floats:
        X = _checks.numbers("X", X, ndim=2)
        if X.shape[1] != (p := feature_count(self)):
            raise ValueError(f"The network takes {p} features; X has shape {X.shape}.")
        return X


def shapes(architecture: Architecture, p: int) -> dict[str, tuple[int, ...]]:
    """The shape of each of the weights that `architecture` has, on `p` features."""
    if (h := architecture.width) is None:
        return {"v": (p,), "c": ()}
    return {"W": (p, h), **({"b": (h,)} if architecture.hidden_bias else {}), "v": (h,), "c": ()}


def weights_of(holder: object) -> Weights:
    return {name: value for name in "Wbvc" if (value := getattr(holder, name)) is not None}


def feature_count(network: Network) -> int:
    return len(network.v) if network.W is None else len(network.W)
