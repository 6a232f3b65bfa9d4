"""The book's exercises as lists: the front page's progress, and the guide's form to set a lab."""

import json
from html import escape
from pathlib import Path
from typing import NamedTuple

from docutils import nodes
from sphinx.application import Sphinx

from extensions import contents
from extensions.python_in_page import cells

_TOOLBAR = """<div class="python-answers" hidden>
<div class="python-buttons">
<button type="button" data-action="save">Save answers</button>
<button type="button" data-action="load">Load answers</button>
<button type="button" data-action="undo" hidden>Undo</button>
<button type="button" data-action="clear">Clear everything</button>
<input type="file" accept=".json,application/json" aria-label="A file of answers" hidden>
</div>
<div class="python-question" role="group" aria-labelledby="python-question" hidden>
<p id="python-question">This erases all the answers, outputs and earlier versions that this browser
holds for the book<span>, and for any older edition on the same host</span>. It cannot be
undone.</p>
<div class="python-buttons">
<button type="button" data-action="save-first">Save first</button>
<button type="button" data-action="erase">Erase</button>
<button type="button" data-action="cancel">Cancel</button>
</div>
</div>
<p class="python-status" role="status"></p>
<textarea class="python-copy" aria-label="The text of your answers file"
 readonly hidden></textarea>
<p class="python-apart" hidden>Firefox keeps the answers of each page apart when the book is opened
from disk. Save on each page where you worked; for one file, load them all on the front page and
save there.</p>
<p class="python-note">The saved file is the safe copy of your answers, and the one to hand in: a
browser may forget them, as a private window does, or Safari after a week away. On a shared
computer, clear everything and delete the downloaded file before you leave. Python runs here thanks
to Pyodide, NumPy and CodeMirror (<a href="{licences}">licences</a>).</p>
</div>"""
_FORM = """<div class="python-set"><ul>{}</ul>
<p>For students: <a data-page="{}"></a> <button type="button">Copy link for students</button></p>
<p>For marking: <a data-page="{}"></a> <button type="button">Copy link for marking</button></p>
<p class="python-status" role="status"></p></div>"""


class Task(NamedTuple):
    number: str  # as a link's ?set= names it
    title: str
    key: str  # of its answer
    docname: str
    exercise: contents.Exercise | None = None


def tasks(app: Sphinx) -> list[Task]:
    found = []
    for docname in app.env.collect_relations():  # in the order of the contents
        path = Path(app.env.doc2path(docname))
        if path.stem == cells.INVESTIGATION:
            found.append(Task(path.stem, "The investigation", f"scratch/{path.stem}", docname))
        elif path.suffix == ".ipynb":
            for each in contents.exercises(json.loads(path.read_bytes())):
                key = f"answers/{each.name}" if each.name else f"written/{each.number}"
                found.append(Task(each.number, f"{each.number}: {each.title}", key, docname, each))
    return found


def add_checklist(app: Sphinx, doctree: nodes.document, docname: str, tasks: list[Task]) -> None:
    pages = {name: app.env.get_doctree(name) for name in {task.docname for task in tasks}}
    items = ""
    for task in tasks:
        link = app.builder.get_relative_uri(docname, task.docname)
        if task.exercise:
            link += f"#{cells.section_of(pages[task.docname], task.exercise)['ids'][0]}"
        items += f'<li data-progress="{task.key.split("/")[1]}" data-number="{task.number}">'
        items += f'<a href="{escape(link)}">{escape(task.title)}</a> <span></span></li>'
    forget = '<button type="button" hidden>Forget what was set</button>'
    html = f'<div class="python-progress"><p></p><ul>{items}</ul>{forget}</div>'
    _section(doctree, "Your progress").extend([cells.raw(html), toolbar(app, docname)])


def add_form(app: Sphinx, doctree: nodes.document, docname: str, tasks: list[Task]) -> None:
    items = "".join(
        f'<li><label><input type="checkbox" value="{task.number}"> {escape(task.title)}'
        f"{' <span>written</span>' if task.key.startswith('written/') else ''}</label></li>"
        for task in tasks
    )
    pages = (app.builder.get_relative_uri(docname, to) for to in (app.config.root_doc, "marking"))
    _section(doctree, "Set a lab").append(cells.raw(_FORM.format(items, *pages)))


def toolbar(app: Sphinx, docname: str) -> nodes.raw:
    licences = escape(app.builder.get_relative_uri(docname, "notices"))
    return cells.raw(_TOOLBAR.format(licences=licences))


def _section(page: nodes.document, heading: str) -> nodes.section:
    """A page that has no section with this heading gets one before its last."""
    sections = list(page.findall(nodes.section))
    for found in sections:
        if found[0].astext() == heading:
            return found
    new = nodes.section("", nodes.title(text=heading), ids=[nodes.make_id(heading)])
    last = sections[-1]
    last.parent.insert(last.parent.index(last), new)
    return new
