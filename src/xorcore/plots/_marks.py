"""What several figures draw: cases, shading, vectors and loss curves."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patheffects import withStroke

from xorcore import _checks
from xorcore._checks import Floats, Labels
from xorcore.data import Dataset
from xorcore.network import Network
from xorcore.plots._style import CLASS_COLOURS, CLASS_MARKERS, GREEN, GREY, INK, SHADES
from xorcore.training import Run

_HALO = [withStroke(linewidth=5, foreground="white")]
_X1, _X2 = np.meshgrid(np.linspace(-1, 1, 300), np.linspace(-1, 1, 300))
MESH = np.column_stack([_X1.ravel(), _X2.ravel()])


def check_flat(data: Dataset | None, name: str = "data") -> None:
    _checks.instance(name, data, Dataset)
    if data is not None and data.X.shape[1] != 2:
        raise ValueError(f"The figure draws two features, but {name} has {data.X.shape[1]}.")


def reach_of(data: Dataset | None) -> float:
    """How far the axes must run to show every case: 1, or a round number beyond it."""
    farthest = 1 if data is None else max(1, np.abs(data.X).max())
    unit = 10 ** np.floor(np.log10(farthest))
    return float(unit * np.ceil(farthest / unit))


def cases(axes: Axes, X: Floats, y: Labels, size: float = 22, word: str = "label") -> None:
    for label, (colour, marker) in enumerate(zip(CLASS_COLOURS, CLASS_MARKERS, strict=True)):
        (x1, x2), name = X[y == label].T, f"{word} {label}"
        axes.scatter(x1, x2, size, colour, marker=marker, linewidths=0, label=name, zorder=3)


def shade(axes: Axes, on_mesh: Floats, limit: float | None = None, reach: float = 1) -> None:
    """Shade by the values at `reach * MESH`, up to ±`limit`; without one, by sign alone."""
    z = on_mesh.reshape(_X1.shape)
    values, limit = (np.where(z >= 0, 1.0, -1.0), 2.0) if limit is None else (z, limit)
    extent = (-reach, reach, -reach, reach)
    axes.imshow(values, SHADES, vmin=-limit, vmax=limit, extent=extent, origin="lower")
    if z.min() < 0 < z.max():
        axes.contour(reach * _X1, reach * _X2, z, levels=[0], colors=INK, linewidths=1.2, zorder=2)


def vectors(axes: Axes, network: Network, reach: float = 1) -> None:
    """One arrow a unit, the longest nearly reaching the edge, coloured by its output weight."""
    if network.W is None:
        raise ValueError("Logistic regression has no hidden units, and so no vectors to draw.")
    tips = 0.9 * network.W.T / (np.linalg.norm(network.W, axis=0).max() or 1)
    for tip, weight in zip(tips, network.v, strict=True):
        arrow(axes, reach * tip, CLASS_COLOURS[int(weight > 0)])
    _count_overlaps(axes, tips, reach)


def _count_overlaps(axes: Axes, tips: Floats, reach: float) -> None:
    """Say how many arrows lie within about 12° of each other, since they hide one another."""
    lengths = np.linalg.norm(tips, axis=1)
    uncounted = lengths > 0
    for unit in np.argsort(-lengths):
        together = uncounted & (tips @ tips[unit] > 0.978 * lengths * lengths[unit])
        if uncounted[unit] and together.sum() > 1:
            uncounted &= ~together
            x1, x2 = 0.7 * tips[unit] + 0.24 * tips[unit, ::-1] * [-1, 1] / lengths[unit]
            style = {"ha": "center", "va": "center", "weight": "bold", "zorder": 6}
            axes.text(reach * x1, reach * x2, f"×{together.sum()}", style, path_effects=_HALO)


def arrow(axes: Axes, tip: Floats, colour: str) -> None:
    style = dict(arrowstyle="-|>", color=colour, lw=2.5, shrinkA=0, shrinkB=0, path_effects=_HALO)
    axes.annotate("", (tip[0], tip[1]), (0, 0), arrowprops=style, zorder=5)


def losses(axes: Axes, run: Run) -> None:
    axes.plot(run.history.training_loss, "--", color=GREY, linewidth=1.5, label="training")
    if run.history.validation_loss is not None:
        axes.plot(run.history.validation_loss, color=GREEN, linewidth=1.5, label="validation")
        axes.plot(run.best_epoch, run.validation_loss or 0, "o", color=INK, label="checkpoint")
    axes.set(xlabel="epoch", ylabel="loss")
