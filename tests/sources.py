"""The book's sources, for the tests that read them."""

import ast
import contextlib
import functools
import io
import re

import nbformat
import numpy as np

import xorcore as xc
from extensions.contents import split_check
from worked import ROOT

CHAPTERS = ROOT / "chapters"
NOTEBOOKS = {path.stem: nbformat.read(path, 4) for path in sorted(CHAPTERS.glob("*.ipynb"))}
PAGES = {path.stem: path.read_text(encoding="utf-8") for path in sorted(CHAPTERS.glob("*.md"))}
CODE_BLOCK = re.compile(r"```(\w*)\n(.*?)```", re.DOTALL)


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def tagged(cells, tag):
    return [cell for cell in cells if tag in cell.metadata.get("tags", [])]


def alt_text(cell):
    return cell.metadata.get("mystnb", {}).get("image", {}).get("alt", "")


def printed(notebook):
    """The text of the stored outputs, which nbval compares with a fresh run."""
    outputs = [output for cell in code_cells(notebook) for output in cell.outputs]
    return "\n".join(output.get("text") or output.data.get("text/plain", "") for output in outputs)


def exercises(notebook):
    """The cells of each exercise, from its heading up to the next heading."""
    groups = [[]]
    for cell in notebook.cells:
        if cell.cell_type == "markdown" and cell.source.startswith("#"):
            groups.append([])
        groups[-1].append(cell)
    return [group for group in groups if group and group[0].source.startswith("### Exercise")]


BLANKS, SOLUTIONS = {}, {}  # of the coding exercises, by name
for cells in (cells for notebook in NOTEBOOKS.values() for cells in exercises(notebook)):
    for name, blank in (split_check(cell.source) for cell in tagged(cells, "exercise")):
        BLANKS[name], SOLUTIONS[name] = blank, tagged(cells, "solution")[0].source


@functools.cache
def run_solution(source):
    """The names that a solution's code defines, and what it prints."""
    names, output = {"np": np, "xc": xc}, io.StringIO()
    with contextlib.redirect_stdout(output):
        for _, code in CODE_BLOCK.findall(source):
            exec(code, names)
    return names, output.getvalue()


def defined(section, *names):
    """A section's imports and its definitions of `names`, with nothing else of it run."""
    (notebook,) = (NOTEBOOKS[name] for name in NOTEBOOKS if name.startswith(section))
    statements = [s for cell in code_cells(notebook) for s in ast.parse(cell.source).body]
    wanted = [
        statement
        for statement in statements
        if isinstance(statement, ast.Import | ast.ImportFrom)
        or getattr(statement, "name", None) in names
    ]
    scope = {}
    exec(compile(ast.Module(wanted, []), section, "exec"), scope)
    return scope
