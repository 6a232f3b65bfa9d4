"""Input checks, kept apart so that the maths reads without interruption."""

import math
from collections.abc import Iterable, Mapping
from itertools import islice
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from xorcore import _limits

Floats = NDArray[np.float64]
Labels = NDArray[np.int64]

_SHAPES = {0: "a single number", 1: "a flat array of shape (n,)", 2: "a table of rows and columns"}
_CURES = {  # for one row or column, by the axes that are wanted and the axes that it has
    (1, 2): " Flatten it with .ravel(), or NumPy would pair every row with every other.",
    (2, 1): " Use .reshape(1, -1) for one row, or .reshape(-1, 1) for one column.",
}


def numbers(name: str, values: ArrayLike, *, ndim: int) -> Floats:
    """A float64 copy of `values`, which must be finite and not empty."""
    array = _as_floats(name, values)
    if array.size == 0:
        raise ValueError(f"{name} is empty (shape {array.shape}); it needs at least one value.")
    if array.ndim != ndim:
        advice = _CURES.get((ndim, array.ndim), "") if array.size in array.shape else ""
        raise ValueError(f"{name} must be {_SHAPES[ndim]}, but has shape {array.shape}.{advice}")
    if not np.isfinite(array).all():
        index = tuple(np.argwhere(~np.isfinite(array))[0])
        place = ", ".join(f"{axis} {i}" for axis, i in zip(("row", "column"), index, strict=False))
        found = "NaN" if np.isnan(array[index]) else str(array[index])
        fault = f"{name} has {found}" + (f" at {place} (counting from 0)" if place else "")
        raise ValueError(f"{fault}. Every value must be finite: fill it in or remove it.")
    return array


def _as_floats(name: str, values: ArrayLike) -> Floats:
    try:
        array = np.asarray(values)
        if array.dtype.kind not in "biufO":
            raise TypeError(f"it holds {'text' if array.dtype.kind in 'US' else array.dtype}")
        floats = np.array(array, dtype=np.float64, order="C")
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{name} must hold real numbers in rows of one length: {error}") from None
    if hasattr(values, "mask") and np.ma.isMaskedArray(values):
        floats[np.ma.getmaskarray(values)] = np.nan  # asarray exposes what the mask hides
    return floats


def labels(values: ArrayLike, *, cases: int, of: str) -> Labels:
    y = numbers("y", values, ndim=1)
    if len(y) != cases:
        raise ValueError(f"y has length {len(y)} but {of} has length {cases}; they must match.")
    if len(wrong := np.flatnonzero((y != 0) & (y != 1))):
        row, advice = wrong[0], "Recode them, for example with y == positive_label."
        raise ValueError(f"Labels must be 0 and 1, but y has {y[row]:g} at row {row}. {advice}")
    return y.astype(np.int64)


def whole_number(name: str, value: object, *, least: int, most: float = math.inf) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} must be a whole number of at least {least}, not {value!r}.")
    if int(value) > most:
        raise ValueError(f"{name} must be at most {most:,}, not {int(value):,}.")
    return int(value)


def between(name: str, value: object, low: float, high: float) -> float:
    """`value`, which must lie strictly between the bounds."""
    if isinstance(value, bool) or not isinstance(value, Real) or not low < float(value) < high:
        bound = "finite" if math.isinf(high) else f"below {high:g}"
        raise ValueError(f"{name} must be a number above {low:g} and {bound}, not {value!r}.")
    return float(value)


def from_zero(name: str, value: object, *, to: float = math.inf) -> float:
    """`value`, which must be finite, and may equal either bound."""
    number = math.nan if isinstance(value, bool) or not isinstance(value, Real) else float(value)
    if not 0 <= number <= to or math.isinf(number):
        allowed = "finite number of at least 0" if math.isinf(to) else f"number from 0 to {to:g}"
        raise ValueError(f"{name} must be a {allowed}, not {value!r}.")
    return number


def one_of(name: str, value: object, choices: tuple[object, ...]) -> None:
    if value not in choices:
        raise ValueError(f"{name} must be {' or '.join(map(repr, choices))}, not {value!r}.")


def instance(name: str, value: object, kind: type) -> None:
    if not isinstance(value, kind):
        found = type(value).__name__ + (". Pass its .network" if hasattr(value, "network") else "")
        raise ValueError(f"{name} must be of type {kind.__name__}, not {found}.")


def titled(name: str, panels: object, kind: type = object) -> dict[str, Any]:
    """`panels`, which must be a dict, not empty, from titles to values of type `kind`."""
    if not isinstance(panels, Mapping) or not panels:
        raise ValueError(f'{name} must be a dict with a title for each, such as {{"first": ...}}.')
    for title, value in panels.items():
        instance(f"The entry {title!r}", value, kind)
    return {str(title): value for title, value in panels.items()}


def one_or_many(values: object) -> list[Any]:
    return [*values] if isinstance(values, Iterable) and not isinstance(values, str) else [values]


def seed_list(seeds: Iterable[int]) -> list[int]:
    if not isinstance(seeds, Iterable):
        raise ValueError(f"seeds must be a list or a range, such as range(1, 11), not {seeds!r}.")
    if not (listed := list(islice(seeds, _limits.SEEDS + 1))):
        raise ValueError("seeds is empty; give at least one, such as range(1, 11).")
    _limits.enforce("seeds, counted so far", len(listed), _limits.SEEDS, "Sweep them in parts.")
    if all(type(seed) is int and seed >= 0 for seed in listed):
        return listed  # the full check would take seconds for a million
    return [whole_number("Each seed", seed, least=0) for seed in listed]


def no_overflow(logits: Floats) -> Floats:
    if len(rows := np.flatnonzero(~np.isfinite(logits))):
        raise ValueError(f"The logit of row {rows[0]} overflows. Scale down X or the weights.")
    return logits
