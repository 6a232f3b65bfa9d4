"""Trace the blame: one case forward through a small network, and its gradient back."""

from typing import Any

import numpy as np

from xorcore._checks import Floats
from xorcore.data import Dataset
from xorcore.network import Network
from xorcore.plots._style import INK, PURPLE, Still, canvas
from xorcore.widgets._figure import InteractiveFigure

_WEIGHTS = {"W11": 1, "W21": -0.5, "b1": 0.2, "W12": 0.5, "W22": 1.5, "b2": -0.9}
_WEIGHTS |= {"v1": -1.5, "v2": 1, "c": 0.5}


class TraceTheBlame(InteractiveFigure):
    """Step one case forward through two tanh units and its blame back, then nudge a weight."""

    def __init__(self) -> None:
        start = {"weights": _WEIGHTS, "x": [0.8, 0.4], "y": 1, "stage": 0}
        super().__init__("trace-the-blame.mjs", start=start | {"picked": "W11", "nudge": 0.1})

    @property
    def network(self) -> Network:
        """The network on show, without the nudge."""
        w = self._state["weights"]
        W = [[w["W11"], w["W12"]], [w["W21"], w["W22"]]]
        return Network(W=W, b=[w["b1"], w["b2"]], v=[w["v1"], w["v2"]], c=w["c"], activation="tanh")

    @property
    def case(self) -> Dataset:
        """The one case on show, so that `network.gradients(case)` gives the figure's gradient."""
        return Dataset([self._state["x"]], [self._state["y"]])

    def __repr__(self) -> str:
        return f"TraceTheBlame(label={self._state['y']})"

    def _still(self) -> Still:
        network, case = self.network, self.case
        assert network.W is not None and network.b is not None
        figure, (axes,) = canvas(6.6, 3.8)
        slopes, x, H = network.gradients(case), case.X[0], network.hidden(case.X)[0]

        def write(place: Floats, text: str, **style: Any) -> None:
            axes.text(place[0], place[1], text.replace("-", "−"), {"ha": "center"} | style)

        def link(start: Floats, end: Floats, share: float, weight: float, slope: float) -> None:
            axes.plot(*np.transpose([start, end]), color="#b8b8b8", linewidth=1.2, zorder=1)
            at, gap = start + share * (end - start), np.array([0, 0.03])
            write(at + gap, f"{weight:g}", va="bottom", backgroundcolor="white")
            write(at - gap, f"{slope:.3f}", va="top", backgroundcolor="white", color=PURPLE)

        places = np.array([[0, 1], [0, 0], [1, 1], [1, 0], [2, 0.5], [2.2, -0.1]])
        inputs, units, logit, corner = places[:2], places[2:4], places[4], places[5]
        axes.scatter(places[:5, 0], places[:5, 1], 2300, "white", edgecolors=INK, zorder=2)
        write(logit, f"$z$\n{network.logits(case.X)[0]:.2f}", va="center")
        for j in range(2):
            for k, share in enumerate([0.7, 0.5] if j else [0.5, 0.7]):
                link(inputs[k], units[j], share, network.W[k, j], slopes["W"][k, j])
            link(units[j], logit, 0.5, network.v[j], slopes["v"][j])
            write(inputs[j], f"$x_{j + 1}$\n{x[j]:g}", va="center")
            write(units[j], f"$H_{j + 1}$\n{H[j]:.2f}", va="center")
        write(corner, "b = ({:g}, {:g}), c = {:g}".format(*network.b, network.c), ha="right")
        finding = f"Label {case.y[0]}, loss {network.loss(case):.3f}"
        title = f"{finding}: weights, and their slopes in purple"
        axes.set(title=title, xlim=(-0.2, 2.2), ylim=(-0.2, 1.2))
        axes.set_axis_off()
        alt = "One case in a network of two units, with each weight and its slope."
        return figure, f"{alt} {finding}."
