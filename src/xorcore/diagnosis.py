"""Symptoms to look for in a network that has stopped improving."""

from dataclasses import dataclass

import numpy as np

from xorcore import _checks
from xorcore._checks import Floats
from xorcore.data import Dataset
from xorcore.network import Network

_FLAT_TANH = 0.99  # beyond this, tanh has under 2% of its greatest slope
_NEARLY_ALL = 0.95
_SAME_DIRECTION = 0.999  # a cosine: about 2.6 degrees
_LEAST_GAIN = 0.01  # as a share of the best constant's loss
_TINY_OUTPUT = 0.1  # below this, tanh is within 0.4% of a straight line
_NEAR_A_COIN = 0.05
_MANY_CASES = 0.25


@dataclass(frozen=True)
class Diagnosis:
    """Symptoms, which are not always causes. Units are numbered from 0, as the columns of W are.

    Attributes:
        dead_units: ReLU units that output 0 on every case, and so get no gradient.
        duplicate_units: Groups of units that compute one feature up to scale: their outputs
            have a cosine of at least 0.999 in size.
        saturated_units: tanh units beyond ±0.99 on at least 95% of the cases.
        no_better_than_constant: Whether the loss fails to improve by 1% on that of the best
            constant score.
        start_too_small: Whether it is no better than a constant, and its units, though not all
            silent, stay within 0.1 of 0 on every case.
        coin_share: The share of the cases with a score from 0.45 to 0.55, if that is at least a
            quarter although the network beats a constant; otherwise 0.
    """

    dead_units: tuple[int, ...]
    duplicate_units: tuple[tuple[int, ...], ...]
    saturated_units: tuple[int, ...]
    no_better_than_constant: bool
    start_too_small: bool
    coin_share: float

    def __repr__(self) -> str:
        def named(units: tuple[int, ...]) -> str:
            return ", ".join(map(str, units))

        findings = []
        if self.no_better_than_constant:
            findings.append("no better than a constant")
        if self.start_too_small:
            findings.append("every unit's output is tiny: the start (or the input) is too small")
        if self.coin_share:
            findings.append(f"{self.coin_share:.0%} of the cases are scored like a coin")
        if self.dead_units:
            findings.append(f"dead units: {named(self.dead_units)} (0 on every case)")
        for group in self.duplicate_units:
            findings.append(f"duplicate units: {named(group)} (identical up to scale)")
        if self.saturated_units:
            findings.append(f"saturated units: {named(self.saturated_units)} (scale the features)")
        return "\n".join(findings) or "no symptom found"


def diagnose(network: Network, data: Dataset) -> Diagnosis:
    """Look for units that do no work, and for scores that say no more than a constant or a coin."""
    _checks.instance("network", network, Network)
    _checks.instance("data", data, Dataset)
    H = np.empty((len(data), 0)) if network.W is None else network.hidden(data.X)
    shares = np.bincount(data.y) / len(data)  # the best constant score is the share of positives
    constant_loss = -sum(share * np.log(share) for share in shares if share > 0)
    useless = bool(network.loss(data) >= (1 - _LEAST_GAIN) * constant_loss)
    coin_share = float(np.mean(np.abs(network.scores(data.X) - 0.5) <= _NEAR_A_COIN))

    peaks = np.abs(H).max(axis=0)
    dead = (network.activation == "relu") & (peaks == 0)
    flat = (network.activation == "tanh") & (np.mean(np.abs(H) > _FLAT_TANH, axis=0) >= _NEARLY_ALL)
    return Diagnosis(
        dead_units=tuple(np.flatnonzero(dead).tolist()),
        duplicate_units=_duplicates(H, peaks),
        saturated_units=tuple(np.flatnonzero(flat).tolist()),
        no_better_than_constant=useless,
        start_too_small=useless and bool(0 < peaks.max(initial=0) < _TINY_OUTPUT),
        coin_share=0.0 if useless or coin_share < _MANY_CASES else coin_share,
    )


def _duplicates(H: Floats, peaks: Floats) -> tuple[tuple[int, ...], ...]:
    groups: list[tuple[Floats, list[int]]] = []  # the direction of its first unit, and its units
    for unit in np.flatnonzero(peaks).tolist():
        outputs = H[:, unit] / peaks[unit]  # so that the norm cannot overflow
        direction = outputs / np.linalg.norm(outputs)
        for first, units in groups:
            if abs(direction @ first) >= _SAME_DIRECTION:
                units.append(unit)
                break
        else:  # it resembles no earlier unit
            groups.append((direction, [unit]))
    return tuple(tuple(units) for _, units in groups if len(units) > 1)
