"""Fold the square: what a layer of ReLU units does to the plane, seen as paper."""

from matplotlib.figure import Figure

from xorcore import _checks
from xorcore.data import Dataset
from xorcore.plots import stills
from xorcore.widgets._figure import InteractiveFigure, points_in_square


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
        given = f"cases={len(self._train)}" if self._train else f"folds={self._given['folds']}"
        return f"FoldTheSquare({given})"

    def _still(self) -> Figure:
        return stills.opened_folds() if self._train is None else stills.folded_square(self._train)
