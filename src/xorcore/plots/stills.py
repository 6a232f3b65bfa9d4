"""The pictures that stand in for the interactive figures where JavaScript does not run.

Each carries its alt text as its label.
"""

from collections.abc import Callable

import numpy as np
from matplotlib.figure import Figure

from xorcore import plots
from xorcore._checks import Floats, Labels
from xorcore.data import Dataset
from xorcore.metrics import Report, evaluate
from xorcore.network import Network
from xorcore.plots import _marks
from xorcore.plots._style import CLASS_COLOURS, CLASS_MARKERS, INK, PURPLE, canvas, square, styled
from xorcore.training import Run


def lines(named: dict[str, Network], train: Dataset) -> Figure:
    titled = {f"{name}:\ntraining {_accuracy(line, train)}": line for name, line in named.items()}
    findings = ". ".join(titled).replace("\n", " ")
    return _described(plots.regions(titled, train), f"Lines over the XOR data. {findings}.")


def units_and_sum(network: Network, train: Dataset) -> Figure:
    alt = "Four units, each a ramp along its vector, and their sum, which has training"
    return _described(plots.units(network), f"{alt} {_accuracy(network, train)}.")


def folded_square(train: Dataset) -> Figure:
    folded = Dataset(np.abs(train.X @ [[1, 1], [1, -1]]), train.y)
    figure = plots.feature_space(folded, xlabel="|x₁ + x₂|", ylabel="|x₁ − x₂|")
    return _described(figure, "Folded along both diagonals, the square is parted by one cut.")


def opened_folds() -> Figure:
    network = Network(W=[[1, 1, -1, -1], [1, -1, 1, -1]], v=[-1, 1, 1, -1], activation="relu")
    figure = plots.folds(lambda X: 2 * np.abs(X) - 1, network)
    return _described(figure, "Each fold of the coordinates doubles the four quadrants' pattern.")


@styled
def walks(loss: Callable[[Floats], float], paths: dict[str, Floats]) -> Figure:
    figure, panels = canvas(7, 2.9, columns=len(paths))
    ticks = np.linspace(-2, 4, 41)
    heights = np.log([[loss(np.array([w1, w2])) for w1 in ticks] for w2 in ticks])
    for axes, (title, path) in zip(panels, paths.items(), strict=True):
        axes.contourf(ticks, ticks, heights, 12, cmap="Greys", alpha=0.5)
        axes.plot(*path.T, ".-", color=PURPLE, linewidth=0.8, markersize=4)
        axes.set(title=title, xlabel="$w_1$", xlim=(-2, 4), ylim=(-2, 4), aspect="equal")
    panels[0].set_ylabel("$w_2$")
    ends = "; ".join(f"{title}: {loss(path[-1]):.2f}" for title, path in paths.items())
    return _described(figure, f"Walks down the loss of one vector. The last loss at {ends}.")


def first_pull(train: Dataset) -> Figure:
    angles = np.radians(np.arange(360))
    ramps = np.maximum(train.X @ [np.cos(angles), np.sin(angles)], 0)
    figure = plots.pull((train.y - 0.5) @ ramps / len(train), train)
    return _described(figure, "The pull on a small unit in each direction, as petals and unrolled.")


def pairs_by_logits(logits: Floats, images: Floats, digits: Labels) -> Figure:
    """Each image, paired with the one before it."""
    X, pixels = (np.column_stack([part, np.roll(part, 1, axis=0)]) for part in (logits, images))
    pairs = Dataset(X, (digits + np.roll(digits, 1)) % 2)
    xlabel, ylabel = (f"even  ←  {side} digit's logit  →  odd" for side in ("left", "right"))
    figure = plots.image_scatter(pairs, pixels, xlabel=xlabel, ylabel=ylabel)
    return _described(figure, "Pairs of digits, plotted by the logits of their two images.")


def finished_run(run: Run, train: Dataset) -> Figure:
    losses = run.history.training_loss
    setting = f"Seed {run.seed}, width {len(run.network.v)}, step {run.best_epoch:,}"
    alt = f"{setting}: the learned vectors as arrows. The loss goes from {losses[0]:.2f} to "
    alt += f"{losses[-1]:.2f}, for training {_accuracy(run.network, train)}."
    return _described(plots.learning({setting: run}, train), alt)


@styled
def cut_scores(scores: Floats, y: Labels, threshold: float, report: Report) -> Figure:
    figure, (axes,) = canvas(6.6, 3.2)
    counts = ((f"TN {report.tn}", f"FP {report.fp}"), (f"FN {report.fn}", f"TP {report.tp}"))
    for label, (below, above) in enumerate(counts):
        row = np.sort(scores[y == label])
        heights = label + np.resize([0, 0.16, -0.08, 0.08, -0.16], len(row))
        axes.scatter(row, heights, s=28, color=CLASS_COLOURS[label], marker=CLASS_MARKERS[label])
        axes.text(threshold - 0.02, label + 0.3, below, ha="right")
        axes.text(threshold + 0.02, label + 0.3, above, ha="left")
    axes.axvline(threshold, color=INK, linewidth=1.5)
    rates = report.precision, report.recall
    precision, recall = ("undefined" if rate is None else f"{rate:.3f}" for rate in rates)
    finding = f"Threshold {threshold:g}: precision {precision}, recall {recall}"
    axes.set(title=finding, xlabel="score", xlim=(-0.03, 1.03), ylim=(-0.4, 1.55))
    axes.set_yticks([0, 1], ["label 0", "label 1"])
    return _described(figure, f"Validation scores in one row for each label. {finding}.")


@styled
def regions_and_curves(title: str, run: Run, epoch: int, name: str, data: Dataset) -> Figure:
    """The regions at `epoch` under the set called `name`, beside the run's loss curves."""
    figure, (left, right) = canvas(7, 3.6, columns=2)
    network = run.history.network_at(epoch)
    finding = f"{name} {_accuracy(network, data)}"
    square(left, f"{title}:\n{finding}")
    # Any irrelevant columns are held at 0.
    _marks.shade(left, network.logits(np.pad(_marks.MESH, [(0, 0), (0, data.X.shape[1] - 2)])))
    _marks.cases(left, data.X[:, :2], data.y, size=14)
    _marks.losses(right, run)
    right.set_xscale("symlog")
    right.set(xlim=(0, None), ylim=(0, None))
    right.legend()
    alt = f"{title}: the regions at epoch {epoch}, with {finding}, beside the loss curves."
    return _described(figure, alt)


@styled
def weights_and_slopes(network: Network, case: Dataset) -> Figure:
    """Two units, with each link's weight and the slope of the loss of `case` for that weight."""
    assert network.W is not None and network.b is not None
    figure, (axes,) = canvas(6.6, 3.8)
    slopes, x, H = network.gradients(case), case.X[0], network.hidden(case.X)[0]

    def link(start: Floats, end: Floats, share: float, weight: float, slope: float) -> None:
        axes.plot(*np.transpose([start, end]), color="#b8b8b8", linewidth=1.2, zorder=1)
        across, up = start + share * (end - start)
        style = {"ha": "center", "backgroundcolor": "white"}
        axes.text(across, up + 0.03, f"{weight:g}".replace("-", "−"), style, va="bottom")
        axes.text(across, up - 0.03, f"{slope:.3f}".replace("-", "−"), style, va="top", c=PURPLE)

    places = np.array([[0, 1], [0, 0], [1, 1], [1, 0], [2, 0.5]])
    inputs, units, logit = places[:2], places[2:4], places[4]
    nodes = [(logit, f"$z$\n{network.logits(case.X)[0]:.2f}")]
    for j in range(2):
        for k in range(2):
            link(inputs[k], units[j], 0.5 if k == j else 0.7, network.W[k, j], slopes["W"][k, j])
        link(units[j], logit, 0.5, network.v[j], slopes["v"][j])
        nodes += [(inputs[j], f"$x_{j + 1}$\n{x[j]:g}"), (units[j], f"$H_{j + 1}$\n{H[j]:.2f}")]
    biases = "b = ({:g}, {:g}), c = {:g}".format(*network.b, network.c).replace("-", "−")
    axes.text(2.2, -0.1, biases, ha="right")
    for (across, up), text in nodes:
        axes.scatter(across, up, 2300, "white", edgecolors=INK, zorder=2)
        axes.text(across, up, text.replace("-", "−"), ha="center", va="center")
    finding = f"Label {case.y[0]}, loss {network.loss(case):.3f}"
    axes.set(title=f"{finding}: weights, and their slopes in purple", xlim=(-0.2, 2.2))
    axes.set(ylim=(-0.2, 1.2))
    axes.set_axis_off()
    alt = f"One case in a network of two units, with each weight and its slope. {finding}."
    return _described(figure, alt)


def _accuracy(network: Network, data: Dataset) -> str:
    return f"accuracy {evaluate(network, data).accuracy:.3f}"


def _described(figure: Figure, alt: str) -> Figure:
    figure.set_label(alt)
    return figure
