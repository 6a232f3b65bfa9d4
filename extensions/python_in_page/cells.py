"""Mark the cells of a page that the reader can run, and add the boxes for written answers."""

from html import escape
from itertools import chain, count
from typing import Any

from docutils import nodes

from extensions import contents
from extensions.python_in_page.statements import Cell, needing_jupyter

INVESTIGATION = "investigation"

_ATTRIBUTES = {"answers": "exercise", "scratch": "scratch", "lessons": "lesson-cell"}
_EDIT = '<button class="python-edit" hidden>Edit</button>'
_NEEDS_JUPYTER = '<span class="python-edit" title="This cell runs only in Jupyter">Jupyter</span>'
_BOX = """<details class="python-written" data-written="{}" hidden{}>
<summary class="sd-text-primary">{}</summary></details>"""


def raw(html: str) -> nodes.raw:
    return nodes.raw("", html, format="html")


def with_class(parent: nodes.Element, *names: str) -> list[nodes.container]:
    return [box for box in parent.findall(nodes.container) if set(names) & set(box["classes"])]


def section_of(doctree: nodes.document, heading: str) -> nodes.section:
    """The section whose heading begins so, or else the whole page."""
    whole, *sections = doctree.findall(nodes.section)
    return next((each for each in sections if each[0].astext().startswith(heading)), whole)


def program(notebook: list[Any], page: str) -> dict[int, Cell]:
    """The code cells by their place in `notebook`, each with the key that its edits are under."""
    cells, suffixes = {}, chain([""], (f"-{number}" for number in count(2)))
    for place, cell in enumerate(notebook):
        code, tags = "".join(cell["source"]), contents.tags(cell)
        if "exercise" in tags:
            name, blank = contents.split_check(code)
            cells[place] = Cell(f"answers/{name}", blank)
        elif "scratch" in tags:
            cells[place] = Cell(f"scratch/{page}{next(suffixes)}", code)
        elif cell["cell_type"] == "code":
            cells[place] = Cell(f"lessons/{page}/{cell.get('id', place)}", code)
    return cells


def make_editable(doctree: nodes.document, cells: dict[int, Cell]) -> None:
    """js/cell.ts turns what is wrapped here into an editor: a lesson's cell only when asked."""
    absent = needing_jupyter(list(cells.values()))
    for box in with_class(doctree, "cell"):
        cell = cells[box["cell_metadata"]["place"]]
        kind, name = cell.key.split("/", 1)
        for source in with_class(box, "cell_input"):
            if kind != "lessons":
                source[:] = [nodes.literal_block(cell.code, cell.code, language="python")]
            elif cell.key in absent or "tag_needs-jupyter" in box["classes"]:
                source += raw(_NEEDS_JUPYTER)
                continue
            else:
                source += raw(_EDIT)
            opening = raw(f'<div data-{_ATTRIBUTES[kind]}="{escape(name)}">')
            box.parent.replace(box, [opening, box, raw("</div>")])


def add_boxes(doctree: nodes.document, notebook: list[Any], page: str) -> None:
    for exercise in contents.exercises(notebook):
        if not exercise.name:
            section = section_of(doctree, f"Exercise {exercise.number}:")
            helps = (i for i, node in enumerate(section) if node.astext().startswith("<details"))
            box = _BOX.format(exercise.number, "", f"Your answer to {exercise.number}")
            section.insert(next(helps, len(section)), raw(box))
    if page == INVESTIGATION:
        for cell in with_class(doctree, "tag_scratch")[:1]:
            box = _BOX.format("prediction", " open", "Your prediction")
            cell.parent.insert(cell.parent.index(cell), raw(box))
        *_, last = doctree.findall(nodes.section)
        last += raw(_BOX.format("report", " open", "Your report"))
