"""`selection.compare` for a split table, and results in the table's own words."""

from collections.abc import Iterable
from copy import copy
from dataclasses import astuple, dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from xorcore import Architecture, Dataset, Network, Recipe, _checks, _record
from xorcore._display import in_order, listed, printable, text_table, wrap
from xorcore.metrics import Report, evaluate, exact_interval
from xorcore.selection import Candidate, Comparison, FrozenModel, compare, note_opening

from ._features import far_values
from ._origin import Table, warn
from ._reading import Source, read
from ._splitting import TableSplit


@dataclass(frozen=True)
class TableReport(Report):
    """A `Report` with the `misclassified` rows: by a spreadsheet's numbers or a frame's index."""

    misclassified: tuple[Any, ...]
    _positive: object
    _numbering: str

    @property
    def intervals(self) -> dict[str, tuple[float, float] | None]:
        """Exact 95% intervals for "accuracy", "precision" and "recall"; None if undefined."""
        return {name: exact_interval(k, n) if n else None for name, k, n in self._rates()}

    def __repr__(self) -> str:
        rates, lines = [["", "rate", "count", "95% interval"]], []
        for name, k, n in self._rates():
            if ends := self.intervals[name]:
                rates += [[name, f"{k / n:.4f}", f"{k} of {n}", "{:.4f} to {:.4f}".format(*ends)]]
            else:
                verb = "was predicted" if name == "precision" else "is"
                lines.append(f"{name} is undefined: no test row {verb} positive.")
        heading = wrap(f"Test results; {self._positive!r} is positive")
        heading += f"\nTP {self.tp}, FP {self.fp}, FN {self.fn}, TN {self.tn}; loss {self.loss:.4f}"
        lines.append(wrap(f"Misclassified rows: {listed(self.misclassified, 30) or 'none'}"))
        lines.append(f"Rows are numbered {self._numbering}.")
        return "\n".join([text_table(heading, rates), *lines])


@dataclass(frozen=True, eq=False)
class TableModel:
    """The frozen winner: its `name`, `network` and `threshold`, with its preprocessing."""

    name: str
    network: Network
    threshold: float
    _frozen: FrozenModel
    _split: TableSplit
    _scale: bool

    def test(self) -> TableReport:
        """Open the test set. Any later opening of the same rows warns, and is recorded."""
        part, data = self._split.parts["test"], self._split.prepare("test", self._scale)
        wrong = in_order(part.table.index[self._frozen.predict(data.X) != data.y])
        counts = astuple(evaluate(self.network, data, threshold=self.threshold))
        extras = tuple(wrong), self._split.positive, part.origin.numbering
        report = TableReport(*counts + extras)
        intervals = {name: ends and list(ends) for name, ends in report.intervals.items()}
        # Records are handed in, and any other index may hold people's names.
        rows = [*map(int, wrong)] if part.table.index.dtype.kind in "iu" else None
        more = dict(intervals=intervals, misclassified=rows, rows_numbered=part.origin.numbering)
        note_opening(part.openings(), self._frozen, data, report, model=self.name, **more)
        return report

    def predict(self, rows: Source) -> pd.DataFrame:
        """The "label" and "score" (the probability of the positive label) of new raw rows.

        `rows` is a path or a DataFrame, with the training columns in any order. A `TableWarning`
        tells of blanks, unseen categories and values far from any in training.
        """
        split, features = self._split, self._split.features
        table, origin = read(rows, features.request)
        if isinstance(rows, pd.DataFrame):
            table.index = rows.index
        table = features.match(table)
        found = [*features.alterations(table), *far_values(table, features)]
        warn([*origin.doubts, *(f"In the new rows, {finding}" for finding in found)])
        X = features.transform(table, self._scale)
        labels = [split.positive if y else split.negative for y in self._frozen.predict(X)]
        return Table({"label": labels, "score": self._frozen.scores(X)}, index=table.index)

    def record(self) -> dict[str, Any]:
        """`FrozenModel`'s record, plus the files, labels and preprocessing."""
        split, record = self._split, self._frozen.record()
        for candidate in record["candidates"]:
            candidate["preprocessing"] = "shared by all candidates"
        return record | {
            **_record.describe_openings(split.parts["test"].openings()),
            "files": {name: copy(part.origin.file) for name, part in split.parts.items()},
            "split": dict(split.method),
            "labels": dict(column=split.target, positive=split.positive, negative=split.negative),
            "preprocessing": split.features.describe(self._scale),
            "notes": list(split.notes),
        }

    def write_record(self, path: str | PathLike[str]) -> None:
        """Write `record()` as JSON, as `FrozenModel` does, but never over its own table."""
        for source in filter(None, (part.origin.path for part in self._split.parts.values())):
            if Path(path).exists() and Path(source).exists() and Path(path).samefile(source):
                raise ValueError(f"{str(path)!r} is the model's own table. Choose another name.")
        _record.write(self.record(), Path(path))

    def __repr__(self) -> str:
        shown = f"{self.name!r}, positive={self._split.positive!r}, threshold={self.threshold:g}"
        return printable(f"TableModel({shown})")


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class TableComparison(Comparison):
    """A `Comparison`, with the prepared `train` and `validation` sets that its networks saw."""

    train: Dataset
    validation: Dataset
    _split: TableSplit
    _scale: bool

    def freeze(self, *, threshold: float = 0.5) -> TableModel:  # type: ignore[override]
        """Fix the winner and the decision threshold, ready for the test."""
        best = super().freeze(threshold=threshold)
        return TableModel(best.name, best.network, best.threshold, best, self._split, self._scale)


def compare_table(
    split: TableSplit,
    *,
    seeds: Iterable[int] = range(1, 6),
    widths: Iterable[int] = (4, 12),
    scale: bool = True,
    recipe: Recipe | None = None,
) -> TableComparison:
    """Compare the majority rule, logistic regression and tanh networks on the validation set.

    A blank number takes the training median, and each category becomes a column of 0 and 1.

    Args:
        seeds: One run for each.
        widths: A network for each number of hidden units, named like "width 4".
        scale: Whether to standardise each numeric column, by its training rows.
        recipe: By default `Recipe("sgd", 0.1, 500, batch_size=16)`. Beyond 3,000 training rows
            there are proportionally fewer epochs, but at least 50.
    """
    _checks.instance("split", split, TableSplit)
    _checks.one_of("scale", scale, (True, False))
    sets: Any = {name: split.prepare(name, scale) for name in ("train", "validation")}
    if recipe is None:
        recipe = Recipe("sgd", 0.1, min(500, max(50, 1_500_000 // len(sets["train"]))), 16)
    widths = [_checks.whole_number("Each width", h, least=1) for h in _checks.one_or_many(widths)]
    candidates = [
        Candidate.majority(),
        Candidate("logistic regression", Architecture.logistic(), recipe),
        *(Candidate(f"width {h}", Architecture(h, "tanh"), recipe) for h in dict.fromkeys(widths)),
    ]
    found = compare(candidates, **sets, seeds=seeds)
    return TableComparison(**vars(found) | sets, _split=split, _scale=bool(scale))
