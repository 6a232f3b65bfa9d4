"""Figures of how a measured result changes with a setting."""

from collections.abc import Callable, Iterator, Mapping
from itertools import cycle
from numbers import Real
from typing import Any, TypeVar

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from xorcore import _checks
from xorcore.metrics import exact_interval
from xorcore.plots._statistics import describe_rate
from xorcore.plots._style import GREEN, GREY, INK, PURPLE, canvas, finished, styled

_GOLD = "#a67c00"
_Result = TypeVar("_Result")
_Series = Mapping[str, Mapping[Any, _Result]]  # by name, and then by setting
_Curves = Mapping[str, Callable[[Any], ArrayLike]]


@styled
def rate_curves(
    series: _Series[tuple[int, int]], *, xlabel: str, ylabel: str, predicted: _Curves | None = None
) -> Figure:
    """Each series of (successes, trials) against its setting, with exact 95% intervals.

    `predicted` names functions of the setting, which are drawn as curves under the rates.
    """
    facts = [f"{name} at {x:g}: {describe_rate(*count)}" for name, x, count in _each(series)]
    figure, (axes,) = canvas(6, 4.3, facts=facts)
    settings = sorted({x for _, x, _ in _each(series)})
    between = np.linspace(settings[0], settings[-1], 200)
    for (name, predict), line in zip((predicted or {}).items(), cycle(["-", "--"])):
        axes.plot(between, predict(between), line, color=GREY, linewidth=1.5, label=name)
    for (name, counts), style in zip(series.items(), _styles(), strict=False):
        shares = np.array([k / n for k, n in counts.values()])
        ends = np.array([exact_interval(*count) for count in counts.values()]).T
        axes.errorbar(list(counts), shares, np.abs(ends - shares), label=name, **style)
    if all(x == round(x) for x in settings):
        axes.set_xticks(settings)
    axes.set_ylim(-0.03, 1.03)
    return _with_grid(figure, xlabel, ylabel)


@styled
def mean_curves(series: _Series[ArrayLike], *, xlabel: str, ylabel: str) -> Figure:
    """Each series' mean at each setting, with a 95% interval. Settings are evenly spaced."""
    from scipy.special import stdtrit  # slow to import, and the site is built without it

    means = {}
    for name, x, group in _each(series):
        values = _checks.numbers(f"{name} at {x}", group, ndim=1)
        n = len(values)  # Student's interval, which a single value does not have
        margin = stdtrit(n - 1, 0.975) * values.std(ddof=1) / np.sqrt(n) if n > 1 else np.nan
        means[name, x] = values.mean(), margin
    facts = [f"{name} at {x}: {m:.2f} ± {margin:.2f}" for (name, x), (m, margin) in means.items()]
    figure, (axes,) = canvas(6, 4.3, facts=facts)
    settings = list(dict.fromkeys(x for _, x in means))
    joined = isinstance(settings[0], Real)
    for rank, (name, style) in enumerate(zip(series, _styles(), strict=False)):
        shift = (0.04 if joined else 0.15) * (rank - (len(series) - 1) / 2)
        places = [settings.index(x) + shift for x in series[name]]
        heights, margins = zip(*(means[name, x] for x in series[name]), strict=True)
        style["linestyle"] = "-" if joined else ""
        axes.errorbar(places, heights, margins, label=name, linewidth=1, **style)
    axes.set_xticks(range(len(settings)), map(str, settings), parse_math=False)
    return _with_grid(figure, xlabel, ylabel)


def _each(series: _Series[Any]) -> list[tuple[str, Any, Any]]:
    for name, results in _checks.titled("series", series, Mapping).items():
        _checks.titled(f"The entry {name!r}", results)
    return [(name, x, result) for name in series for x, result in series[name].items()]


def _styles() -> Iterator[dict[str, Any]]:
    for colour, marker in cycle(zip([GREEN, PURPLE, INK, _GOLD], "DsvP", strict=True)):
        yield {"color": colour, "marker": marker, "linestyle": "", "elinewidth": 1.5, "capsize": 3}


def _with_grid(figure: Figure, xlabel: str, ylabel: str) -> Figure:
    figure.axes[0].grid(axis="y", color="#e4e4e4")
    crowded = sum(map(len, figure.axes[0].get_legend_handles_labels()[1])) > 36
    return finished(figure, xlabel, ylabel, columns=2 if crowded else 4)
