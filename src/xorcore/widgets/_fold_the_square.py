"""Fold the square: what a layer of ReLU units does to the plane, seen as paper."""

from xorcore import _checks, plots
from xorcore.data import Dataset
from xorcore.network import Network
from xorcore.plots._style import Still
from xorcore.widgets._figure import InteractiveFigure


class FoldTheSquare(InteractiveFigure):
    """Fold `train`, labelled by `xc.opposite_sign`, along both diagonals, and part it with one cut.

    With `folds` (1 to 4) in place of `train`, open a paper that 2|x| − 1 has folded so many times.
    """

    def __init__(self, train: Dataset | None = None, *, folds: int | None = None) -> None:
        if (train is None) == (folds is None):
            raise ValueError("Give either train, to fold it, or folds, such as folds=3.")
        points = None if train is None else self._take(train, "opposite_sign")
        folds = 0 if folds is None else _checks.whole_number("folds", folds, least=1, most=4)
        super().__init__("fold-the-square.mjs", start={"progress": 0}, train=points, folds=folds)

    def __repr__(self) -> str:
        folds = self._given["folds"]
        return f"FoldTheSquare({f'folds={folds}' if folds else f'cases={len(self._train)}'})"

    def _still(self) -> Still:
        if self._given["folds"]:
            xor = Network(W=[[1, 1, -1, -1], [1, -1, 1, -1]], v=[-1, 1, 1, -1], activation="relu")
            figure = plots.folds(lambda X: 2 * abs(X) - 1, xor)
            return figure, "Each fold of the coordinates doubles the four quadrants' pattern."
        folded = Dataset(abs(self._train.X @ [[1, 1], [1, -1]]), self._train.y)
        figure = plots.feature_space(folded, xlabel="|x₁ + x₂|", ylabel="|x₁ − x₂|")
        return figure, "Folded along both diagonals, the square is parted by one cut."
