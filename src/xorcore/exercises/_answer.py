"""Call a reader's function, in such a way that the same code always fares the same."""

import copy
import inspect
import random
import re
import traceback
from collections.abc import Callable, Iterator, Mapping, Set
from contextlib import ExitStack, contextmanager
from types import FunctionType
from typing import Any

import numpy as np

from xorcore.exercises._shortcuts import instructions, library_calls


class Mistake(Exception):
    """The answer is wrong, for the `reason` given. A `spoiler` says so with the right value."""

    def __init__(self, reason: str, spoiler: str = "") -> None:
        self.reason, self.spoiler = reason, spoiler or reason


class NotAttempted(Exception):
    """The function is still the blank that the exercise began with."""


class Answer:
    """A reader's function. It gets its own copy of the inputs, and a crash is a `Mistake`."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function, inner = function, inspect.unwrap(function)
        self._code = inner.__code__ if isinstance(inner, FunctionType) else None
        self._globals = getattr(inner, "__globals__", {})
        self._forbidden: set[str] = set()
        self._last: tuple[Any, ...] = ()

    def __call__(self, *inputs: Any, in_place: bool = False, if_none: str = "") -> Any:
        self._last, copies = inputs, copy.deepcopy(inputs)
        home = getattr(self._function, "__module__", None)
        try:
            with np.errstate(all="ignore"), library_calls(home, self._forbidden) as borrowed:
                result = _plain(self._function(*copies))
        except NotImplementedError:
            raise NotAttempted from None
        except (Exception, SystemExit) as error:
            # Pythons word a division by zero or an overflow differently, and its name says all.
            detail = "." if isinstance(error, ArithmeticError) else f": {_portable(str(error))}"
            raised = f"{type(error).__name__}{self._place(error)}{detail}"
            raise Mistake(f"Your function raised {raised}") from None
        if (result is None or result is Ellipsis) and self._is_blank():
            raise NotAttempted
        if borrowed:
            raise Mistake(f"Here {borrowed[0]} does the work for you. Write that part yourself.")
        if result is None:
            raise Mistake(if_none or "Your function returned None. Is a return missing?")
        names = dict(enumerate(inspect.getargs(self._code).args if self._code else []))
        for place, (before, after) in enumerate(zip(inputs, copies, strict=True)):
            if not in_place and not _equal(before, after):
                what = f"its argument {names.get(place, place + 1)}, which the caller still needs"
                advice = "Copy it first, or write a = a - b in place of a -= b."
                raise Mistake(f"Your function changes {what}. {advice}")
        return result

    def forbid(self, *names: str) -> None:
        """From now on, refuse a call of any library function that has one of these names."""
        self._forbidden.update(names)

    def is_erratic(self) -> bool:
        """Whether its last inputs, given twice more, bring two different results."""
        try:
            first, second = (repr(self(*self._last, in_place=True)) for _ in range(2))
        except (Mistake, NotAttempted, ValueError):  # repr refuses an enormous integer
            return False
        return _portable(first) != _portable(second)

    @contextmanager
    def fixed_chance(self) -> Iterator[None]:
        """Seed the random numbers that the function can draw, and put the reader's back after."""
        entropy = vars(np.random.bit_generator)  # where an unseeded generator finds its seed
        own = [rng for rng in self._globals.values() if isinstance(rng, np.random.Generator)]
        with ExitStack() as undo:
            undo.callback(random.setstate, random.getstate())
            undo.callback(np.random.set_state, np.random.get_state())  # noqa: NPY002
            undo.callback(entropy.update, dict(entropy))
            random.seed(0)
            np.random.seed(0)  # noqa: NPY002
            entropy["randbits"] = random.getrandbits
            for bits in (rng.bit_generator for rng in own):
                undo.callback(setattr, bits, "state", bits.state)
                bits.state = type(bits)().state
            yield

    def _is_blank(self) -> bool:
        steps = instructions(self._code) if self._code else ()
        return not any(re.match("LOAD_(?!CONST|SMALL_INT)", step.opname) for step in steps)

    def _place(self, error: BaseException) -> str:
        file = self._code and self._code.co_filename
        frames = traceback.walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if frame.f_code.co_filename == file]
        return f" on line {lines[-1]}" if lines else ""


def _portable(text: str) -> str:
    """`text` without addresses in memory, or the size of an integer, which is 32 in the page."""
    return re.sub(r" at 0x[0-9A-Fa-f]+|(?<=[Ii]nt)(32|64)", "", text)


def _equal(before: Any, after: Any) -> bool:
    if isinstance(before, list | tuple):
        is_alike = isinstance(after, type(before)) and len(before) == len(after)
        return is_alike and all(map(_equal, before, after))
    return np.array_equal(before, after)


def _plain(value: Any) -> Any:
    """`value`, with lists in place of tensors, sets, generators and arrays of objects."""
    if hasattr(value, "detach") or (isinstance(value, np.ndarray) and value.dtype == object):
        return value.tolist()
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, tuple | list | Set | Iterator):
        return [_plain(item) for item in value]
    return value
