"""Feed groups of seeds to the kernel from several threads, and collect what comes back."""

import math
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from typing import Any

import numba
import numpy as np

from xorcore._checks import Floats
from xorcore._progress import progress
from xorcore.data import Dataset
from xorcore.network import Architecture, Weights
from xorcore.sweeps._kernel import Settings, new_state, train_epochs
from xorcore.sweeps._lanes import LANES
from xorcore.training import Adam, Recipe, draw_start

Problem = tuple[Architecture, Recipe, Dataset, Dataset | None]  # the last is for validation

# The values that the kernel implements, or None for all. `sweep` gives anything else to `fit`.
KNOWN: dict[str, Any] = {
    "activation": {None: False, "relu": False, "tanh": True},  # as `Settings.tanh`
    "optimizer": {"sgd": False, "adam": True},  # as `Settings.adam`
    "init": None,  # it takes its starts from `draw_start`, as `fit` does
} | dict.fromkeys(["width", "hidden_bias", "learning_rate", "epochs", "batch_size", "weight_decay"])

# A call to the kernel cannot be interrupted, and holds its shuffles in memory: these cap both.
_PRODUCTS_PER_CALL = 20_000_000
_SHUFFLED_ROWS_PER_CALL = 30_000


def compile_kernel() -> None:
    """Call the kernel with no epochs to run, from the main thread, which an interrupt reaches."""
    settings = _settings(Architecture.logistic(), Recipe("sgd", 1, 1), Dataset([[0]], [0]))
    table, orders = np.zeros((1, 2)), np.empty((0, LANES, 0), np.intp)
    with suppress(OSError):  # a full disk stops the saving of the kernel, but not the second call
        train_epochs(settings, new_state(settings), table, table, orders, 0)
    train_epochs(settings, new_state(settings), table, table, orders, 0)


def fill(found: Weights, problem: Problem, seeds: list[int]) -> None:
    """Write the weights, "loss" and "epoch" of each seed that does not diverge into its row."""
    architecture, recipe, train, validation = problem
    settings = _settings(architecture, recipe, train)
    cases = np.column_stack([train.X, train.y])
    held_out = cases[:0] if validation is None else np.column_stack([validation.X, validation.y])
    shuffled = 0 if recipe.batch_size is None else len(train)
    products = (len(cases) + len(held_out)) * architecture.parameter_count(settings.features)
    chunk = min(_PRODUCTS_PER_CALL // products, _SHUFFLED_ROWS_PER_CALL // (shuffled or 1)) or 1
    waiting, lock, stop = iter(range(0, len(seeds), LANES)), threading.Lock(), threading.Event()

    def work() -> None:
        for first in waiting:  # which all the threads share
            generators = [np.random.default_rng(seed) for seed in seeds[first : first + LANES]]
            state = new_state(settings)
            weights = _by_name(state.weights, settings)
            for lane, rng in enumerate(generators):
                start = draw_start(architecture, recipe.init, settings.features, rng)
                for name, value in start.items():
                    weights[name][lane] = value
            for done in range(0, recipe.epochs, chunk):
                if stop.is_set():
                    return
                orders = _shuffles(generators, min(chunk, recipe.epochs - done), shuffled)
                train_epochs(settings, state, cases, held_out, orders, done)
                with lock:
                    advance(len(orders) * len(generators))
            losses, epochs, health = state.outcome
            if validation is None:
                state.kept[:], epochs[:] = state.weights, recipe.epochs
            kept = _by_name(state.kept, settings) | {"loss": losses, "epoch": epochs}
            lanes = np.flatnonzero(~np.isnan(health[: len(generators)]))
            for name, rows in found.items():
                rows[first + lanes] = kept[name][lanes]

    # Not numba.get_num_threads(), which starts OpenMP and so resets PyTorch's thread count.
    threads = numba.config.NUMBA_NUM_THREADS  # type: ignore[attr-defined]
    total = len(seeds) * recipe.epochs
    with progress("sweep", total) as advance, ThreadPoolExecutor(threads) as pool:
        try:
            working = {pool.submit(work) for _ in range(threads)}
            while working:  # on Windows, only a short wait lets an interrupt through
                finished, working = wait(working, timeout=0.1)
                for worker in finished:
                    worker.result()
        finally:
            stop.set()


def _settings(architecture: Architecture, recipe: Recipe, train: Dataset) -> Settings:
    return Settings(
        features=train.X.shape[1],
        width=architecture.width or 0,
        tanh=KNOWN["activation"][architecture.activation],
        hidden_bias=architecture.hidden_bias,
        adam=KNOWN["optimizer"][recipe.optimizer],
        rate=recipe.learning_rate,
        weight_decay=recipe.weight_decay,
        adam_constants=(Adam.BETA1, Adam.BETA2, Adam.EPSILON),
        batches=math.ceil(len(train) / (recipe.batch_size or len(train))),
        safe_size=1e100 / (1 + float(np.abs(train.X).max())),
    )


def _by_name(flat: Floats, settings: Settings) -> Weights:
    """Views of the kernel's flat weights, with the lanes along their first axis."""
    p, h = settings.features, settings.width
    W, b, v, c = np.split(flat.T, [h * p, h * p + h, -1], axis=1)
    return {"W": W.reshape(LANES, h, p).transpose(0, 2, 1), "b": b, "v": v, "c": c[:, 0]}


def _shuffles(generators: list[np.random.Generator], epochs: int, rows: int) -> Any:
    """The same draws as one `rng.permutation(rows)` for each epoch."""
    orders = np.tile(np.arange(rows), (epochs, len(generators), 1))
    for lane, rng in enumerate(generators):
        rng.permuted(orders[:, lane], axis=1, out=orders[:, lane])
    return orders
