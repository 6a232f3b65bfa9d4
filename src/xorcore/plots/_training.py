"""Figures of how training went."""

from collections.abc import Mapping

import numpy as np
from matplotlib.artist import setp
from matplotlib.figure import Figure

from xorcore import _checks
from xorcore.data import Dataset
from xorcore.metrics import evaluate
from xorcore.plots import _marks
from xorcore.plots._style import INK, Still, canvas, finished, square, styled
from xorcore.training import Run


@styled
def learning(runs: Mapping[str, Run], data: Dataset, *, epoch: int | None = None) -> Figure:
    """A row for each run: predictions and vectors at `epoch` (or the best), and its loss."""
    _checks.titled("runs", runs, Run)
    _marks.check_flat(data)
    figure, panels = canvas(6.6, 3.1 * len(runs) + 0.35, len(runs), 2)
    reach = _marks.reach_of(data)
    top = 1.05 * max(run.history.training_loss.max() for run in runs.values())
    for left, right, (title, run) in zip(panels[::2], panels[1::2], runs.items(), strict=True):
        shown = run.best_epoch if epoch is None else epoch
        network, losses = run.history.network_at(shown), run.history.training_loss
        square(left, title, reach)
        _marks.cases(left, data.X, network.predict(data.X), size=14, word="predicted")
        _marks.vectors(left, network, reach)
        right.plot(losses, color=INK)
        right.plot(shown, losses[shown], "o", color=INK, clip_on=False)
        right.set(xlabel="step", ylabel="training loss", ylim=(0, top))
        right.locator_params(nbins=4)
    return finished(figure)


@styled
def loss_curves(runs: Mapping[str, Run]) -> Figure:
    """A titled panel for each run: its losses by epoch, and a dot at the checkpoint."""
    _checks.titled("runs", runs, Run)
    figure, panels = canvas(min(7, 2.5 + 2 * len(runs)), 3.4, 1, len(runs))
    for axes, (title, run) in zip(panels, runs.items(), strict=True):
        _marks.losses(axes, run)
        axes.set_title(title, parse_math=False)
        axes.label_outer()
    setp(panels, ylim=(0, max(axes.get_ylim()[1] for axes in panels)))  # type: ignore[arg-type]
    return finished(figure)


@styled
def regions_and_curves(title: str, run: Run, epoch: int, name: str, data: Dataset) -> Still:
    """The regions at `epoch` under the set called `name`, beside the run's loss curves."""
    figure, (left, right) = canvas(7, 3.6, columns=2)
    network = run.history.network_at(epoch)
    finding = f"{name} accuracy {evaluate(network, data).accuracy:.3f}"
    square(left, f"{title}:\n{finding}")
    # Any irrelevant columns are held at 0.
    _marks.shade(left, network.logits(np.pad(_marks.MESH, [(0, 0), (0, data.X.shape[1] - 2)])))
    _marks.cases(left, data.X[:, :2], data.y, size=14)
    _marks.losses(right, run)
    right.set(xscale="symlog", xlim=(0, None), ylim=(0, None))
    right.legend()
    return figure, f"{title}: the regions at epoch {epoch}, with {finding}, beside the loss curves."
