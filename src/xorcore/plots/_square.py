"""Figures of the square, and of the space that features carry it to."""

import math
from collections.abc import Callable, Mapping
from typing import Protocol, runtime_checkable

import numpy as np
from matplotlib.figure import Figure

from xorcore import _checks
from xorcore._checks import Floats, Labels
from xorcore.data import Dataset
from xorcore.network import Network
from xorcore.plots import _marks
from xorcore.plots._style import INK, canvas, finished, square, styled


@runtime_checkable
class Model(Protocol):
    def predict(self, X: Floats, /) -> Labels: ...


@styled
def points(data: Dataset) -> Figure:
    """The cases of `data` in the square, which grows to hold them all."""
    _marks.check_flat(data)
    figure, (axes,) = canvas(4.2, 4.4)
    square(axes, reach=_marks.reach_of(data))
    _marks.cases(axes, data.X, data.y, size=30)
    return finished(figure)


@styled
def regions(
    networks: Mapping[str, Model],
    data: Dataset | None = None,
    *,
    vectors: bool = False,
    errors: bool = False,
) -> Figure:
    """A titled panel for each network or scikit-learn classifier, shaded by what it predicts.

    `vectors` adds the hidden units' arrows, and `errors` circles the misclassified cases of `data`.
    """
    _checks.titled("networks", networks, Network if vectors else Model)
    if data is not None or errors:
        _marks.check_flat(data)
    columns = 2 if len(networks) == 4 else min(len(networks), 3)
    rows = math.ceil(len(networks) / columns)
    width, height = {1: (4.4, 4.3), 2: (6.6, 3.5), 3: (7, 2.9)}[columns]
    height = height * rows + 0.35 * (data is not None)
    titles = [str(title).replace("\n", " ") for title in networks]
    figure, panels = canvas(width, height, rows, columns, facts=titles)
    reach = _marks.reach_of(data)
    for axes, (title, network) in zip(panels, networks.items(), strict=False):
        square(axes, title, reach)
        mesh = reach * _marks.MESH
        z = network.logits(mesh) if isinstance(network, Network) else network.predict(mesh) - 0.5
        _marks.shade(axes, z.astype(float), reach=reach)
        if data is not None:
            _marks.cases(axes, data.X, data.y, size=36 / columns)
            if errors:
                x1, x2 = data.X[network.predict(data.X) != data.y].T
                axes.scatter(x1, x2, 220 / columns, "none", edgecolors=INK, label="error", zorder=4)
        if vectors and isinstance(network, Network):
            _marks.vectors(axes, network, reach)
    return _tidied(figure, len(networks))


@styled
def units(network: Network) -> Figure:
    """Each of four hidden units' output with its vector and output weight, and the logit."""
    _checks.instance("network", network, Network)
    if network.W is None or network.W.shape != (2, 4):
        raise ValueError(f"This figure draws four units on two features, not {network}.")
    figure, _ = canvas(7.2, 3.9, rows=0)
    figure.set_layout_engine("constrained", wspace=0.08)
    mosaic = figure.subplot_mosaic("ab.z;cd.z", width_ratios=[1, 1, 0.02, 2.1])
    *panels, total = (mosaic[name] for name in "abcdz")
    H, z = network.hidden(_marks.MESH), network.logits(_marks.MESH)
    peak = float(np.abs(H).max()) or 1
    for unit, axes in enumerate(panels):
        square(axes)
        axes.set_title(f"${network.v[unit]:+.2g} \\times H_{unit + 1}$", parse_math=True)
        _marks.shade(axes, H[:, unit] * np.sign(network.v[unit]), limit=peak)
        vector = network.W[:, unit]
        _marks.arrow(axes, 0.8 * vector / (np.linalg.norm(vector) or 1), INK)
        axes.label_outer()
    square(total, "their sum, the logit")
    _marks.shade(total, z, limit=np.abs(z).max())
    return figure


@styled
def feature_space(data: Dataset, *, xlabel: str, ylabel: str) -> Figure:
    """Cases whose two features are not negative, with the line on which the two are equal."""
    _marks.check_flat(data)
    figure, (axes,) = canvas(4.4, 4.6)
    reach = 1.05 * data.X.max()
    axes.plot([0, reach], [0, reach], color=INK, linewidth=1.2)
    _marks.cases(axes, data.X, data.y)
    axes.set_aspect("equal")
    axes.locator_params(nbins=5)
    return finished(figure, xlabel, ylabel)


@styled
def folds(fold: Callable[[Floats], Floats], network: Network) -> Figure:
    """A coordinate after 0, 1 and 2 calls of `fold`, above what `network` then predicts."""
    _checks.instance("network", network, Network)
    figure, panels = canvas(7, 4.9, 2, 3)
    X, line = _marks.MESH, np.linspace(-1, 1, 201)
    folded = line
    for count, title in enumerate(["no fold", "one fold", "two folds"]):
        above, below = panels[count::3]
        square(above, title)
        above.plot(line, folded, color=INK)
        above.set_ylabel("folded $x_1$", rotation=90, va="bottom")
        square(below)
        _marks.shade(below, network.logits(X))
        X, folded = fold(X), fold(folded)
    return _tidied(figure, len(panels))


def _tidied(figure: Figure, used: int) -> Figure:
    for place, axes in enumerate(figure.axes):
        if place >= used:
            axes.remove()
        elif not axes.get_subplotspec().is_first_col():  # type: ignore[union-attr]
            axes.set(ylabel="", yticklabels=[])
    return finished(figure)
