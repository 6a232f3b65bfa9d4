"""Feel the pull: small units, dropped round the circle, that train in the browser."""

from matplotlib.figure import Figure

from xorcore.data import Dataset
from xorcore.plots import stills
from xorcore.widgets._figure import InteractiveFigure, points_in_square


class FeelThePull(InteractiveFigure):
    """Drop up to 12 small ReLU units among `train`, and watch the pull turn them.

    Each has length 0.1 and output weight 0, and starts a new 2,000-step fit by Adam at rate 0.01.
    """

    def __init__(self, train: Dataset) -> None:
        self._train = train
        given = {"train": points_in_square(train), "recipe": {"rate": 0.01, "steps": 2000}}
        super().__init__("feel-the-pull.mjs", start={"drops": [], "step": 0}, **given)

    def __repr__(self) -> str:
        return f"FeelThePull(cases={len(self._train)}, units={len(self._state['drops'])})"

    def _still(self) -> Figure:
        return stills.first_pull(self._train)
