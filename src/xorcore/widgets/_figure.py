"""What the figures share on the Python side."""

import hashlib
import inspect
import json
from typing import Any

import anywidget
import numpy as np
import traitlets

from xorcore.data import Dataset, opposite_sign, same_sign
from xorcore.metrics import evaluate
from xorcore.network import Network
from xorcore.plots._marks import check_flat
from xorcore.plots._style import Still, styled
from xorcore.widgets.bundle import figure_source, link
from xorcore.widgets.stored import Output, output, show

RULES = {rule.__name__: rule for rule in (opposite_sign, same_sign)}


class InteractiveFigure(anywidget.AnyWidget):
    """A JavaScript module, the fixed `given` that it draws from, and a state that it changes."""

    _given: Any = traitlets.Dict().tag(sync=True)
    _state: Any = traitlets.Dict().tag(sync=True)

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        # Otherwise help and the API page show the (*args, **kwargs) of anywidget's __new__.
        _, *parameters = inspect.signature(cls.__init__).parameters.values()
        cls.__signature__ = inspect.Signature(parameters)

    def __init__(self, module: str, *, start: dict[str, Any], **given: Any) -> None:
        self._module = module
        self._esm = link(it=figure_source(module)) + "export default { render: it.render };\n"
        super().__init__(_given={"start": start, **given}, _state=start)

    def _take(self, train: Dataset, rule: str | None = None) -> dict[str, Any]:
        """Keep `train`, which must fit the square and follow `rule`. Return it for JavaScript."""
        check_in_square("train", train)
        if rule and (wrong := np.count_nonzero(RULES[rule](train.X) != train.y)):
            fault = f"{wrong} of the {len(train)} labels in train do not follow that rule"
            raise ValueError(f"The figure scores the whole square by xc.{rule}, but {fault}.")
        self._train = train
        return {"X": train.X.tolist(), "y": train.y.tolist()}

    def _accuracy(self, network: Network) -> str:
        return f"training accuracy {evaluate(network, self._train).accuracy:.3f}"

    def _still(self) -> Still:
        raise NotImplementedError

    def _repr_mimebundle_(self, **kwargs: Any) -> Output:
        # The exact numbers go in the metadata, which nbval skips, because their last bits vary by
        # processor. The text, which it compares, has a digest that notices any real change.
        model = json.dumps({"_given": self._given, "_state": self._state}, separators=(",", ":"))
        rounded = json.loads(model, parse_float=lambda text: round(float(text), 4) + 0.0)  # no −0.0
        text = f"{self!r}, inputs {hashlib.sha256(json.dumps(rounded).encode()).hexdigest()[:8]}"
        still, for_site = styled(self._still)(), {"module": self._module, "model": model}
        data, metadata = output(self.model_id, text, still, for_site)
        _, for_colab = super()._repr_mimebundle_(**kwargs) or ({}, {})
        return data, metadata | for_colab

    def _ipython_display_(self) -> None:
        show(self._repr_mimebundle_())


def check_in_square(name: str, data: Dataset) -> None:
    check_flat(data, name)
    if (reach := np.abs(data.X).max()) > 1:
        raise ValueError(f"The square ends at ±1, but {name} reaches {reach:g}. Scale it first.")
