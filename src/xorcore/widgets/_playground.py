"""The playground: data, model and training to choose, one run to watch and a hundred to count."""

from xorcore import _checks
from xorcore.network import Architecture
from xorcore.plots._style import Still
from xorcore.plots._training import regions_and_curves
from xorcore.training import Recipe, fit
from xorcore.widgets._figure import InteractiveFigure
from xorcore.widgets.experiments import EXPERIMENTS, xor_sets


class Playground(InteractiveFigure):
    """Choose the data, the model and the training; then watch one seed, or run a hundred.

    It trains in the browser, and shows the Python that gives the same run. It opens at
    `experiment`: "a-line-fails", "stuck", "spare-units", "overfitting" or "haystack".
    """

    def __init__(self, experiment: str = "a-line-fails") -> None:
        _checks.one_of("experiment", experiment, tuple(EXPERIMENTS))
        start = {**EXPERIMENTS[experiment]["settings"], "experiment": experiment, "step": 0}
        super().__init__("playground.mjs", start=start, experiments=EXPERIMENTS)

    def __repr__(self) -> str:
        return f"Playground({self._state['experiment']!r})"

    def _still(self) -> Still:
        """How the opening experiment ends. Every experiment is XOR, without the product."""
        start = self._given["start"]
        train, validation, _ = xor_sets(*map(start.get, ["cases", "noise", "extra", "draw"]))
        width, activation = start["width"], start["activation"]
        architecture = Architecture(width, activation) if width else Architecture.logistic()
        recipe = Recipe(start["optimizer"], start["rate"], start["steps"], init="fan_in_uniform")
        run = fit(architecture, recipe, train, validation=validation, seed=start["seed"])
        title = f"{EXPERIMENTS[start['experiment']]['title']}, seed {run.seed}"
        return regions_and_curves(title, run, recipe.epochs, "training", train)
