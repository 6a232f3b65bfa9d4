"""Move the threshold: one network's scores, cut at a place of the reader's choosing."""

import numpy as np

from xorcore import _checks
from xorcore.data import Dataset
from xorcore.metrics import Report, evaluate
from xorcore.network import Network
from xorcore.plots._style import CLASS_COLOURS, CLASS_MARKERS, INK, Still, canvas
from xorcore.widgets._figure import InteractiveFigure


class MoveTheThreshold(InteractiveFigure):
    """Slide a threshold across the scores that `network` gives `validation`.

    Never pass the test set: choosing a threshold is part of choosing a model.
    """

    def __init__(self, network: Network, validation: Dataset) -> None:
        _checks.instance("network", network, Network)
        _checks.instance("validation", validation, Dataset)
        self._network, self._validation = network, validation
        given = {"logits": network.logits(validation.X).tolist(), "y": validation.y.tolist()}
        super().__init__("move-the-threshold.mjs", start={"threshold": 0.5}, **given)

    @property
    def threshold(self) -> float:
        """The threshold on show, from 0 (every case is positive) to 1 (none is)."""
        return float(self._state["threshold"])

    @property
    def report(self) -> Report:
        """The counts and rates on show."""
        return evaluate(self._network, self._validation, threshold=self.threshold)

    def __repr__(self) -> str:
        return f"MoveTheThreshold(cases={len(self._validation)}, threshold={self.threshold:g})"

    def _still(self) -> Still:
        figure, (axes,) = canvas(6.6, 3.2)
        scores = self._network.scores(self._validation.X)
        threshold, report = self.threshold, self.report
        counts = ((f"TN {report.tn}", f"FP {report.fp}"), (f"FN {report.fn}", f"TP {report.tp}"))
        for label, (below, above) in enumerate(counts):
            row = np.sort(scores[self._validation.y == label])
            heights = label + np.resize([0, 0.16, -0.08, 0.08, -0.16], len(row))
            axes.scatter(row, heights, 28, CLASS_COLOURS[label], marker=CLASS_MARKERS[label])
            axes.text(threshold - 0.02, label + 0.3, below, ha="right")
            axes.text(threshold + 0.02, label + 0.3, above, ha="left")
        axes.axvline(threshold, color=INK, linewidth=1.5)
        rates = report.precision, report.recall
        precision, recall = ("undefined" if rate is None else f"{rate:.3f}" for rate in rates)
        finding = f"Threshold {threshold:g}: precision {precision}, recall {recall}"
        axes.set(title=finding, xlabel="score", xlim=(-0.03, 1.03), ylim=(-0.4, 1.55))
        axes.set_yticks([0, 1], ["label 0", "label 1"])
        return figure, f"Validation scores in one row for each label. {finding}."
