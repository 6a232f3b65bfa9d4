"""Figures of 8×8 images, alone or in pairs."""

from collections.abc import Mapping

import numpy as np
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.offsetbox import AnnotationBbox, OffsetImage
from numpy.typing import ArrayLike

from xorcore import _checks
from xorcore._checks import Floats
from xorcore.data import Dataset
from xorcore.plots import _style
from xorcore.plots._square import points

_SIGNED = LinearSegmentedColormap.from_list("weight", [_style.NEGATIVE, "white", _style.POSITIVE])


@_style.styled
def images(rows: Mapping[str, ArrayLike]) -> Figure:
    """A titled picture for each row of 64 or 128 pixels: grey, or in colour if any is negative.

    Each 8×8 image has a colour scale of its own.
    """
    _checks.titled("rows", rows)
    figure, _ = _style.canvas(5.6, 1.65 * ((len(rows) + 1) // 2), rows=0, facts=list(rows))
    figure.set_layout_engine("constrained", wspace=0.15, hspace=0.06)
    places = [0] * (len(rows) % 2) + list(range(len(rows)))  # an odd one takes the whole top line
    panels = figure.subplot_mosaic(np.reshape(places, (-1, 2)).tolist()).values()
    for axes, (title, row) in zip(panels, rows.items(), strict=True):
        picture = _side_by_side(row)
        colours, least = (_SIGNED, -1) if np.nanmin(picture) < 0 else ("gray_r", 0)
        axes.imshow(picture, colours, vmin=least, vmax=1)
        axes.set(xticks=[], yticks=[], frame_on=False)
        axes.set_title(title, parse_math=False)
        for left in range(0, picture.shape[1], 9):
            axes.bar(left + 3.5, 8, 8, -0.5, fill=False, edgecolor=_style.GREY, clip_on=False)
    return figure


@_style.styled
def image_scatter(data: Dataset, pixels: ArrayLike, *, xlabel: str, ylabel: str) -> Figure:
    """The cases of `data` as points. Those with room are drawn as their rows of `pixels`."""
    figure, rows = points(data), _checks.numbers("pixels", pixels, ndim=2)
    if len(rows) != len(data):
        raise ValueError(f"pixels has {len(rows)} rows but data has {len(data)} cases.")
    figure.set_size_inches(5.6, 5.8)
    (axes,), reach = figure.axes, 1.05 * np.abs(data.X).max()
    axes.set(xlim=(-reach, reach), ylim=(-reach, reach), xticks=[], yticks=[])
    axes.set_xlabel(xlabel, parse_math=False, labelpad=6)
    axes.set_ylabel(ylabel, parse_math=False, labelpad=6, rotation=90, va="bottom")
    free = np.ones(len(data), dtype=bool)
    for case in range(len(data)):
        if free[case]:
            free &= (np.abs(data.X - data.X[case]) > [0.36 * reach, 0.3 * reach]).any(axis=1)
            picture = OffsetImage(_side_by_side(rows[case]), zoom=2.2, cmap="gray_r")
            frame = {"edgecolor": _style.CLASS_COLOURS[data.y[case]], "linewidth": 1.5}
            axes.add_artist(AnnotationBbox(picture, data.X[case], pad=0.15, bboxprops=frame))
    return figure


def _side_by_side(row: ArrayLike) -> Floats:
    """The images of one row, each scaled to a greatest size of 1, with a gap between them."""
    pixels = _checks.numbers("An image", row, ndim=1)
    if len(pixels) not in (64, 128):
        raise ValueError(f"An image has 64 pixels and a pair has 128, not {len(pixels)}.")
    scaled = [part / (np.abs(part).max() or 1) for part in pixels.reshape(-1, 8, 8)]
    return np.insert(np.hstack(scaled), np.arange(8, len(pixels) // 8, 8), np.nan, axis=1)
