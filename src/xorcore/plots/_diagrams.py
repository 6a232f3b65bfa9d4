"""Figures that explain a definition."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from xorcore import _checks
from xorcore.data import Rule
from xorcore.metrics import Report
from xorcore.plots._style import CLASS_COLOURS, GREEN, GREY, INK, PURPLE, canvas, finished, styled


@styled
def activations() -> Figure:
    """ReLU and tanh, each with its slope."""
    figure, panels = canvas(6.4, 3.1, 1, 2)
    a = np.linspace(-3, 3, 601)
    curves = {"ReLU": (np.maximum(a, 0), a > 0), "tanh": (np.tanh(a), 1 - np.tanh(a) ** 2)}
    for axes, (title, (output, slope)) in zip(panels, curves.items(), strict=True):
        axes.axhline(0, color=GREY, linewidth=0.6)
        axes.plot(a, output, color=INK, label="output")
        axes.plot(a, slope, "--", color=PURPLE, label="slope")
        axes.set(title=title, xlabel="input to the unit", ylim=(-1.2, 2), yticks=[-1, 0, 1, 2])
    return finished(figure)


@styled
def array_shapes(*, cases: int, features: int, width: int) -> Figure:
    """A network with one hidden layer, and the shape of each array for a batch of `cases`."""
    sizes = {"cases": cases, "features": features, "width": width}
    n, p, h = (_checks.whole_number(name, size, least=1) for name, size in sizes.items())
    names = [f"$X$\n{n}×{p}", f"$A$ and $H$\n{n}×{h}", f"$z$\n{n}"]
    figure = wiring([np.ones((p, h)), np.ones((h, 1))], names)
    (axes,) = figure.axes
    for middle, text in [(0.4, f"$W$: {p}×{h}\n$b$: {h}"), (1.6, f"$v$: {h}\n$c$: one number")]:
        axes.text(middle, -0.45, text, ha="center", va="top", fontsize=14, color=PURPLE)
    return figure


@styled
def confusion(report: Report) -> Figure:
    """The confusion matrix, with true labels in rows and predictions in columns."""
    _checks.instance("report", report, Report)
    figure, (axes,) = canvas(4.4, 3.4, facts=[repr(report)])
    counts = np.array([[report.tn, report.fp], [report.fn, report.tp]])
    names = [["true negatives", "false positives"], ["false negatives", "true positives"]]
    for (row, column), count in np.ndenumerate(counts):
        colour, strength = GREEN if row == column else PURPLE, 0.06 + 0.4 * count / counts.max()
        axes.bar(column, 0.96, 0.97, row - 0.48, color=colour, alpha=strength)
        axes.text(column, row + 0.08, str(count), ha="center", va="center", fontsize=24)
        axes.text(column, row - 0.25, names[row][column], ha="center", va="center")
    axes.set(xticks=[0, 1], yticks=[0, 1], xlim=(-0.5, 1.5), ylim=(-0.5, 1.5))
    axes.set(xlabel="predicted label", ylabel="true label", frame_on=False)
    axes.tick_params(length=0)
    return figure


@styled
def wiring(weights: Sequence[ArrayLike], names: Sequence[str]) -> Figure:
    """A network as named columns of circles, with a link for each weight that is not zero.

    `weights` has a table for each gap. If any is negative, links are coloured by their sign.
    """
    tables = [_checks.numbers("Each of weights", table, ndim=2) for table in weights]
    fits = all(left.shape[1] == len(right) for left, right in pairwise(tables))
    if not tables or not fits or len(names) != len(tables) + 1:
        raise ValueError("Give tables that can be multiplied in order, and one name more.")
    figure, (axes,) = canvas(6, 3.8)
    coloured = any(table.min() < 0 for table in tables)
    counts = [len(tables[0]), *(table.shape[1] for table in tables)]
    heights = [((count - 1) / 2 - np.arange(count)) / max(count, 4) for count in counts]
    for x, table in enumerate(tables):
        for left, right in np.argwhere(table):
            colour = CLASS_COLOURS[int(table[left, right] > 0)] if coloured else "#b8b8b8"
            line = "-" if table[left, right] > 0 else "--"
            ends = heights[x][left], heights[x + 1][right]
            axes.plot([x, x + 1], ends, line, color=colour, linewidth=0.8 + coloured, zorder=1)
    for x, (name, column) in enumerate(zip(names, heights, strict=True)):
        axes.scatter(np.full(len(column), x), column, 190, "white", edgecolors=INK, zorder=2)
        axes.text(x, 0.54, name, ha="center", va="bottom", fontsize=13)
    axes.set(xlim=(-0.4, len(tables) + 0.4), ylim=(-0.54, 0.74))
    axes.set_axis_off()
    return figure


@styled
def curves(
    functions: Mapping[str, Rule], *, xlabel: str, ylabel: str = "", at: ArrayLike | None = None
) -> Figure:
    """Named functions `at` some values, or from −3 to 3. Only the last is drawn solid."""
    _checks.titled("functions", functions)
    figure, (axes,) = canvas(6, 3.2)
    u = np.linspace(-3, 3, 601) if at is None else np.asarray(at)
    axes.axhline(0, color=GREY, linewidth=0.6)
    styles = [("--", GREEN), (":", PURPLE)] * len(functions)
    styles[len(functions) - 1] = ("-", INK)
    for (name, function), (line, colour) in zip(functions.items(), styles, strict=False):
        axes.plot(u, function(u), line, color=colour, label=name)
    return finished(figure, xlabel, ylabel)
