"""The colours, type sizes and axes that every figure shares."""

import io
from collections.abc import Sequence
from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure

# Okabe and Ito's colours, which stay distinct under the common kinds of colour blindness.
NEGATIVE, POSITIVE = "#0072b2", "#d55e00"
GREEN, PURPLE, INK, GREY = "#009e73", "#aa4499", "#222222", "#767676"
CLASS_COLOURS, CLASS_MARKERS = (NEGATIVE, POSITIVE), ("o", "^")
SHADES = LinearSegmentedColormap.from_list("logit", ["#8fc1e0", "#ffffff", "#f2b68c"])

_SETTINGS: Any = {
    "font.size": 12,
    "axes.titlesize": 12,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "legend.frameon": False,
    "legend.handletextpad": 0.4,
    "lines.linewidth": 2,
}
styled = mpl.rc_context(_SETTINGS)  # a decorator, which leaves the reader's own settings alone
Still = tuple[Figure, str]  # what stands in for a live figure, and its alt text


class _Picture(Figure):
    """A figure that shows itself in a notebook once, without pyplot's global state."""

    # The numbers that it draws. As its text they are stored and checked, and not shown twice.
    facts: Sequence[str] = ()

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        png = io.BytesIO()
        self.savefig(png, format="png", dpi=180, bbox_inches="tight", metadata={"Software": None})
        pixels = int.from_bytes(png.getvalue()[16:20])  # the width, in the PNG's header
        return png.getvalue(), {"width": pixels // 2}  # half, to be sharp on dense screens

    def __repr__(self) -> str:
        return "\n".join(["<Figure>", *self.facts])


def canvas(
    width: float, height: float, rows: int = 1, columns: int = 1, *, facts: Sequence[str] = ()
) -> tuple[Figure, list[Axes]]:
    """A figure and its axes. Up to 7 inches wide, its type stays legible on a phone."""
    figure = _Picture(figsize=(width, height), layout="compressed", facecolor="white")
    figure.facts = facts
    return figure, list(figure.subplots(rows, columns, squeeze=False).flat) if rows else []


def square(axes: Axes, title: str = "", reach: float = 1) -> None:
    """Set up `axes` to show the square in which both coordinates run from −`reach` to `reach`."""
    limits, ticks = (-1.05 * reach, 1.05 * reach), [-reach, 0, reach]
    axes.set(xlim=limits, ylim=limits, xticks=ticks, yticks=ticks, aspect="equal")
    axes.set_xlabel("$x_1$", labelpad=0)
    axes.set_ylabel("$x_2$", labelpad=0, rotation=0, va="center")
    axes.set_title(title, parse_math=False)
    for draw_axis in (axes.axhline, axes.axvline):
        draw_axis(0, color=GREY, linewidth=0.6, zorder=1)


def finished(figure: Figure, xlabel: str = "", ylabel: str = "", columns: int = 3) -> Figure:
    """`figure`, with a key to its first panel below it, and any labels, as text, on its last."""
    if xlabel or ylabel:
        figure.axes[-1].set_xlabel(xlabel, parse_math=False)
        figure.axes[-1].set_ylabel(ylabel, parse_math=False)
    if (key := figure.axes[0].get_legend_handles_labels())[0]:
        figure.legend(*key, loc="outside lower center", ncols=columns, columnspacing=1.2)
    return figure
