"""Beat the line: a straight boundary to drag over the XOR data."""

import math
from typing import Any

import numpy as np

from xorcore import plots
from xorcore.data import Dataset
from xorcore.network import Architecture, Network
from xorcore.plots._style import Still
from xorcore.training import Recipe, fit
from xorcore.widgets._figure import InteractiveFigure

_TWO_THIRDS = Network(v=[-1, -1], c=2 / 3)


class BeatTheLine(InteractiveFigure):
    """Drag a line over `train`, and see its training accuracy, its accuracy by area and its loss.

    `train` must be labelled by `xc.opposite_sign`. The presets are the line that unpenalised
    logistic regression fits to it, and the line x1 + x2 = 2/3.
    """

    def __init__(self, train: Dataset) -> None:
        points = self._take(train, "opposite_sign")
        if train.y.min() == train.y.max():
            raise ValueError(f"Every label in train is {train.y[0]}; fitting a line needs both.")
        # In the square the loss curves by at most 3/4, so steps at this rate cannot overshoot.
        self._fitted = fit(Architecture.logistic(), Recipe("sgd", 1, 1000), train, seed=0).network
        start = {"ends": [[-0.6, -0.3], [0.6, 0.3]], "steepness": 1}
        presets = {"fitted": _as_state(self._fitted), "twoThirds": _as_state(_TWO_THIRDS)}
        super().__init__("beat-the-line.mjs", start=start, train=points, **presets)

    @property
    def network(self) -> Network:
        """The line on show, as a logistic regression."""
        first, second = np.array(self._state["ends"])
        along = (second - first) / math.dist(first, second)
        v = self._state["steepness"] * np.array([-along[1], along[0]])
        return Network(v=v, c=-v @ first)

    def __repr__(self) -> str:
        return f"BeatTheLine(cases={len(self._train)})"

    def _still(self) -> Still:
        lines = {"The fitted line": self._fitted, "The 2/3 line": _TWO_THIRDS}
        titled = {f"{name}:\n{self._accuracy(line)}": line for name, line in lines.items()}
        findings = ". ".join(titled).replace("\n", " ")
        return plots.regions(titled, self._train), f"Lines over the XOR data. {findings}."


def _as_state(line: Network) -> dict[str, Any]:
    """Two points on `line`, with label 1 on the left going from the first to the second."""
    steepness = math.hypot(*line.v)
    normal = line.v / steepness if steepness else np.array([0.0, 1.0])
    middle = -line.c / (steepness or 1) * normal
    half = 0.6 * np.array([normal[1], -normal[0]])
    return {"ends": [(middle - half).tolist(), (middle + half).tolist()], "steepness": steepness}
