"""Run a notebook's cells, statement by statement, and report each call of `check`."""

import ast
import re
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

from IPython.core.inputtransformer2 import TransformerManager

import xorcore.exercises
from tools.mark.checking import NOT_ATTEMPTED, describe, execute, fresh_names, judge
from tools.mark.isolation import Send, Step
from xorcore.exercises import Verdict

_TIMING = re.compile(r"\A\s*%%.*|(?<![^\n ])%time ")  # what follows either is ordinary code


@dataclass(frozen=True)
class Checking:
    """Sent before a check, so that a hang can be laid at its door."""

    exercise: str


def replay(
    send: Send,
    cells: list[str],
    whole: set[int],
    places: dict[str, list[int]],
    skipped: dict[Hashable, str],
) -> None:
    """Run the cells in `whole`, and of the others their functions and the imports in use.

    `places` has the cells of each exercise that is wanted. This sends each error as text, and each
    verdict as a pair with its exercise.
    """
    kernel = _Kernel(send, places, skipped)
    words = {"*", *re.findall(r"\w+", " ".join(cells[k] for k in whole))}
    # The answers run twice, since a student may have run a later cell first.
    again = sorted({k for ks in places.values() for k in ks})
    for k in [*range(len(cells)), *again]:
        if kernel.wanted:
            kernel.run_cell(k, cells[k], None if k in whole else words)


class _Kernel:
    def __init__(
        self, send: Send, places: dict[str, list[int]], skipped: dict[Hashable, str]
    ) -> None:
        self.wanted = set(places)
        self._send, self._places, self._skipped = send, places, skipped
        self._names = fresh_names() | {"check": self._check, "display": print}
        vars(xorcore.exercises)["check"] = self._check
        self._checked: set[str] = set()  # in this cell
        self._fault = self._lost_import = ""

    def run_cell(self, k: int, source: str, words: set[str] | None) -> None:
        self._checked, self._fault = set(), ""
        for place, statement in enumerate(self._parse(k, source)):
            wanted = words is None or _is_groundwork(statement, words)
            if wanted and not self._hides_an_answer(statement) and self._begin((k, place)):
                fault = execute(ast.Module([statement], []), self._names)
                if words is None or not isinstance(statement, ast.FunctionDef):
                    self._report(fault)  # a function that is missed will be reported by its name
        for name in sorted(self.wanted - self._checked):
            # An answer counts even if the student never called check.
            if k == self._places[name][-1] and self._begin((k, name)):
                self._check(name, self._names.get(name))

    def _check(self, exercise: str, answer: Any) -> Verdict:
        if exercise not in self.wanted:
            return NOT_ATTEMPTED
        self._checked.add(exercise)
        self._send(Checking(exercise))
        verdict = judge(exercise, answer)
        if verdict.passed:
            self.wanted.remove(exercise)
        elif verdict != NOT_ATTEMPTED:
            fault = self._fault or self._lost_import
            verdict = Verdict("failed", f"{verdict.message} {fault}".strip())
        self._send((exercise, verdict))
        return verdict

    def _begin(self, key: Hashable) -> bool:
        if key in self._skipped:
            self._checked.add(self._skipped[key])
            self._report("A statement that hung or crashed was skipped.")
        elif self.wanted:
            self._send(Step(key))
            return True
        return False

    def _parse(self, k: int, source: str) -> list[ast.stmt]:
        """The cell's statements. Magics and shell commands become expressions that do nothing."""
        if not self._begin(k):
            return []
        try:
            python = TransformerManager().transform_cell(_TIMING.sub("", source))  # type: ignore[no-untyped-call]
            return ast.parse(python.replace("get_ipython().", "0 and _.")).body
        except Exception as error:
            self._report(describe(error))
            return []

    def _report(self, fault: str) -> None:
        if fault:
            self._send(fault)
            self._fault = self._fault or fault
        if re.search("ImportError|ModuleNotFoundError", fault):
            self._lost_import = fault

    def _hides_an_answer(self, statement: ast.stmt) -> bool:
        """Whether this is the exercise's blank, left below the student's own function."""
        match statement:
            case ast.FunctionDef(name=name, body=[ast.Return(ast.Constant(None))]):
                return name in self._places and name in self._names
        return False


def _is_groundwork(statement: ast.stmt, words: set[str]) -> bool:
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return any((a.asname or a.name).partition(".")[0] in words for a in statement.names)
    return isinstance(statement, ast.FunctionDef)
