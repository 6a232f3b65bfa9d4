"""Feel the pull: small units, dropped round the circle, that train in the browser."""

import numpy as np

from xorcore import plots
from xorcore.data import Dataset
from xorcore.plots._style import Still
from xorcore.widgets._figure import InteractiveFigure


class FeelThePull(InteractiveFigure):
    """Drop up to 12 small ReLU units among `train`, and watch the pull turn them.

    Each has length 0.1 and output weight 0, and starts a new 2,000-step fit by Adam at rate 0.01.
    """

    def __init__(self, train: Dataset) -> None:
        given = {"train": self._take(train), "recipe": {"rate": 0.01, "steps": 2000}}
        super().__init__("feel-the-pull.mjs", start={"drops": [], "step": 0}, **given)

    def __repr__(self) -> str:
        return f"FeelThePull(cases={len(self._train)}, units={len(self._state['drops'])})"

    def _still(self) -> Still:
        train, angles = self._train, np.radians(np.arange(360))
        ramps = np.maximum(train.X @ [np.cos(angles), np.sin(angles)], 0)
        figure = plots.pull((train.y - 0.5) @ ramps / len(train), train)
        return figure, "The pull on a small unit in each direction, as petals and unrolled."
