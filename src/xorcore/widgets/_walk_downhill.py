"""Walk downhill: descent on a loss of two parameters, which can be drawn whole."""

import numpy as np
from matplotlib.figure import Figure

from xorcore import _checks
from xorcore._checks import Floats
from xorcore.data import Dataset
from xorcore.network import Network
from xorcore.plots import stills
from xorcore.training import OPTIMIZERS
from xorcore.widgets._figure import InteractiveFigure, points_in_square

_HELD, _V, _STEPS = [[1, -1], [-1, 1], [-1, -1]], [-3, 3, 3, -3], 50


class WalkDownhill(InteractiveFigure):
    """Take 50 steps down the loss on `train`, which must be labelled by `xc.opposite_sign`.

    One vector learns. Three are held on the diagonals, and the output weights at ±3.
    """

    def __init__(self, train: Dataset) -> None:
        self._train = train
        super().__init__(
            "walk-downhill.mjs",
            start={"from": [1.9, 3.6], "rate": 0.1, "step": _STEPS, "withAdam": False},
            train=points_in_square(train, "opposite_sign"),
            held={"vectors": _HELD, "v": _V, "c": 0},
        )

    def path(self, optimizer: str = "sgd", rate: float | None = None) -> Floats:
        """The vector at each step from the start on show, by default at the rate on show."""
        _checks.one_of("optimizer", optimizer, tuple(OPTIMIZERS))
        walker = OPTIMIZERS[optimizer](self._state["rate"] if rate is None else rate)
        path = [np.array(self._state["from"], dtype=float)]
        for _ in range(_STEPS):
            slope = _network(path[-1]).gradients(self._train)["W"][:, 0]
            path.append(walker.step({"W": path[-1]}, {"W": slope})["W"])
        return np.array(path)

    def __repr__(self) -> str:
        return f"WalkDownhill(cases={len(self._train)}, rate={self._state['rate']:g})"

    def _still(self) -> Figure:
        paths = {f"rate {rate:g}": self.path(rate=rate) for rate in (0.1, 1, 10)}
        return stills.walks(lambda w: _network(w).loss(self._train), paths)


def _network(w: Floats) -> Network:
    return Network(W=np.transpose([w, *_HELD]), v=_V, activation="relu")
