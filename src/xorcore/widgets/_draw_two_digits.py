"""Draw two digits: a reader's own handwriting, put to networks that a notebook has trained."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from xorcore import _checks, plots
from xorcore.data import Dataset
from xorcore.network import Network, feature_count
from xorcore.plots._style import Still
from xorcore.widgets._figure import InteractiveFigure

Layers = Sequence[tuple[ArrayLike, ArrayLike]]


class DrawTwoDigits(InteractiveFigure):
    """Draw or pick two digits, and see their pixels, their two logits and each network's verdict.

    `reader` gives the logit that a digit is odd, from `(image - mean) / 16`. `images` and `digits`
    are rows of `xc.digits()` to pick from: never the test's. Each of `networks`, by name, takes a
    pair: it is a ReLU `Network`, or a list of layers `(W, b)` whose last `W` has one column.
    """

    def __init__(
        self,
        reader: Network,
        images: ArrayLike,
        digits: ArrayLike,
        *,
        mean: ArrayLike,
        networks: Mapping[str, Network | Layers] | None = None,
    ) -> None:
        _checks.instance("reader", reader, Network)
        images = _checks.numbers("images", images, ndim=2)
        digits = _checks.numbers("digits", digits, ndim=1)
        mean = _checks.numbers("mean", mean, ndim=1)
        if {images.shape[1], len(mean), feature_count(reader)} != {64}:
            raise ValueError("reader, mean and each row of images must all have 64 pixels.")
        if not 0 <= images.min() <= 1 < images.max() <= 16:
            raise ValueError("images must run from 0 to 16, as xc.digits gives them: not centred.")
        if len(digits) != len(images) or not np.isin(digits, range(10)).all():
            raise ValueError(f"digits must hold a digit from 0 to 9 for all {len(images)} images.")
        self._pictured = reader.logits((images - mean) / 16), images, digits.astype(int)
        start = {"pads": [{"image": row, "strokes": []} for row in (0, len(images) - 1)]}
        arrays = {"images": images.round().astype(int), "digits": digits.astype(int), "mean": mean}
        given = {"reader": _as_layers("reader", reader, 64)}
        given |= {name: array.tolist() for name, array in arrays.items()}
        pairs = [[str(k), _as_layers(k, net, 128)] for k, net in dict(networks or {}).items()]
        super().__init__("draw-two-digits.mjs", start=start, **given, networks=pairs)

    def __repr__(self) -> str:
        names = [name for name, _ in self._given["networks"]]
        return f"DrawTwoDigits(images={len(self._given['images'])}, networks={names})"

    def _still(self) -> Still:
        # Each image is paired with the one before it.
        X, pixels, digits = (np.column_stack([a, np.roll(a, 1, axis=0)]) for a in self._pictured)
        pairs = Dataset(X, digits.sum(axis=1) % 2)
        xlabel, ylabel = (f"even  ←  {side} digit's logit  →  odd" for side in ("left", "right"))
        figure = plots.image_scatter(pairs, pixels, xlabel=xlabel, ylabel=ylabel)
        return figure, "Pairs of digits, plotted by the logits of their two images."


def _as_layers(name: str, network: Network | Layers, inputs: int) -> list[dict[str, Any]]:
    if isinstance(network, Network):
        if network.activation not in (None, "relu"):
            raise ValueError(f"{name} must have ReLU units, not {network.activation}.")
        b = np.zeros_like(network.v) if network.b is None else network.b
        hidden = [] if network.W is None else [(network.W, b)]
        network = [*hidden, (network.v[:, None], [network.c])]
    layers = [(_checks.numbers("W", W, ndim=2), np.ravel(b)) for W, b in network]
    sizes = [inputs, *(len(b) for _, b in layers)]
    if [W.shape for W, _ in layers] != list(pairwise(sizes)) or sizes[-1] != 1:
        raise ValueError(f"The layers of {name} must lead from {inputs} pixels to one logit.")
    return [{"vectors": W.T.tolist(), "b": b.tolist()} for W, b in layers]
