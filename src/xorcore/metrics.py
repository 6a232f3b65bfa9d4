"""How good a network is on a set of cases, and how far a counted rate can be trusted."""

import math
from dataclasses import dataclass

import numpy as np

from xorcore import _checks, _limits
from xorcore.data import Dataset
from xorcore.network import Network


@dataclass(frozen=True)
class Report:
    """The confusion counts `tp`, `fp`, `fn` and `tn`, and the mean cross-entropy `loss`."""

    tp: int
    fp: int
    fn: int
    tn: int
    loss: float

    @property
    def accuracy(self) -> float:
        """The share of all cases that were labelled correctly."""
        return (self.tp + self.tn) / (self.tp + self.fp + self.fn + self.tn)

    @property
    def precision(self) -> float | None:
        """The share of predicted positives that are positive; None if none was predicted."""
        return self.tp / (self.tp + self.fp) if self.tp + self.fp else None

    @property
    def recall(self) -> float | None:
        """The share of positive cases that were found; None if there are none."""
        return self.tp / (self.tp + self.fn) if self.tp + self.fn else None

    def _rates(self) -> list[tuple[str, int, int]]:
        """Each rate's name, its hits and its cases."""
        tp, fp, fn, tn = self.tp, self.fp, self.fn, self.tn
        accuracy = "accuracy", tp + tn, tp + fp + fn + tn
        return [accuracy, ("precision", tp, tp + fp), ("recall", tp, tp + fn)]

    def __repr__(self) -> str:
        lines = [f"TP {self.tp}, FP {self.fp}, FN {self.fn}, TN {self.tn}"]
        for name, k, n in self._rates():
            why = "no positive cases" if name == "recall" else "no case predicted positive"
            rate = f"{k / n:.4f} ({k} of {n})" if n else f"undefined ({why})"
            lines.append(f"{name:9} {rate}")
        return "\n".join([*lines, f"loss      {self.loss:.4f}"])


def evaluate(network: Network, data: Dataset, *, threshold: float = 0.5) -> Report:
    """Count right and wrong decisions. A score equal to `threshold` counts as positive."""
    _checks.instance("network", network, Network)
    _checks.instance("data", data, Dataset)
    predicted = network.predict(data.X, threshold=threshold)
    tn, fp, fn, tp = np.bincount(2 * data.y + predicted, minlength=4).tolist()
    return Report(tp, fp, fn, tn, network.loss(data))


def exact_interval(
    successes: int, trials: int, *, confidence: float = 0.95, alternative: str = "two-sided"
) -> tuple[float, float]:
    """The Clopper–Pearson interval (low, high) for a rate, from independent trials.

    As in SciPy, `alternative="less"` gives an upper bound alone and "greater" a lower bound.
    """
    k = _checks.whole_number("successes", successes, least=0)
    n = _checks.whole_number("trials", trials, least=1, most=_limits.TRIALS)
    if k > n:
        raise ValueError(f"successes ({k}) cannot exceed trials ({n}). Are the two swapped?")
    _checks.one_of("alternative", alternative, ("two-sided", "less", "greater"))
    tail = 1 - _checks.between("confidence", confidence, 0, 1)
    if alternative == "two-sided":
        tail /= 2

    low = _rate_at_which(k, n, tail) if k > 0 and alternative != "less" else 0.0
    # The same question, asked of the failures.
    high = 1 - _rate_at_which(n - k, n, tail) if k < n and alternative != "greater" else 1.0
    return low, high


def _rate_at_which(k: int, n: int, chance: float) -> float:
    """The rate that gives `k` or more successes in `n` trials with the given `chance`."""
    # Counts further from k than this are too unlikely to matter, at any rate near the answer.
    reach = 200 + int(20 * math.sqrt(k * (n - k) / n))
    counts = np.arange(max(0, k - reach), min(n, k + reach) + 1, dtype=float)
    # The chance of each count is that of the one before, times this ratio and the odds.
    log_ratios = np.log((n - counts[:-1]) / counts[1:])

    low, high = -100.0, 100.0  # bounds on the logarithm of the odds
    for _ in range(60):
        middle = (low + high) / 2
        logs = np.append(0, np.cumsum(log_ratios + middle))
        chances = np.exp(logs - logs.max())
        if chances[counts >= k].sum() < chance * chances.sum():
            low = middle
        else:
            high = middle
    return 1 / (1 + math.exp(-low))
