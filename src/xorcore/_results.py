"""What training hands back, for one seed or for many."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from xorcore import _checks
from xorcore._checks import Floats
from xorcore._frozen import Frozen
from xorcore.data import Dataset
from xorcore.network import Network, Weights, weights_of


@dataclass(frozen=True, eq=False)
class History(Frozen):
    """`training_loss[e]` and `validation_loss[e]` are the losses after epoch e; 0 is the start."""

    training_loss: Floats
    validation_loss: Floats | None
    _weights: tuple[Weights, ...]
    _activation: str | None

    def network_at(self, epoch: int) -> Network:
        """The network as it stood after `epoch` epochs."""
        if _checks.whole_number("epoch", epoch, least=0) >= len(self._weights):
            raise ValueError(f"The run has epochs 0 to {len(self._weights) - 1}, not {epoch}.")
        return Network(**self._weights[epoch], activation=self._activation)

    def __repr__(self) -> str:
        return f"History(epochs={len(self._weights) - 1})"


@dataclass(frozen=True, eq=False)
class _Outcome:
    seed: int
    network: Network | None
    best_epoch: int | None
    validation_loss: float | None

    def __repr__(self) -> str:
        loss = None if self.validation_loss is None else f"{self.validation_loss:.4f}"
        kept = f"best_epoch={self.best_epoch}, validation_loss={loss}"
        result = kept if self.network else "diverged=True"
        return f"{type(self).__name__}(seed={self.seed}, {result})"


@dataclass(frozen=True, eq=False, repr=False)
class Run(_Outcome):
    """What `fit` returns: `network`, kept at `best_epoch`, its `validation_loss`, and `history`."""

    network: Network  # never None: where a sweep gives None, fit raises
    best_epoch: int
    history: History


@dataclass(frozen=True, eq=False, repr=False)
class SeedRun(_Outcome):
    """One `seed` of a sweep, with `network`, `best_epoch` and `validation_loss` as `fit` has them.

    If it `diverged`, those three are None.
    """

    diverged: bool


@dataclass(frozen=True, eq=False)
class Sweep(Frozen):
    """What `sweep` returns. `runs[i]` is the `SeedRun` at position i.

    The same results are read-only arrays with the seeds along their first axis: `seeds`,
    `diverged`, `best_epochs`, `validation_losses` (None without a validation set) and the weights
    `W`, `b`, `v` and `c` (None where absent). A diverged seed has epoch 0, and NaN for the rest.
    """

    seeds: NDArray[np.int64]
    diverged: NDArray[np.bool_]
    best_epochs: NDArray[np.int64]
    validation_losses: Floats | None
    W: Floats | None
    b: Floats | None
    v: Floats
    c: Floats
    _activation: str | None

    def accuracies(self, data: Dataset) -> Floats:
        """Each seed's accuracy on `data` at threshold 0.5; NaN where it diverged."""
        _checks.instance("data", data, Dataset)
        networks = (run.network for run in self)
        return np.array([np.mean(n.predict(data.X) == data.y) if n else np.nan for n in networks])

    def __len__(self) -> int:
        return len(self.seeds)

    def __iter__(self) -> Iterator[SeedRun]:
        return (self[position] for position in range(len(self)))

    def __getitem__(self, position: int) -> SeedRun:
        if isinstance(position, bool) or not isinstance(position, int | np.integer):
            raise TypeError(f"Index a sweep with one position, not {position!r}. Try list().")
        seed = int(self.seeds[position])
        if self.diverged[position]:
            return SeedRun(seed, None, None, None, diverged=True)
        weights = {name: rows[position] for name, rows in weights_of(self).items()}
        network = Network(**weights, activation=self._activation)
        loss = None if self.validation_losses is None else float(self.validation_losses[position])
        return SeedRun(seed, network, int(self.best_epochs[position]), loss, diverged=False)

    def __repr__(self) -> str:
        return f"Sweep(seeds={len(self)}, diverged={self.diverged.sum()})"
