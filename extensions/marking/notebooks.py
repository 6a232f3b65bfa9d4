"""Find the answers in a notebook's code, without running any.

An answer is the function given to each call of `check`, and the function of the exercise's name as
the notebook leaves it. Each goes with the earlier statements that it needs: those that set a name
which it uses, or that could change such a variable in place. Nothing else is run.
"""

import ast
import re
import symtable
import textwrap
from collections.abc import Iterator
from typing import NamedTuple

_ANY = "*"  # among the names that a statement sets, if there is no telling which
_HIDDEN_WRITERS = {"exec", "globals", "get_ipython", "__import__"}
_DEFINITIONS = ast.FunctionDef | ast.Import | ast.ImportFrom
_MAGICS = {
    r"\A\s*%%(?:write)?file +(-a +)?(\S+) *\n((?s:.*))": lambda found: (
        f"__import__('io').open({found[2]!r}, {'a' if found[1] else 'w'!r}).write({found[3]!r})"
    ),
    r"\A\s*%%.*|(?<![^\n ])%time ": "",  # what follows is ordinary code
    r"(?m)^( *)%run +(?:-i +)?['\"]?([\w./-]+\.py)['\"]? *$": r"\1exec(open('\2').read())",
    r"(?m)^( *)%run .*": r"\1exec('raise OSError(\"This %run cannot be followed.\")')",
    r"(?m)^( *)(?:(?:\w+ *= *)?(?:%[a-z]|![^=]).*|\?.*|[\w.]+\?+ *|pip install .*)$": r"\1pass",
}


class _Statement(NamedTuple):
    source: str
    node: ast.stmt | None  # None for a cell that cannot be parsed
    sets: set[str]
    reads: set[str]
    replaces: bool = False  # whether what it sets owes nothing to an earlier value


def find_answers(cells: list[str], exercises: list[str]) -> Iterator[tuple[str, list[str]]]:
    """Each answer's exercise, and the statements that leave it under that exercise's name."""
    exercises = [name for name in exercises if any(name in cell for cell in cells)]
    parsed = (statement for cell in cells if exercises for statement in _parse(cell))
    statements = [each for each in parsed if not _is_blank(each.node, exercises)]
    changes = _possible_changes(statements)
    calls = [(k, *call) for k, each in enumerate(statements) for call in _checks(each.node)]
    for exercise in exercises:
        moments = [(k, given) for k, name, given in calls if name == exercise]
        for moment, given in [*moments, (len(statements), exercise)]:
            (naming,) = _parse(f"{exercise} = {given}")
            needed = _needed(statements, changes, naming.reads, moment)
            steps = [statements[k].source for k in sorted(needed)]
            if steps := steps if given == exercise else [*steps, naming.source]:
                yield exercise, steps


def _needed(
    statements: list[_Statement], changes: list[set[str]], names: set[str], moment: int
) -> set[int]:
    wanted, needed = [(name, moment) for name in names], set()
    for name, when in wanted:  # which grows meanwhile
        for k in reversed(range(when)):
            each = statements[k]
            if name in each.sets | changes[k] or _ANY in each.sets:
                needed.add(k)
                # A statement reads names as it runs, and a function as it is called.
                wanted += {(read, at) for read in each.reads for at in (k, when)} - set(wanted)
                if name in each.sets and each.replaces:
                    break
    return needed


def _possible_changes(statements: list[_Statement]) -> list[set[str]]:
    """The variables that each statement handles, itself or through the functions that it calls."""
    fixed: dict[str, set[str]] = {}  # functions and modules, each with the names behind it
    changes, variables = [], set[str]()
    for each in statements:
        reach = each.reads.union(*(fixed.get(name, ()) for name in each.reads))
        is_passive = each.replaces or (isinstance(each.node, ast.Expr) and any(_checks(each.node)))
        changes.append(set() if is_passive else reach & variables - fixed.keys())
        variables |= each.sets
        for name in each.sets:
            fixed.pop(name, None)
        if isinstance(each.node, ast.FunctionDef):
            fixed[each.node.name] = reach | each.sets
        elif isinstance(each.node, _DEFINITIONS):
            fixed |= {name: set() for name in each.sets}
    return changes


def _parse(cell: str, has_magics: bool = True) -> list[_Statement]:
    try:
        lines = cell.encode().splitlines(keepends=True)
        return [_describe(node, lines) for node in ast.parse(cell).body]
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        if not has_magics:  # to run it will raise the error that the student saw
            names = re.findall(r"\bdef\s+(\w+)|^(\w+)\s*=", cell, re.MULTILINE)
            return [_Statement(cell, None, set(map("".join, names)), set())]
    for pattern, python in _MAGICS.items():
        cell = re.sub(pattern, python, cell)  # type: ignore[call-overload]
    return _parse(textwrap.dedent(cell), has_magics=False)


def _describe(node: ast.stmt, lines: list[bytes]) -> _Statement:
    *above, last = lines[node.lineno - 1 : node.end_lineno]
    source = b"".join([*above, last[: node.end_col_offset]])[node.col_offset :].decode()
    source = "".join(f"@{ast.unparse(d)}\n" for d in getattr(node, "decorator_list", [])) + source
    sets, reads, scopes = set(), set(), [symtable.symtable(source, "cell", "exec")]
    for scope in scopes:
        scopes += scope.get_children()
        symbols = [symbol for symbol in scope.get_symbols() if symbol.is_global()]
        sets |= {each.get_name() for each in symbols if each.is_assigned() or each.is_imported()}
        reads |= {each.get_name() for each in symbols if each.is_referenced()}
    match node:
        case ast.ImportFrom(names=[ast.alias("*")]):
            sets.add(_ANY)
        case ast.Assign(targets=[ast.Attribute(ast.Name(name)) | ast.Subscript(ast.Name(name))]):
            return _Statement(source, node, {name}, reads)
        case ast.FunctionDef(name=name):  # any other name that it sets is `global`, and set later
            return _Statement(source, node, sets, reads, replaces=sets == {name})
        case ast.Assign(targets=targets) if not re.search(r"[.[]", ast.unparse(targets[0])):
            named = {n.id for each in targets for n in ast.walk(each) if isinstance(n, ast.Name)}
            return _Statement(source, node, named, reads - (sets - named), replaces=True)
    hidden = {_ANY} if reads & _HIDDEN_WRITERS else set()
    return _Statement(source, node, sets | hidden, reads, isinstance(node, _DEFINITIONS))


def _checks(node: ast.stmt | None) -> Iterator[tuple[str, str]]:
    """The exercise and the function in each call that looks like `check`, by whatever name."""
    for inner in ast.walk(node) if node and not isinstance(node, _DEFINITIONS) else ():
        match inner:
            case ast.Call(
                func,
                [ast.Constant(str(name)), ast.Name() | ast.Attribute() | ast.Lambda() as given],
            ) if ast.unparse(func) != "print":
                yield name, ast.unparse(given)


def _is_blank(node: ast.stmt | None, exercises: list[str]) -> bool:
    """Whether this is an exercise's blank, which must not hide an answer above it."""
    match node:
        case ast.FunctionDef(name=name, body=[ast.Return(ast.Constant(None))]):
            return name in exercises
    return False
