"""Figures of many runs at once."""

from collections.abc import Mapping
from math import comb

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from xorcore import _checks
from xorcore._checks import Floats
from xorcore.metrics import exact_interval
from xorcore.plots._style import GREEN, GREY, INK, PURPLE, canvas, finished, styled


@styled
def rates(counts: Mapping[str, tuple[int, int]], *, xlabel: str) -> Figure:
    """A row for each (successes, trials): the rate, with its exact 95% interval."""
    _checks.titled("counts", counts, tuple)
    facts = [f"{name}: {describe_rate(*count)}" for name, count in counts.items()]
    figure, (axes,) = canvas(6, 0.9 + 0.4 * len(counts), facts=facts)
    for row, (k, n) in enumerate(counts.values()):
        axes.plot(exact_interval(k, n), [row, row], color=GREEN, linewidth=4, solid_capstyle="butt")
        axes.plot(k / n, row, "o", color=INK, markersize=5)
        axes.text(1.03, row, f"{k} of {n}", va="center", transform=axes.get_yaxis_transform())
    top = 1 if max(exact_interval(*count)[1] for count in counts.values()) > 0.4 else 0.4
    axes.set(xlim=(-0.02 * top, 1.02 * top), xticks=np.linspace(0, top, 5))
    axes.grid(axis="x", color="#e4e4e4")
    _name_rows(axes, counts)
    return finished(figure, xlabel)


@styled
def interval_ends(successes: int, trials: int) -> Figure:
    """The chance of each count at both ends of the exact interval, with the two tails marked."""
    n = _checks.whole_number("trials", trials, least=1, most=200)
    ends, counts = exact_interval(successes, n), np.arange(n + 1)
    figure, panels = canvas(6, 3.8, 2, facts=[describe_rate(successes, n)])
    tails = {"more": counts >= successes, "fewer": counts <= successes}
    both = np.array([[comb(n, k) * r**k * (1 - r) ** (n - k) for k in range(n + 1)] for r in ends])
    likely = counts[both.max(axis=0) > 1e-3]
    for axes, rate, chances, (side, tail) in zip(panels, ends, both, tails.items(), strict=True):
        axes.set_xlim(likely[0] - 1, likely[-1] + 0.6)
        axes.bar(counts, chances, color=np.where(tail, PURPLE, "#c8c8c8"))
        axes.axvline(successes, color=INK, linestyle="--", linewidth=1)
        title = f"if the truth is {rate:.2f}, {successes} or {side} has chance {chances @ tail:.3f}"
        axes.set(title=title, xlabel=f"successes out of {n}", ylabel="chance")
        axes.locator_params(axis="x", integer=True)
        axes.label_outer()
    return figure


@styled
def dots(
    groups: Mapping[str, ArrayLike], *, xlabel: str, predicted: Mapping[str, float] | None = None
) -> Figure:
    """A row for each group of values, jittered so that all show, with a bar at their mean.

    `predicted` names values to draw as dashed lines across the rows.
    """
    values = _groups(groups)
    facts = [f"{k}: {v.min():.4f} to {v.max():.4f}, mean {v.mean():.4f}" for k, v in values.items()]
    facts += [f"{name}: {value:.4f}" for name, value in (predicted or {}).items()]
    figure, (axes,) = canvas(6, 1.3 + min(0.9 * len(values), 3.4), facts=facts)
    for name, value in (predicted or {}).items():
        axes.axvline(value, color=PURPLE, linestyle="--", linewidth=1.5)
        axes.text(value, -0.55, name, color=PURPLE, ha="center", va="bottom", parse_math=False)
    for row, group in enumerate(values.values()):
        dot, bar = ("", "") if row else ("one run", "mean")
        axes.scatter(group, row + _jitter(len(group), 0.22), 40, GREEN, label=dot)
        axes.vlines(group.mean(), row - 0.36, row + 0.36, color=INK, label=bar)
    _name_rows(axes, values)
    return finished(figure, xlabel)


@styled
def accuracy_by_width(training: Mapping[int, ArrayLike], test: Mapping[int, ArrayLike]) -> Figure:
    """The training and test accuracy of each fit at each width, jittered so that all show."""
    sets = {"training": _groups(training), "test": _groups(test)}
    if list(sets["training"]) != list(sets["test"]):
        raise ValueError("training and test must have the same widths, in the same order.")
    each = [(name, width, group) for name in sets for width, group in sets[name].items()]
    facts = [f"width {width}, {name}: {a.min():.2f} to {a.max():.2f}" for name, width, a in each]
    figure, (axes,) = canvas(6, 3.8, facts=facts)
    for name, colour, marker, shift in [("training", PURPLE, "s", -0.2), ("test", GREEN, "D", 0.2)]:
        groups = list(sets[name].values())
        places = np.hstack([i + shift + _jitter(len(a), 0.15) for i, a in enumerate(groups)])
        axes.scatter(places, np.hstack(groups), 24, colour, marker=marker, label=name)
    axes.set_xticks(range(len(training)), [f"width {width}" for width in training])
    return finished(figure, ylabel="accuracy")


@styled
def histograms(
    groups: Mapping[str, ArrayLike], *, xlabel: str, ylabel: str = "runs", mark: float | None = None
) -> Figure:
    """A titled histogram for each group of values, one above the other on the same bins.

    `mark` is a value to point out with a dashed line.
    """
    values = _groups(groups)
    edges = _bin_edges(np.concatenate(list(values.values())))
    figure, panels = canvas(6, 1 + 1.5 * len(values), len(values))
    for axes, (title, group) in zip(panels, values.items(), strict=True):
        axes.hist(group, edges.tolist(), color=GREEN)
        if mark is not None:
            axes.axvline(mark, color=INK, linestyle="--", linewidth=1.2)
        axes.set_title(title, loc="left", parse_math=False)
        axes.set_ylabel(ylabel, parse_math=False)
        axes.label_outer()
    return finished(figure, xlabel, ylabel)


@styled
def estimates(truth: ArrayLike, estimate: ArrayLike, *, xlabel: str, ylabel: str) -> Figure:
    """Estimates against the values that they estimate, with the line on which the two agree."""
    x, y = _checks.numbers("truth", truth, ndim=1), _checks.numbers("estimate", estimate, ndim=1)
    if len(x) != len(y):
        raise ValueError(f"truth has length {len(x)} but estimate has length {len(y)}.")
    figure, (axes,) = canvas(4.6, 4.4)
    ends = [min(x.min(), y.min()), max(x.max(), y.max())]
    axes.plot(ends, ends, color=GREY, linewidth=1)
    axes.scatter(x, y, 24, GREEN, alpha=0.7, linewidths=0)
    axes.set_aspect("equal")
    axes.locator_params(nbins=5)
    return finished(figure, xlabel, ylabel)


def describe_rate(successes: int, trials: int) -> str:
    low, high = exact_interval(successes, trials)
    return f"{successes} of {trials} ({low:.3f} to {high:.3f})"


def _groups(groups: Mapping[str, ArrayLike] | Mapping[int, ArrayLike]) -> dict[str, Floats]:
    titled = _checks.titled("The groups", groups)
    return {name: _checks.numbers(name, group, ndim=1) for name, group in titled.items()}


def _bin_edges(values: Floats, bins: int = 50) -> Floats:
    distinct = np.unique(values)
    if len(distinct) == 1:
        return np.histogram_bin_edges(values, 1)
    # Whole multiples of the finest step, or accuracies (which are counts) would form a comb.
    step = np.diff(distinct).min()
    width = step * np.ceil(np.ptp(distinct) / bins / step)
    count = int((np.ptp(distinct) + step / 2) / width) + 1
    return np.asarray(distinct[0] - step / 2 + width * np.arange(count + 1))


def _jitter(count: int, reach: float) -> Floats:
    """Evenly spaced offsets: unlike random ones, they never put two values in one place."""
    return reach * np.arange(1 - count, count, 2) / max(count - 1, 1)


def _name_rows(axes: Axes, rows: Mapping[str, object]) -> None:
    axes.set_yticks(range(len(rows)), map(str, rows), parse_math=False)
    axes.set_ylim(len(rows) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
