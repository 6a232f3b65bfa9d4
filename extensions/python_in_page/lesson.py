"""Run a cell as if the page had been run down to it, but run only what it turns out to need.

Python looks for a name that it lacks among the builtins. Here those are a `Lesson`, which then runs
the earlier step that makes the name. What a step made is kept, and others get only copies of it.
"""

import contextlib
import copy
import io
import itertools
import sys
from types import ModuleType
from typing import Any, NamedTuple

import xorcore as xc
from extensions.python_in_page import judging, page_plots
from extensions.python_in_page.judging import EarlierFailure, Names, Outcome, Send
from extensions.python_in_page.statements import Cell, steps

_IMMUTABLE = ModuleType, int, float, str, range, xc.Dataset, xc.Network, xc.Architecture, xc.Recipe


class _Result(NamedTuple):
    source: str
    inputs: dict[str, int | None]  # the version of each name that was looked for, in order
    version: int
    values: Names


class Lesson(dict[str, Any]):
    def __init__(self) -> None:
        fresh = judging.fresh_names()
        self._given = fresh.pop("__builtins__") | fresh
        self["__import__"] = self._import
        self._names: Names = {}  # one for all steps, so that a function sees later names
        self._kept: dict[tuple[str, int], _Result] = {}
        self._running: list[tuple[int, dict[str, int | None], dict[int, Any]]] = []
        self._serials = itertools.count()

    def run(self, cells: list[Cell], send: Send) -> Outcome:
        """Run the last of `cells`. `send` gets each `output`, `picture` and `progress`."""
        self._steps, self._send = steps(cells), send
        self._current: dict[int, _Result] = {}  # the results known to hold for these cells
        no_widgets = _Absent(ModuleNotFoundError("A live figure's code needs Jupyter."))
        stand_ins: Any = {"xorcore.plots": page_plots, "xorcore.widgets": no_widgets}
        sys.modules.update(stand_ins)
        # An earlier step's pictures are not this cell's.
        page_plots.send = lambda event: send(event) if len(self._running) == 1 else None
        outcome = Outcome("done", "Done.")
        for place, step in enumerate(self._steps):
            if step.cell is cells[-1] and not outcome.error:
                outcome = self._execute(place, send)
        for name in stand_ins:  # an exercise must fare as it does with the marker
            sys.modules.pop(name, None)
        return outcome

    def __missing__(self, name: str) -> Any:
        place, inputs, copies = self._running[-1]
        maker = self._find(name, place)
        inputs[name] = maker and maker.version
        value = maker.values[name] if maker else self._given[name]
        if not _is_fixed(value):
            with contextlib.suppress(TypeError):  # an open file or a generator has no copy
                value = copy.deepcopy(value, copies)
        self._names[name] = value
        return value

    def _find(self, name: str, before: int) -> _Result | None:
        """The result of the last step that bound `name` or may have changed its value."""
        for place in reversed(range(before)):
            if name in self._steps[place].binds and name in (bound := self._result(place)).values:
                if not _is_fixed(bound.values[name]):
                    for later in reversed(range(place + 1, before)):
                        if name in self._steps[later].alters and name in self._result(later).values:
                            return self._result(later)
                return bound
        return None

    def _result(self, place: int) -> _Result:
        if place in self._current:
            return self._current[place]
        step = self._steps[place]
        kept = self._kept.get((step.cell.key, step.line))
        if kept and kept.source == step.source:
            makers = ((self._find(name, place), version) for name, version in kept.inputs.items())
            if all((maker and maker.version) == version for maker, version in makers):
                return self._current.setdefault(place, kept)
        self._send({"progress": f"an earlier line, {_beginning(step.source)}"})
        outcome = self._execute(place, lambda event: None)
        if isinstance(outcome.error, EarlierFailure):
            raise outcome.error
        if outcome.error:
            cell = _beginning(step.cell.edit or step.cell.code)
            raise EarlierFailure(f"The earlier cell that begins {cell} failed. {outcome.message}")
        self._send({"progress": ""})
        return self._current[place]

    def _execute(self, place: int, send: Send) -> Outcome:
        step, names, inputs = self._steps[place], self._names, dict[str, int | None]()
        self._kept.pop(key := (step.cell.key, step.line), None)
        waiting = dict(names)  # those of the step that needs this one
        names.clear()
        names |= {"__name__": "__main__", "__builtins__": self}
        self._running.append((place, inputs, {}))
        ending = "\npass" if place + 1 < len(self._steps) else ""  # only the last value is shown
        code = "\n" * step.line + step.source + ending
        outcome = judging.run(code, "", names, send, step.cell.key)
        self._running.pop()
        values = {name: names[name] for name in (step.binds | step.alters) & names.keys()}
        names.clear()
        names |= waiting
        for value in values.values():
            if isinstance(value, io.IOBase) and not value.closed:
                value.flush()
        if not outcome.error:
            # The book's code is seeded, so that to run it again makes nothing stale.
            is_books = step.cell.edit is None
            version = hash((step.source, *inputs.items())) if is_books else next(self._serials)
            self._current[place] = self._kept[key] = _Result(step.source, inputs, version, values)
        return outcome

    def _import(self, name: str, *arguments: Any, **options: Any) -> Any:
        """What the book's own cell imports is no obstacle until it is used."""
        try:
            return self._given["__import__"](name, *arguments, **options)
        except ModuleNotFoundError as error:
            if name not in self._steps[self._running[-1][0]].cell.code.split():
                raise
            return _Absent(error)


class _Absent:
    def __init__(self, error: Exception) -> None:
        self._error = error

    def __getattr__(self, name: str) -> "_Absent":
        if name.startswith("_"):
            raise AttributeError(name)
        return self

    def __call__(self, *arguments: object, **options: object) -> None:
        raise self._error

    __mro_entries__ = __call__  # which is asked of a base class


def _is_fixed(value: object) -> bool:
    return callable(value) or isinstance(value, _IMMUTABLE)


def _beginning(code: str) -> str:
    line = code.strip().partition("\n")[0]
    return f"“{line[:50]}…”" if len(line) > 50 else f"“{line}”"
