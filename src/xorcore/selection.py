"""Compare candidates without the test set, freeze the winner, and test it once."""

import copy
import math
import warnings
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from xorcore import _checks, _display, _record
from xorcore._checks import Floats, Labels
from xorcore.data import Dataset
from xorcore.metrics import Report, evaluate
from xorcore.network import Architecture, Network
from xorcore.sweeps import sweep
from xorcore.training import DivergedError, Recipe, check_problem, check_sets

__all__ = ["Candidate", "Comparison", "FrozenModel", "ReusedTestWarning", "Trial", "compare"]
_Prepared = tuple[Any, Dataset, Dataset]  # a feature map, and the two sets that it has mapped


class ReusedTestWarning(UserWarning):
    """The same test set was opened more than once."""


@dataclass(frozen=True)
class Candidate:
    """A named way to make a model.

    `features` is applied to X before the network sees it. It is a function of X, or an object
    with `fit` and `transform` (a scikit-learn scaler, say), a copy of which is fitted to the
    training set alone.
    """

    name: str
    architecture: Architecture | None
    recipe: Recipe | None
    features: Any = None

    def __post_init__(self) -> None:
        _checks.instance("name", self.name, str)
        if self.architecture is not None or self.recipe is not None:
            _checks.instance("architecture", self.architecture, Architecture)
            _checks.instance("recipe", self.recipe, Recipe)
        given, kinds = self.features, "a function of X or an object with fit and transform"
        is_usable = given is None or callable(given) or _record.needs_fitting(given)
        if not is_usable or isinstance(given, type):
            raise ValueError(f"features must be {kinds}, such as StandardScaler(), not {given!r}.")

    @classmethod
    def majority(cls) -> Self:
        """The rule that scores every case with the training set's share of positives."""
        return cls("majority rule", None, None)


@dataclass(frozen=True, eq=False)
class Trial:
    """How one `candidate` did on the validation set.

    Attributes:
        losses: The validation loss of each seed, infinite where training diverged.
        loss: Their mean, which decides the comparison.
        accuracy: The mean validation accuracy; None if a seed diverged.
        network: The network of the best seed; None if a seed diverged.
        seed: That seed.
        best_epoch: The epoch at which that network was kept.
    """

    candidate: Candidate
    losses: tuple[float, ...]
    accuracy: float | None
    network: Network | None
    seed: int | None
    best_epoch: int | None
    _transform: Callable[[Floats], ArrayLike]

    @property
    def loss(self) -> float:
        return float(np.mean(self.losses))

    def __repr__(self) -> str:
        return f"Trial({self.candidate.name!r}, loss={self.loss:.4f})"


@dataclass(frozen=True, eq=False)
class Comparison:
    """What `compare` returns: a table of `trials`, one of which is `comparison[name]`."""

    trials: tuple[Trial, ...]
    _seeds: tuple[int, ...]
    _data: dict[str, dict[str, Any]]
    # Kept here, not on the frozen model, so that freezing again does not wipe the slate.
    _openings: _record.Openings = field(default_factory=list)

    @property
    def winner(self) -> Trial:
        """The trial of least mean validation loss; the first listed on a tie."""
        return min(self.trials, key=lambda trial: trial.loss)

    def freeze(self, *, threshold: float = 0.5) -> "FrozenModel":
        """Fix the winner's best network and the decision threshold, ready for the test."""
        winner, threshold = self.winner, _checks.from_zero("threshold", threshold, to=1)
        assert winner.network is not None  # compare refuses if every candidate diverged
        return FrozenModel(winner.candidate.name, winner.network, threshold, self)

    def __getitem__(self, name: str) -> Trial:
        by_name = {trial.candidate.name: trial for trial in self.trials}
        _checks.one_of("The candidate's name", name, tuple(by_name))
        return by_name[name]

    def __repr__(self) -> str:
        return _display.text_table(*self._table("*"))  # Windows-1252 has no tick

    def _repr_html_(self) -> str:
        return _display.html_table(*self._table("✓"))

    def _table(self, mark: str) -> tuple[str, list[list[str]]]:
        several = len(self._seeds) > 1
        rows = [["candidate", "loss", "accuracy", "range of loss" if several else "best epoch"]]
        for trial in self.trials:
            name = trial.candidate.name + (f" {mark}" if trial is self.winner else "")
            spread = f"{min(trial.losses):.4f} to {max(trial.losses):.4f}"
            last = "" if trial.seed is None else spread if several else str(trial.best_epoch)
            results = trial.network and [f"{trial.loss:.4f}", f"{trial.accuracy:.4f}"]
            rows.append([name, *(results or ["diverged", ""]), last])
        seeds = f"means over {len(self._seeds)} seeds" if several else f"seed {self._seeds[0]}"
        return f"Validation results, {seeds} ({mark} least loss)", rows


@dataclass(frozen=True, eq=False)
class FrozenModel:
    """The winner of a comparison: its `name`, `network` and `threshold`, with its feature map."""

    name: str
    network: Network
    threshold: float
    _comparison: Comparison

    def scores(self, X: ArrayLike) -> Floats:
        """The probability of label 1 for each raw row of `X`."""
        return self.network.scores(self._features(X))

    def predict(self, X: ArrayLike) -> Labels:
        """The label of each raw row of `X`, at the frozen threshold."""
        return self.network.predict(self._features(X), threshold=self.threshold)

    def test(self, test: Dataset) -> Report:
        """Open the test set. Any later opening warns, and the record lists them all."""
        _checks.instance("test", test, Dataset)
        prepared = Dataset(self._features(test.X), test.y)
        report = evaluate(self.network, prepared, threshold=self.threshold)
        note_opening(self._comparison._openings, self, test, report)
        return report

    def record(self) -> dict[str, Any]:
        """The data, seeds, candidates, choice and test results so far, as plain JSON values."""
        comparison, winner = self._comparison, self._comparison.winner
        return {
            "format": _record.FORMAT,
            "data": copy.deepcopy(comparison._data),
            "seeds": list(comparison._seeds),
            "preprocessing": _record.describe_features(winner.candidate.features),
            "candidates": [_describe_trial(trial) for trial in comparison.trials],
            "selection_metric": "mean validation loss",
            "selected": {"name": self.name, "seed": winner.seed, "epoch": winner.best_epoch},
            "threshold": self.threshold,
            **_record.describe_openings(comparison._openings),
        }

    def write_record(self, path: str | PathLike[str]) -> None:
        """Write `record()` to `path` as JSON. If that fails, an older file stays as it was."""
        _record.write(self.record(), Path(path))

    def __repr__(self) -> str:
        return f"FrozenModel({self.name!r}, threshold={self.threshold:g})"

    def _features(self, X: ArrayLike) -> ArrayLike:
        X = _checks.numbers("X", X, ndim=2)
        if X.shape[1] != (expected := self._comparison._data["train"]["features"]):
            raise ValueError(f"The model takes {expected} raw features; X has shape {X.shape}.")
        return self._comparison.winner._transform(X)


def compare(
    candidates: Iterable[Candidate], train: Dataset, validation: Dataset, *, seeds: Iterable[int]
) -> Comparison:
    """Train each candidate once for each seed, and rank them by mean validation loss.

    There is no argument for the test set. A candidate that diverges for any seed cannot win.
    """
    _checks.instance("candidates", candidates, Iterable)
    candidates, seeds = list(candidates), _checks.seed_list(seeds)
    for candidate in candidates:
        _checks.instance("Each candidate", candidate, Candidate)
    names = [candidate.name for candidate in candidates]
    if not names or len(set(names)) < len(names):
        raise ValueError(f"Give at least one candidate, each with a name of its own, not {names}.")
    _checks.instance("validation", validation, Dataset)
    check_sets(train, validation)
    if train.y.min() == train.y.max():
        raise ValueError(f"Every training label is {train.y[0]}; a comparison needs both classes.")
    data = {"train": _record.describe_data(train), "validation": _record.describe_data(validation)}
    _refuse_reuse("validation", data["validation"], {"train": data["train"]})

    # Every candidate is checked before any is trained.
    prepared = [_prepare(candidate, train, validation, len(seeds)) for candidate in candidates]
    trials = tuple(_try(c, sets, seeds) for c, sets in zip(candidates, prepared, strict=True))
    if all(trial.network is None for trial in trials):
        raise DivergedError("Every candidate diverged. Lower learning_rate or scale the features.")
    return Comparison(trials, tuple(seeds), data)


def note_opening(
    openings: _record.Openings, frozen: FrozenModel, test: Dataset, report: Report, **more: object
) -> None:
    _refuse_reuse("test", described := _record.describe_data(test), frozen._comparison._data)
    names = "tp", "fp", "fn", "tn", "loss", "accuracy", "precision", "recall"
    results = {name: getattr(report, name) for name in names}
    openings.append({"data": described, "threshold": frozen.threshold} | results | more)
    if len(openings) > 1:
        fact = f"The test set has now been opened {len(openings)} times, and the record says so."
        advice = "Whatever you changed after seeing it needs fresh test data."
        warnings.warn(f"{fact} {advice}", ReusedTestWarning, stacklevel=3)  # at `test`'s caller


def _prepare(candidate: Candidate, train: Dataset, validation: Dataset, seeds: int) -> _Prepared:
    transform = np.asarray if candidate.features is None else candidate.features
    if _record.needs_fitting(candidate.features):
        fitted = copy.deepcopy(candidate.features)
        fitted.fit(train.X, train.y)
        transform = fitted.transform
    if candidate.features is not None:
        train, validation = (Dataset(transform(data.X), data.y) for data in (train, validation))
        check_sets(train, validation)
    if candidate.architecture and candidate.recipe:
        check_problem(candidate.architecture, candidate.recipe, train, seeds)
    return transform, train, validation


def _try(candidate: Candidate, prepared: _Prepared, seeds: list[int]) -> Trial:
    architecture, recipe = candidate.architecture, candidate.recipe
    transform, train, validation = prepared
    if architecture is None or recipe is None:
        share = train.y.mean()
        constant = Network(v=np.zeros(train.X.shape[1]), c=math.log(share / (1 - share)))
        report = evaluate(constant, validation)
        return Trial(candidate, (report.loss,), report.accuracy, constant, None, None, transform)

    runs = sweep(architecture, recipe, train, validation=validation, seeds=seeds)
    losses = tuple(math.inf if run.validation_loss is None else run.validation_loss for run in runs)
    if runs.diverged.any():
        return Trial(candidate, losses, None, None, None, None, transform)
    accuracy, best = float(runs.accuracies(validation).mean()), runs[int(np.argmin(losses))]
    return Trial(candidate, losses, accuracy, best.network, best.seed, best.best_epoch, transform)


def _refuse_reuse(name: str, described: dict[str, Any], used: dict[str, dict[str, Any]]) -> None:
    for other, description in used.items():
        if description["sha256"] == described["sha256"]:
            raise ValueError(f"The {name} set is the {other} set again. Give it cases of its own.")


def _describe_trial(trial: Trial) -> dict[str, Any]:
    candidate = trial.candidate
    return {
        "name": candidate.name,
        "architecture": candidate.architecture and asdict(candidate.architecture),
        "recipe": candidate.recipe and asdict(candidate.recipe),
        "preprocessing": _record.describe_features(candidate.features),
        "validation_losses": [loss if math.isfinite(loss) else None for loss in trial.losses],
        "validation_accuracy": trial.accuracy,
    }
