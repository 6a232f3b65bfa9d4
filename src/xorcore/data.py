"""Labelled cases: points of the square under the two XOR rules, and handwritten digits."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import resources

import numpy as np
from numpy.typing import ArrayLike

from xorcore import _checks, _limits
from xorcore._checks import Floats, Labels
from xorcore._frozen import Frozen

Rule = Callable[[Floats], ArrayLike]


@dataclass(frozen=True, eq=False, init=False)
class Dataset(Frozen):
    """Read-only cases: `X` is an n×p array of finite floats, and `y` holds n labels, 0 or 1.

    `source` says where the cases came from, for the record of an experiment.
    """

    X: Floats
    y: Labels
    source: str | None

    def __init__(self, X: ArrayLike, y: ArrayLike, *, source: str | None = None) -> None:
        if source is not None:
            _checks.instance("source", source, str)
        X = _checks.numbers("X", X, ndim=2)
        y = _checks.labels(y, cases=len(X), of="X")
        self._keep(X=X, y=y, source=source)

    def __len__(self) -> int:
        return len(self.y)

    def __repr__(self) -> str:
        return f"Dataset(cases={len(self)}, features={self.X.shape[1]}, positives={self.y.sum()})"


def opposite_sign(X: ArrayLike) -> Labels:
    """Label a point 1 when exactly one of its two coordinates is positive."""
    x1, x2 = _coordinates(X)
    return np.where((x1 > 0) != (x2 > 0), 1, 0)


def same_sign(X: ArrayLike) -> Labels:
    """Label a point 1 when x1·x2 ≥ 0, which includes both axes."""
    x1, x2 = _coordinates(X)
    # The product of two tiny coordinates underflows to 0; that of their signs cannot.
    return np.where(np.sign(x1) * np.sign(x2) >= 0, 1, 0)


def sample(n: int, *, seed: int, rule: Rule, noise: float = 0.0) -> Dataset:
    """Draw `n` points uniformly from the square [−1, 1]² and label them with `rule(X)`.

    Each label is then flipped with probability `noise`, which leaves the points as they are.
    """
    n = _checks.whole_number("n", n, least=1, most=_limits.CASES)
    seed = _checks.whole_number("seed", seed, least=0)
    noise = _checks.from_zero("noise", noise, to=1)
    settings = f"{n}, seed={seed}, rule={_name(rule)}"

    rng = np.random.default_rng(seed)
    X = rng.uniform(-1, 1, (n, 2))
    y = _checks.labels(rule(X), cases=n, of="X")
    if noise > 0:
        flipped = rng.random(n) < noise
        y = np.where(flipped, 1 - y, y)
        settings += f", noise={noise}"
    return Dataset(X, y, source=f"sample({settings})")


def grid(side: int, *, rule: Rule) -> Dataset:
    """The centres of `side` by `side` equal cells of the square: a stand-in for its area."""
    side = _checks.whole_number("side", side, least=1, most=_limits.GRID_SIDE)
    settings = f"{side}, rule={_name(rule)}"

    centres = np.arange(1 - side, side, 2) / side
    X = np.column_stack([np.tile(centres, side), np.repeat(centres, side)])
    return Dataset(X, rule(X), source=f"grid({settings})")


def digits() -> tuple[Floats, Labels]:
    """1,797 handwritten images, each a row of 8×8 pixels from 0 to 16, and the digit of each.

    They are the test part of *Optical Recognition of Handwritten Digits*, by E. Alpaydin and
    C. Kaynak (UCI Machine Learning Repository, 1998, CC BY 4.0), as in scikit-learn.
    """
    with resources.as_file(resources.files("xorcore") / "digits.csv.gz") as path:
        table = np.loadtxt(path, delimiter=",")
    images, labels = table[:, :64], table[:, 64].astype(np.int64)
    images.flags.writeable = labels.flags.writeable = False
    return images, labels


def _name(rule: Rule) -> str:
    if not callable(rule):
        raise ValueError(f"rule must be a function of X, such as xc.same_sign, not {rule!r}.")
    return getattr(rule, "__name__", type(rule).__name__)


def _coordinates(X: ArrayLike) -> tuple[Floats, Floats]:
    X = _checks.numbers("X", X, ndim=2)
    if X.shape[1] != 2:
        raise ValueError(f"The XOR rules need two columns, but X has shape {X.shape}.")
    return X[:, 0], X[:, 1]
