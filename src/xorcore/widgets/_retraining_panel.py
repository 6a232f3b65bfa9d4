"""A panel of plain ipywidgets that retrains in the kernel."""

from html import escape
from typing import Any

from ipywidgets import HTML, IntSlider, SelectionSlider, VBox

from xorcore.data import Dataset
from xorcore.network import Architecture
from xorcore.plots._training import regions_and_curves
from xorcore.training import Recipe, fit
from xorcore.widgets._figure import check_in_square
from xorcore.widgets.stored import Output, output, show

_RATES = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10)


def retraining_panel(train: Dataset, validation: Dataset) -> VBox:
    """Sliders for the width, learning rate and seed of a tanh network, which retrain it.

    Each change runs 500 epochs of gradient descent in batches of at most 16, then redraws the loss
    curves and the best epoch's regions. This needs a running kernel; the site shows a picture.
    """
    check_in_square("train", train)
    check_in_square("validation", validation)
    return _Panel(train, validation)


class _Panel(VBox):  # type: ignore[misc]
    def __init__(self, train: Dataset, validation: Dataset) -> None:
        self._train, self._validation = train, validation
        # Retrain on release, or one drag would queue a fit for every value passed.
        shared = {"continuous_update": False, "style": {"description_width": "7em"}}
        self._sliders = (
            IntSlider(12, min=1, max=32, description="Width", **shared),
            SelectionSlider(value=0.1, options=_RATES, description="Learning rate", **shared),
            IntSlider(7, min=1, max=20, description="Seed", **shared),
        )
        self._result = HTML()
        super().__init__([*self._sliders, self._result])
        self._retrain()
        for slider in self._sliders:
            slider.observe(self._retrain, names="value")

    def _retrain(self, _change: object = None) -> None:
        width, rate, seed = (slider.value for slider in self._sliders)
        recipe = Recipe("sgd", rate, 500, batch_size=16)
        run = fit(Architecture(width), recipe, self._train, validation=self._validation, seed=seed)
        setting = f"Width {width}, learning rate {rate:g}, seed {seed}"
        least = f"least at epoch {run.best_epoch}, where it is {run.validation_loss:.4f}"
        still = regions_and_curves(setting, run, run.best_epoch, "validation", self._validation)
        self._output = data, metadata = output(self.model_id, repr(self), still, for_site={})
        self._result.value = (
            f'<img src="data:image/png;base64,{data["image/png"]}" alt="{escape(still[1])}" '
            f'width="{metadata["image/png"]["width"]}" style="max-width: 100%">'
            f'<p role="status">{setting}: the validation loss is {least}.</p>'
        )

    def __repr__(self) -> str:
        width, rate, seed = (slider.value for slider in self._sliders)
        return f"retraining_panel(width={width}, learning_rate={rate:g}, seed={seed})"

    def _repr_mimebundle_(self, **kwargs: Any) -> Output:
        return self._output

    def _ipython_display_(self) -> None:
        show(self._repr_mimebundle_())
