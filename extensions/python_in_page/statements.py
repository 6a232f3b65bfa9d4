"""Cut a page's cells into steps, and tell from their code which names each step touches."""

import ast
import dis
import functools
import re
import sys
from collections.abc import Iterator, Sequence
from types import CodeType
from typing import NamedTuple

import numpy as np

_METHODS = "append extend insert pop popitem remove clear sort reverse add discard update"
_METHODS += " setdefault fill put resize copyto fill_diagonal freeze test"
_MUTATORS = {*_METHODS.split(), *dir(np.random.Generator)}  # a draw moves its generator on
_IN_PAGE = {"numpy", "xorcore", *sys.stdlib_module_names}
_NOT_IN_PAGE = {"widgets", "tables"}  # of xorcore


class Cell(NamedTuple):
    key: str
    code: str  # the book's
    edit: str | None = None  # the reader's


class Step(NamedTuple):
    """One statement of the book's, or a whole cell of the reader's."""

    cell: Cell
    line: int
    source: str
    reads: set[str]
    binds: set[str]
    alters: set[str]  # what it may change in place


class _Facts(NamedTuple):
    reads: set[str]
    binds: set[str]
    mutated: set[str]  # the names, local ones too, at the root of `a[i] = …`, `a.append(…)`
    declared: set[str]  # by `global`
    holds_code: bool  # so that to use what it binds may be to run its functions


def steps(cells: Sequence[Cell]) -> list[Step]:
    found = []
    behind: dict[str, _Facts] = {}  # the code that a name may stand for
    for cell in cells:
        is_edited = cell.edit is not None
        for line, source in _statements(cell.code) if cell.edit is None else [(0, cell.edit)]:
            reached = [own := _facts(source)]
            for facts in reached:
                called = (behind[name] for name in facts.reads & behind.keys())
                reached += [other for other in called if other not in reached]
            reads = {name for facts in reached for name in facts.reads}
            mutated = {name for facts in reached for name in facts.mutated}
            binds = own.binds | {name for facts in reached for name in facts.declared}
            # An argument may be changed under another name, and a reader's code in any way.
            alters = own.reads | (reads & mutated) if mutated else set()
            found.append(Step(cell, line, source, reads, binds, reads if is_edited else alters))
            behind = {name: facts for name, facts in behind.items() if name not in own.binds}
            if own.holds_code or is_edited:
                behind |= dict.fromkeys(own.binds, own)
    return found


def needing_jupyter(cells: Sequence[Cell]) -> set[str]:
    """The keys of the cells that use what the page cannot import, or a name made with it."""
    keys, absent = set(), set[str]()
    for step in steps(cells):
        if not parse(step.source) or step.reads & absent:  # IPython's commands fail
            keys.add(step.cell.key)
            absent |= step.binds
        else:
            absent = absent - step.binds | set(_absent(ast.parse(step.source)))
    return keys


def parse(source: str) -> ast.stmt | None:
    """The last statement of `source`, if it is Python."""
    try:
        return next(reversed(ast.parse(source).body), None)
    except (SyntaxError, ValueError):
        return None


def _absent(tree: ast.Module) -> Iterator[str]:
    for node in tree.body:
        for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
            path = f"{node.module}.{alias.name}" if isinstance(node, ast.ImportFrom) else alias.name
            package, *parts = path.split(".")
            if package not in _IN_PAGE or _NOT_IN_PAGE.intersection(parts):
                yield alias.asname or alias.name.split(".")[0]


def _statements(code: str) -> list[tuple[int, str]]:
    """Each, with the count of lines above it."""
    try:
        ends = sorted({node.end_lineno or 0 for node in ast.parse(code).body})
    except SyntaxError:
        return [(0, code)]
    lines = code.split("\n")
    return [(a, "\n".join(lines[a:b])) for a, b in zip([0, *ends], ends, strict=False)]


@functools.lru_cache(1000)
def _facts(source: str) -> _Facts:
    try:
        tree = ast.parse(source)
        program = list(_instructions(compile(tree, "", "exec")))
    except (SyntaxError, ValueError):  # whoever needs a name that it seems to bind will be told
        starts = " ".join(re.findall(r"^[\w, ]+(?<=\S)(?= *[(=:])", source, re.MULTILINE))
        return _Facts(set(), set(re.findall(r"\w+", starts)), set(), set(), holds_code=False)
    facts = _Facts(set(), set(), set(), set(), holds_code=False)
    for operation, name in program:
        if operation == "LOAD_GLOBAL" or (operation == "LOAD_NAME" and name not in facts.binds):
            facts.reads.add(name)
        elif operation == "STORE_NAME":
            facts.binds.add(name)
    for node in ast.walk(tree):
        match node:
            case ast.Global(names=names):
                facts.declared.update(names)
            case (
                ast.AugAssign(target=target)
                | ast.Subscript(value=target, ctx=ast.Store() | ast.Del())
                | ast.Attribute(value=target, ctx=ast.Store() | ast.Del())
            ):
                facts.mutated.update(_names(target))
            case ast.Call(func=ast.Attribute(value=target, attr=method)) if method in _MUTATORS:
                facts.mutated.update(_names(target))
    kinds = {type(node) for node in ast.walk(tree)}
    defines = bool(kinds & {ast.FunctionDef, ast.Lambda})
    return facts._replace(holds_code=defines or ast.Call not in kinds)


def _names(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def _instructions(code: CodeType) -> Iterator[tuple[str, str]]:
    yield from ((each.opname, each.argval) for each in dis.get_instructions(code))
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            inner = _instructions(constant)  # what a class's body binds is the class's own
            yield from (each for each in inner if each[0] != "STORE_NAME")
