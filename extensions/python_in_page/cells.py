"""Mark the cells of a page that the reader can run, and add the boxes for written answers."""

from collections.abc import Mapping
from html import escape
from typing import Any

from docutils import nodes

from extensions import contents
from extensions.python_in_page.statements import Cell, needing_jupyter

INVESTIGATION = "investigation"

_EDIT = '<button type="button" class="python-edit" hidden>Edit</button>'
_NEEDS_JUPYTER = '<span class="python-edit" title="This cell runs only in Jupyter">Jupyter</span>'
_BOX = '<details class="python-written" data-written="{}" hidden{}><summary>{}</summary></details>'


def raw(html: str) -> nodes.raw:
    return nodes.raw("", html, format="html")


def with_class(parent: nodes.Element, *names: str) -> list[nodes.container]:
    return [box for box in parent.findall(nodes.container) if set(names) & set(box["classes"])]


def section_of(doctree: nodes.document, exercise: contents.Exercise) -> nodes.section:
    heading = f"Exercise {exercise.number}:"
    return next(s for s in doctree.findall(nodes.section) if s[0].astext().startswith(heading))


def program(notebook: Mapping[str, Any], page: str) -> dict[int, Cell]:
    """The code cells by their place in `notebook`, each with the key that its edits are under."""
    cells, scratch_count = {}, 0
    coding = iter(contents.coding_exercises(notebook))
    for place, cell in enumerate(notebook["cells"]):
        code, tags = "".join(cell["source"]), cell["metadata"].get("tags", [])
        if "exercise" in tags:
            exercise = next(coding)
            cells[place] = Cell(f"answers/{exercise.name}", exercise.blank)
        elif "scratch" in tags:
            scratch_count += 1
            name = f"{page}-{scratch_count}" if scratch_count > 1 else page
            cells[place] = Cell(f"scratch/{name}", code)
        elif cell["cell_type"] == "code":
            cells[place] = Cell(f"lessons/{page}/{cell.get('id', place)}", code)
    return cells


def make_editable(doctree: nodes.document, cells: Mapping[int, Cell]) -> None:
    """js/cell.mjs turns what is wrapped here into an editor: a lesson's cell only when asked."""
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
            attribute = {"answers": "exercise", "scratch": "scratch", "lessons": "lesson-cell"}[
                kind
            ]
            place = box.parent.index(box)
            box.parent.insert(place + 1, raw("</div>"))
            box.parent.insert(place, raw(f'<div data-{attribute}="{escape(name)}">'))


def add_boxes(doctree: nodes.document, notebook: Mapping[str, Any], page: str) -> None:
    for exercise in contents.exercises(notebook):
        if not exercise.name:
            section = section_of(doctree, exercise)
            helps = (i for i, node in enumerate(section) if node.astext().startswith("<details"))
            box = _BOX.format(exercise.number, "", f"Your answer to {exercise.number}")
            section.insert(next(helps, len(section)), raw(box))
    if page == INVESTIGATION:
        for cell in with_class(doctree, "tag_scratch")[:1]:
            box = _BOX.format("prediction", " open", "Your prediction")
            cell.parent.insert(cell.parent.index(cell), raw(box))
        *_, last = doctree.findall(nodes.section)
        last += raw(_BOX.format("report", " open", "Your report"))
