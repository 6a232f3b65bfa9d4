"""Walk downhill: descent on a loss of two parameters, which can be drawn whole."""

import numpy as np

from xorcore import _checks
from xorcore._checks import Floats
from xorcore.data import Dataset
from xorcore.network import Network
from xorcore.plots._style import PURPLE, Still, canvas
from xorcore.training import OPTIMIZERS
from xorcore.widgets._figure import InteractiveFigure

_HELD, _V, _STEPS = [[1, -1], [-1, 1], [-1, -1]], [-3, 3, 3, -3], 50


class WalkDownhill(InteractiveFigure):
    """Take 50 steps down the loss on `train`, which must be labelled by `xc.opposite_sign`.

    One vector learns. Three are held on the diagonals, and the output weights at ±3.
    """

    def __init__(self, train: Dataset) -> None:
        start = {"from": [1.9, 3.6], "rate": 0.1, "step": _STEPS, "withAdam": False}
        points, held = self._take(train, "opposite_sign"), {"vectors": _HELD, "v": _V, "c": 0}
        super().__init__("walk-downhill.mjs", start=start, train=points, held=held)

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

    def _still(self) -> Still:
        figure, panels = canvas(7, 2.9, columns=3)
        ticks, ends = np.linspace(-2, 4, 41), []
        heights = np.log([[_network([w1, w2]).loss(self._train) for w1 in ticks] for w2 in ticks])
        for axes, rate in zip(panels, (0.1, 1, 10), strict=True):
            title, path = f"rate {rate:g}", self.path(rate=rate)
            axes.contourf(ticks, ticks, heights, 12, cmap="Greys", alpha=0.5)
            axes.plot(*path.T, ".-", color=PURPLE, linewidth=0.8, markersize=4)
            axes.set(title=title, xlabel="$w_1$", xlim=(-2, 4), ylim=(-2, 4), aspect="equal")
            ends.append(f"{title}: {_network(path[-1]).loss(self._train):.2f}")
        panels[0].set_ylabel("$w_2$")
        return figure, f"Walks down the loss of one vector. The last loss at {'; '.join(ends)}."


def _network(w: Floats | list[float]) -> Network:
    return Network(W=np.transpose([w, *_HELD]), v=_V, activation="relu")
