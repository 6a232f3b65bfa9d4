"""Watch it learn: training that runs in the browser, from starting weights drawn here."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from xorcore import _checks, plots
from xorcore.data import Dataset, sample
from xorcore.network import Architecture, Network
from xorcore.plots._style import Still
from xorcore.training import Recipe, Run, draw_start, fit
from xorcore.widgets._figure import RULES, InteractiveFigure

_SEEDS = range(1, 21)
_WIDEST = 50  # beyond this the arrows' handles cover the square


class WatchItLearn(InteractiveFigure):
    """Play, pause and scrub 2,000 steps of full-batch Adam on a ReLU network, for seeds 1 to 20.

    Dragging a vector starts a new fit of 2,000 steps from the changed network.

    `train` is points in the square. It offers `widths`, each at most 50, and opens at 4 if that is
    among them, or else at the least. A run starts from "small_normal" weights, or with
    `hidden_bias` from "fan_in_uniform", as PyTorch's `Linear` does.
    """

    def __init__(
        self, train: Dataset, *, widths: Iterable[int] = (4,), hidden_bias: bool = False
    ) -> None:
        points = self._take(train)
        if not isinstance(widths, Iterable) or not (widths := list(widths)):
            raise ValueError(f"widths must be a list of at least one, such as [4], not {widths!r}.")
        widths = sorted({_checks.whole_number("A width", h, least=1, most=_WIDEST) for h in widths})
        self._architecture = Architecture(4 if 4 in widths else widths[0], "relu", hidden_bias)
        init = "fan_in_uniform" if hidden_bias else "small_normal"
        self._recipe = Recipe("adam", 0.01, 2000, init=init)
        start: Any = {"seed": _SEEDS[0], "width": self._architecture.width, "step": 0, "drags": []}
        recipe = {"rate": self._recipe.learning_rate, "steps": self._recipe.epochs, "init": init}
        starts = {str(width): [self._start(width, seed) for seed in _SEEDS] for width in widths}
        given = {"train": points, "trainCode": _code_for(train), "recipe": recipe, "starts": starts}
        super().__init__("watch-it-learn.mjs", start=start, **given)

    @property
    def seed(self) -> int:
        """The seed on show."""
        return int(self._state["seed"])

    @property
    def width(self) -> int:
        """The number of hidden units on show."""
        return int(self._state["width"])

    @property
    def step(self) -> int:
        """The number of steps taken, counting those before any drag."""
        return int(self._state["step"])

    @property
    def network(self) -> Network:
        """The network on show, trained again by `xc.fit` with the reader's drags replayed."""
        run, began = self._fit(), 0
        for drag in self._state["drags"]:
            if drag["step"] <= self.step:
                old = run.history.network_at(drag["step"] - began)
                W = np.array(old.W)
                W[:, drag["unit"]] = drag["to"]
                start = Network(W=W, b=old.b, v=old.v, c=old.c, activation="relu")
                run, began = self._fit(start), drag["step"]
        return run.history.network_at(self.step - began)

    def __repr__(self) -> str:
        return f"WatchItLearn(seed={self.seed}, width={self.width}, step={self.step})"

    def _fit(self, start: Network | None = None) -> Run:
        architecture = replace(self._architecture, width=self.width)
        return fit(architecture, self._recipe, self._train, seed=self.seed, start=start)

    def _start(self, width: int, seed: int) -> dict[str, Any]:
        architecture = replace(self._architecture, width=width)
        start = draw_start(architecture, self._recipe.init, 2, np.random.default_rng(seed))
        plain = {name: np.transpose(value).tolist() for name, value in start.items()}
        return {"vectors": plain["W"], "b": plain.get("b"), "v": plain["v"], "c": plain["c"]}

    def _still(self) -> Still:
        run = self._fit()
        losses = run.history.training_loss
        setting = f"Seed {run.seed}, width {self.width}, step {run.best_epoch:,}"
        alt = f"{setting}: the learned vectors as arrows. The loss goes from {losses[0]:.2f} to "
        alt += f"{losses[-1]:.2f}, for {self._accuracy(run.network)}."
        return plots.learning({setting: run}, self._train), alt


def _code_for(train: Dataset) -> str | None:
    """The call that draws `train` again, if there is one."""
    call = re.fullmatch(r"sample\(\d+, seed=(\d+), rule=(\w+)\)", train.source or "")
    if call is None or call[2] not in RULES:
        return None
    again = sample(len(train), seed=int(call[1]), rule=RULES[call[2]])
    same = np.array_equal(again.X, train.X) and np.array_equal(again.y, train.y)
    return f"xc.sample({len(train)}, seed={call[1]}, rule=xc.{call[2]})" if same else None
