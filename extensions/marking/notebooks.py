"""Find the answers in a notebook's code, without running any.

An answer is the function given to each call of `check`, and the function of the exercise's name as
the notebook leaves it. Each goes with the earlier statements that it needs: those that set a name
which it uses, or that could change such a variable in place. Nothing else is run.
"""

import ast
import re
import textwrap
from collections.abc import Iterator
from typing import Any

from extensions.python_in_page.statements import Cell, Step, parse, steps

_Statements = list[tuple[Step, ast.stmt | None]]  # None, for a cell that cannot be parsed

_HIDDEN_WRITERS = {"exec", "globals", "get_ipython", "__import__"}  # which may set any name
_DEFINITIONS = ast.FunctionDef | ast.Import | ast.ImportFrom
_MAGICS: dict[str, Any] = {
    r"\A\s*%%(?:write)?file +(-a +)?(\S+) *\n((?s:.*))": lambda found: (
        f"__import__('io').open({found[2]!r}, {'a' if found[1] else 'w'!r}).write({found[3]!r})"
    ),
    r"\A\s*%%.*|(?<![^\n ])%time ": "",  # what follows is ordinary code
    r"(?m)^( *)%run +(?:-i +)?['\"]?([\w./-]+\.py)['\"]? *$": r"\1exec(open('\2').read())",
    r"(?m)^( *)%run .*": r"\1exec('raise OSError(\"This %run cannot be followed.\")')",
    r"(?m)^( *)(?:(?:\w+ *= *)?(?:%[a-z]|![^=]).*|\?.*|[\w.]+\?+ *|pip install .*)$": r"\1pass",
}


def find_answers(cells: list[str], exercises: list[str]) -> Iterator[tuple[str, list[str]]]:
    """Each answer's exercise, and the statements that leave it under that exercise's name."""
    exercises = [name for name in exercises if any(name in cell for cell in cells)]
    found = steps([Cell("", _as_python(cell)) for cell in cells if exercises])
    parsed = ((step, parse(step.source)) for step in found)
    statements = [(step, node) for step, node in parsed if not _is_blank(node, exercises)]
    calls = [(k, *call) for k, (_, node) in enumerate(statements) for call in _checks(node)]
    for exercise in exercises:
        moments = [(k, given) for k, name, given in calls if name == exercise]
        for moment, given in [*moments, (len(statements), exercise)]:
            needed = _needed(statements, re.findall(r"\w+", given), moment)
            code = [statements[k][0].source.strip("\n") for k in sorted(needed)]
            if code := code if given == exercise else [*code, f"{exercise} = {given}"]:
                yield exercise, code


def _needed(statements: _Statements, names: list[str], moment: int) -> set[int]:
    wanted, needed = [(name, moment) for name in names], set()
    for name, when in wanted:  # which grows meanwhile
        for k in _makers(statements[:when], name):
            needed.add(k)
            # A statement reads names as it runs, and a function as it is called.
            reads = {(read, at) for read in statements[k][0].reads for at in (k, when)}
            wanted += reads.difference(wanted)
    return needed


def _makers(statements: _Statements, name: str) -> list[int]:
    """Those that give `name` its value: back to where it was last set outright."""
    setters, users, is_variable = [], [], False
    for k, (step, node) in reversed(list(enumerate(statements))):
        is_plain = isinstance(node, ast.Assign) and bool(step.binds)
        if name in step.binds:
            setters.append(k)
            is_variable |= not isinstance(node, _DEFINITIONS)
            if is_plain or (isinstance(node, _DEFINITIONS) and step.binds == {name}):
                break
        elif isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
            setters.append(k)
        elif not (is_plain or isinstance(node, _DEFINITIONS)):
            is_attribute = isinstance(node, ast.Assign) and ast.unparse(node).startswith(f"{name}.")
            if is_attribute or step.reads & _HIDDEN_WRITERS:
                setters.append(k)
            elif name in step.reads and not (isinstance(node, ast.Expr) and any(_checks(node))):
                users.append(k)
    return setters + users if is_variable else setters


def _as_python(cell: str) -> str:
    if not parse(cell):
        for pattern, python in _MAGICS.items():
            cell = re.sub(pattern, python, cell)
        return textwrap.dedent(cell)
    return cell


def _checks(node: ast.stmt | None) -> Iterator[tuple[str, str]]:
    """The exercise and the function in each call that looks like `check`, by whatever name."""
    for call in ast.walk(node) if node and not isinstance(node, _DEFINITIONS) else ():
        if isinstance(call, ast.Call) and ast.unparse(call.func) != "print":
            match [*call.args, *(keyword.value for keyword in call.keywords)]:
                case [ast.Constant(str(name)), given]:
                    yield name, ast.unparse(given)


def _is_blank(node: ast.stmt | None, exercises: list[str]) -> bool:
    """Whether this is an exercise's blank, which must not hide an answer above it."""
    match node:
        case ast.FunctionDef(name=name, body=[ast.Return(ast.Constant(None))]):
            return name in exercises
    return False
