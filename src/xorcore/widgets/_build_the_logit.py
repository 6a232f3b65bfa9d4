"""Build the logit: four ReLU units to aim and weigh by hand."""

from typing import Any

import numpy as np

from xorcore import _checks, plots
from xorcore.data import Dataset, Rule, opposite_sign
from xorcore.network import Network
from xorcore.plots._style import Still
from xorcore.widgets._figure import RULES, InteractiveFigure

_DIAGONALS = Network(W=[[1, 1, -1, -1], [1, -1, 1, -1]], v=[1, 1, 1, 1], activation="relu")
_WEIGHT_LIMIT = 5


class BuildTheLogit(InteractiveFigure):
    """Drag four vectors, set their output weights, and follow one point through the network.

    `train` is points in the square, labelled by `rule`: `xc.opposite_sign` or `xc.same_sign`.
    `start` has four ReLU units without hidden biases, with W between −1 and 1, and v and c between
    −5 and 5. By default it has the four diagonal vectors, each with output weight 1.
    """

    def __init__(
        self, train: Dataset, *, rule: Rule = opposite_sign, start: Network | None = None
    ) -> None:
        if rule not in RULES.values():
            raise ValueError(f"rule must be xc.opposite_sign or xc.same_sign, not {rule!r}.")
        given = {"train": self._take(train, rule.__name__), "rule": rule.__name__}
        state = _as_state(_DIAGONALS if start is None else start)
        super().__init__("build-the-logit.mjs", start=state, **given, weightLimit=_WEIGHT_LIMIT)

    @property
    def network(self) -> Network:
        """The network on show."""
        W = np.transpose(self._state["vectors"])
        return Network(W=W, v=self._state["v"], c=self._state["c"], activation="relu")

    @property
    def point(self) -> tuple[float, float]:
        """The point whose forward pass is on show."""
        x1, x2 = self._state["point"]
        return float(x1), float(x2)

    def __repr__(self) -> str:
        return f"BuildTheLogit(cases={len(self._train)}, rule={self._given['rule']})"

    def _still(self) -> Still:
        alt = "Four units, each a ramp along its vector, and their sum, which has"
        return plots.units(self.network), f"{alt} {self._accuracy(self.network)}."


def _as_state(start: Network) -> dict[str, Any]:
    _checks.instance("start", start, Network)
    if start.W is None or start.W.shape != (2, 4) or start.activation != "relu":
        raise ValueError(f"start must have four ReLU units on two features, but it is {start!r}.")
    if start.b is not None and start.b.any():
        raise ValueError("start has hidden biases, which the figure cannot show. Leave out b.")
    if np.abs(start.W).max() > 1:
        advice = "Divide its column of W by some number, and multiply its output weight by that."
        raise ValueError(f"start has a vector outside the square. {advice}")
    if np.abs([*start.v, start.c]).max() > _WEIGHT_LIMIT:
        advice = "Divide both by one positive number: the decisions stay as they were."
        raise ValueError(f"start has v or c beyond ±{_WEIGHT_LIMIT}, the sliders' ends. {advice}")
    return {"vectors": start.W.T.tolist(), "v": start.v.tolist(), "c": start.c, "point": [0.5, 0.2]}
