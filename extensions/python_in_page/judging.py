"""Run a reader's code and judge it, for the page and the marker alike. This runs in the browser."""

import ast
import builtins
import io
import sys
import traceback
import warnings
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from typing import Any, Literal, NamedTuple

import numpy as np

import xorcore as xc
from xorcore.exercises import Verdict, check

_FILE = "<your code>"
_MOST_OUTPUT = 20_000  # characters
_MOST_MESSAGE = 1_000
_OVERFLOW = "A power overflowed: here NumPy's integers have only 32 bits. Write 4.0**h, not 4**h."

Names = dict[str, Any]
Send = Callable[[dict[str, Any]], object]  # tells the page of an event while the code runs


class Outcome(NamedTuple):
    state: Literal["passed", "failed", "blank", "done"]  # "done" if there is nothing to judge
    message: str
    error: BaseException | None = None  # what stopped the code before it could be judged


class EarlierFailure(BaseException):
    """Of a cell that this one needs. Not an Exception, which the reader's code might catch."""


def fresh_names() -> Names:
    """What a reader's code starts with."""
    ours = vars(builtins) | {"__import__": _import, "input": _input, "__power__": _power}
    return {"__name__": "__main__", "np": np, "xc": xc, "check": check, "__builtins__": ours}


def run(code: str, exercise: str, names: Names, send: Send, file: str = _FILE) -> Outcome:
    """Run `code` in `names`, and then check `exercise`, if that is not empty.

    `send` gets the `output` as it comes. Nothing that the code does raises an error here.
    An error is blamed on the last line to run of those that were given the name `file`.
    """
    output, sys.stdin = _Output(send), io.StringIO()  # exit() closes stdin, and help() needs it
    with redirect_stdout(output), redirect_stderr(output), warnings.catch_warnings():
        warnings.showwarning = lambda message, *_, **__: print(f"Warning: {message}")
        warnings.filterwarnings("ignore", "sweep is looping")  # nobody can install Numba here
        try:
            value = _execute(code, names, file)
            if value is not None and not (exercise and isinstance(value, Verdict)):
                print(repr(value))
            outcome = _judge(exercise, names) if exercise else Outcome("done", "Done.")
        except BaseException as error:  # even exit() must leave Python running
            outcome = Outcome("failed", _describe(error, file), error)
    cut = "..." if len(outcome.message) > _MOST_MESSAGE else ""
    return outcome._replace(message=outcome.message[:_MOST_MESSAGE] + cut)


def _execute(code: str, names: Names, file: str) -> object:
    """As in a notebook, the value is that of a last line that is an expression."""
    module = ast.fix_missing_locations(_WatchPowers().visit(ast.parse(code, file)))
    last: Any = module.body and isinstance(module.body[-1], ast.Expr) and module.body.pop()
    exec(compile(module, file, "exec"), names)
    return eval(compile(ast.Expression(last.value), file, "eval"), names) if last else None


class _WatchPowers(ast.NodeTransformer):
    """Sends each a ** b through `_power`, since NumPy's arrays overflow without a warning."""

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        call = ast.Call(ast.Name("__power__", ast.Load()), [node.left, node.right], [])
        return ast.copy_location(call, node) if isinstance(node.op, ast.Pow) else node


def _power(base: Any, exponent: Any) -> Any:
    result = base**exponent
    is_short = isinstance(result, np.ndarray | np.integer) and result.dtype == np.int32
    if is_short and np.any(np.abs(np.float_power(base, exponent)) >= 2.0**31):
        warnings.warn(_OVERFLOW, stacklevel=2)
    return result


def _judge(exercise: str, names: Names) -> Outcome:
    if not callable(names.get(exercise)):
        return Outcome("failed", f"Not yet. Your code must define a function called {exercise}.")
    verdict = check(exercise, names[exercise])
    return Outcome(verdict.state, verdict.message)


def _describe(error: BaseException, file: str) -> str:
    is_advice = isinstance(error, ModuleNotFoundError) and error.args and not error.name
    if is_advice or isinstance(error, EarlierFailure):
        return str(error)
    frames = traceback.walk_tb(error.__traceback__)
    lines, reason = [n for frame, n in frames if frame.f_code.co_filename == file], str(error)
    if isinstance(error, SyntaxError) and error.filename == file and error.lineno:
        lines, reason = [error.lineno], error.msg
    place = f" on line {lines[-1]}" if lines else ""
    return f"{type(error).__name__}{place}: {reason}".removesuffix(": ")


def _import(*arguments: Any, **options: Any) -> Any:
    try:
        return builtins.__import__(*arguments, **options)
    except ModuleNotFoundError as error:
        advice = f"This page has no {error.name}: for that, run the notebook in Jupyter."
        raise ModuleNotFoundError(advice) from None


def _input(prompt: str = "") -> str:
    raise EOFError("This page cannot ask for input: put the value in the code.")


class _Output(io.TextIOBase):
    """Passes text on as it comes, so that Stop loses none, until there is too much."""

    def __init__(self, send: Send) -> None:
        self._send, self._room = send, _MOST_OUTPUT

    def write(self, text: str) -> int:
        if text and self._room >= 0:
            self._send({"output": text[: self._room]})
            self._room -= len(text)
            if self._room < 0:
                self._send({"output": f"\n[Only the first {_MOST_OUTPUT:,} characters are shown.]"})
        return len(text)
