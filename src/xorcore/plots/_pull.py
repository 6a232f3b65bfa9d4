"""The figure of what draws a small unit one way or another."""

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from xorcore import _checks
from xorcore.data import Dataset
from xorcore.network import Network
from xorcore.plots import _marks
from xorcore.plots._style import GREY, INK, NEGATIVE, POSITIVE, canvas, square, styled


@styled
def pull(values: ArrayLike, data: Dataset, *, network: Network | None = None) -> Figure:
    """The pull at equal steps round the circle: as petals over `data`, and unrolled as a curve.

    The unrolled curve names each petal's tip. `network` adds its vectors to both.
    """
    g = _checks.numbers("values", values, ndim=1)
    _marks.check_flat(data)
    degrees, tips = np.linspace(0, 360, len(g) + 1), _tips(g)
    facts = [f"{degrees[i]:.0f} degrees: {g[i]:.3f}" for i in tips]
    figure, (left, right) = canvas(7, 3.3, 1, 2, facts=facts)
    g, top, reach = np.append(g, g[0]), np.abs(g).max() or 1, _marks.reach_of(data)

    square(left, reach=reach)
    _marks.cases(left, data.X, data.y, size=7)
    for colour, part in [(POSITIVE, g.clip(min=0)), (NEGATIVE, g.clip(max=0))]:
        radius, angles = reach * np.abs(part) / top, np.radians(degrees)
        left.fill(radius * np.cos(angles), radius * np.sin(angles), color=colour, alpha=0.3)
        right.fill_between(degrees, part, color=colour, alpha=0.3, linewidth=0)
    right.plot(degrees, g, color=INK, linewidth=1.5)
    right.axhline(0, color=GREY, linewidth=0.6)
    for i in tips:
        height, side = g[i] + 0.04 * top * np.sign(g[i]), "bottom" if g[i] > 0 else "top"
        right.text(degrees[i], height, f"{degrees[i]:.0f}°", va=side, ha="center")
    if network is not None:
        _marks.vectors(left, network, reach)
        assert network.W is not None  # or drawing its vectors would have failed
        headings = np.degrees(np.arctan2(network.W[1], network.W[0])) % 360
        right.plot(headings, 0 * headings, "D", color=INK, markersize=6)
    right.set(xlabel="angle, in degrees", ylabel="pull", ylim=(-1.3 * top, 1.3 * top))
    right.set(xlim=(0, 360), xticks=range(0, 361, 90), box_aspect=1)
    right.locator_params(axis="y", nbins=4)
    return figure


def _tips(g: np.ndarray) -> list[int]:
    """Where the pull is the strongest within an eighth of a turn, and is not negligible."""
    size, eighth = np.abs(g), len(g) // 8
    nearby = np.max([np.roll(size, shift) for shift in range(-eighth, eighth + 1)], axis=0)
    return [int(i) for i in np.flatnonzero((size == nearby) & (size > size.max() / 4))]
