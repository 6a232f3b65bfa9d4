"""`fit` for many seeds: a loop over it, or a compiled kernel where that gives the same result."""

import functools
import warnings
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict

import numpy as np

from xorcore import _checks
from xorcore._progress import progress
from xorcore._results import SeedRun, Sweep
from xorcore.data import Dataset
from xorcore.network import Architecture, shapes, weights_of
from xorcore.training import DivergedError, Recipe, check_problem, check_sets, fit

__all__ = ["SeedRun", "Sweep", "sweep"]


def sweep(
    architecture: Architecture,
    recipe: Recipe,
    train: Dataset,
    *,
    validation: Dataset | None = None,
    seeds: Iterable[int],
) -> Sweep:
    """Train the network that `fit` would give each seed, without keeping histories.

    A seed that diverges is marked as such, and the others are unaffected. The first call ever
    compiles for a few seconds. `NUMBA_NUM_THREADS` limits the threads, and changes no result.
    If Numba is missing or fails, this is a much slower loop over `fit`, and a warning says so once.
    """
    seeds = _checks.seed_list(seeds)
    check_sets(train, validation)
    check_problem(architecture, recipe, train, len(seeds))
    # A row for each seed. One that is never filled in has diverged.
    columns = shapes(architecture, train.X.shape[1]) | {"loss": (), "epoch": ()}
    found = {name: np.full((len(seeds), *shape), np.nan) for name, shape in columns.items()}

    if obstacle := _obstacle_to_kernel(architecture, recipe):
        _warn_once(obstacle)
        with progress("sweep", len(seeds)) as advance:
            for row, seed in enumerate(seeds):
                with suppress(DivergedError):
                    run = fit(architecture, recipe, train, validation=validation, seed=seed)
                    outcome = {"loss": run.validation_loss, "epoch": run.best_epoch}
                    for name, value in (weights_of(run.network) | outcome).items():
                        found[name][row] = value
                advance(1)
    else:
        from xorcore.sweeps._compiled import fill

        fill(found, (architecture, recipe, train, validation), seeds)

    epochs = np.nan_to_num(found["epoch"]).astype(np.int64)
    losses = None if validation is None else found["loss"]
    numbers = np.array(seeds, dtype=np.int64 if max(seeds) < 2**63 else object)
    weights = found.get("W"), found.get("b"), found["v"], found["c"]
    return Sweep(numbers, epochs == 0, epochs, losses, *weights, architecture.activation)


def _obstacle_to_kernel(architecture: Architecture, recipe: Recipe) -> str | None:
    if failure := _failure_to_compile():
        return failure
    from xorcore.sweeps._compiled import KNOWN

    for name, value in (asdict(architecture) | asdict(recipe)).items():
        if (known := KNOWN.get(name, ())) is not None and value not in known:
            return f"its compiled kernel does not know this {name}"
    return None


@functools.cache
def _failure_to_compile() -> str | None:
    try:
        from xorcore.sweeps._compiled import compile_kernel

        compile_kernel()
    except ImportError:
        return "Numba cannot be imported"
    except Exception as error:  # the kernel uses private parts of Numba, which may fail in any way
        return f"Numba cannot compile its kernel ({type(error).__name__}: {error!s:.200})"
    return None


@functools.cache
def _warn_once(obstacle: str) -> None:
    message = f"sweep is looping over fit, because {obstacle}. It is slower, but no less right."
    warnings.warn(message, stacklevel=3)
