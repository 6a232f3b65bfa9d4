"""See which library functions a reader's code really calls, whatever it calls its own."""

import dis
import functools
import inspect
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import CodeType, FrameType
from typing import Any

import numpy as np

_LIBRARIES = ("xorcore", "numpy", "scipy", "sklearn", "torch", "jax")
_LOADS = ("LOAD_GLOBAL", "LOAD_FAST", "LOAD_DEREF")


@contextmanager
def library_calls(home: str | None, names: set[str]) -> Iterator[list[str]]:
    """Lists which of `names` run. The reader's code is that of the module `home`."""
    called: list[str] = []
    seen, before = set(), sys.gettrace()

    def trace(frame: FrameType, event: str, _: Any) -> Any:
        module = frame.f_globals.get("__name__")
        if str(module).partition(".")[0] in _LIBRARIES:
            called.extend({frame.f_code.co_name}.intersection(names))
        elif event == "line" and (line := (frame.f_code, frame.f_lineno)) not in seen:
            seen.add(line)
            called.extend(name for name in _compiled_functions(frame) if name in names)
        return trace if module in (home, "__main__") else None

    sys.settrace(trace if names else before)
    try:
        yield called
    finally:
        sys.settrace(before)


def _compiled_functions(frame: FrameType) -> Iterator[str]:
    """Those on the line that is about to run. They have no frames, so no trace would show them."""
    scope, value = frame.f_globals | dict(frame.f_locals), None
    for step in instructions(frame.f_code):
        if step.positions and step.positions.lineno == frame.f_lineno:
            if step.opname in ("LOAD_ATTR", "LOAD_METHOD"):
                value = vars(value).get(step.argval) if inspect.ismodule(value) else None
            else:  # since Python 3.13, one step may load two names
                name = step.argval[-1] if step.opname.count("FAST") == 2 else step.argval
                value = scope.get(name) if step.opname.startswith(_LOADS) else None
            if isinstance(value, np.ufunc) or inspect.isbuiltin(value):
                yield value.__name__


@functools.lru_cache  # every round asks again
def instructions(code: CodeType) -> tuple[dis.Instruction, ...]:
    return tuple(dis.get_instructions(code))
