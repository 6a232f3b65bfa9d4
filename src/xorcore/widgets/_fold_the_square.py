"""Fold the square: what a layer of ReLU units does to the plane, seen as paper."""

from matplotlib.figure import Figure

from xorcore import _checks
from xorcore.data import Dataset
from xorcore.network import Network
from xorcore.plots import stills
from xorcore.widgets._figure import InteractiveFigure, points_in_square

_BY_HAND = Network(W=[[1, 1, -1, -1], [1, -1, 1, -1]], v=[-1, 1, 1, -1], activation="relu")


class FoldTheSquare(InteractiveFigure):
    """Fold `train`, labelled by `xc.opposite_sign`, along both diagonals, and part it with one cut.

    With `folds` (1 to 4) in place of `train`, open a paper that 2|x| − 1 has folded so many times.
    """

    def __init__(self, train: Dataset | None = None, *, folds: int | None = None) -> None:
        if (train is None) == (folds is None):
            raise ValueError("Give either train, to fold it, or folds, such as folds=3.")
        self._train = train
        super().__init__(
            "fold-the-square.mjs",
            start={"progress": 0},
            train=None if train is None else points_in_square(train, "opposite_sign"),
            folds=0 if folds is None else _checks.whole_number("folds", folds, least=1, most=4),
        )

    def __repr__(self) -> str:
        if self._train is None:
            return f"FoldTheSquare(folds={self._given['folds']})"
        return f"FoldTheSquare(cases={len(self._train)})"

    def _still(self) -> Figure:
        if self._train is None:
            return stills.opened_folds(_BY_HAND)
        return stills.folded_square(self._train)
