"""The book's exercises as lists: the front page's progress, and the guide's form to set a lab."""

import functools
from html import escape
from pathlib import Path
from typing import NamedTuple

from docutils import nodes
from sphinx.application import Sphinx

from extensions import contents
from extensions.python_in_page import cells

_TOOLBAR = """<div class="python-answers" hidden>
<div class="python-buttons">
<button data-action="save">Save answers</button>
<button data-action="load">Load answers</button>
<button data-action="undo" hidden>Undo</button>
<button data-action="clear">Clear everything</button>
<input type="file" accept=".json,application/json" aria-label="A file of answers" hidden>
</div>
<div class="python-question python-warning" role="group" aria-labelledby="python-question" hidden>
<p id="python-question">This erases all the answers, outputs and earlier versions that this browser
holds for the book<span>, and for any older edition on the same host</span>. It cannot be
undone.</p>
<div class="python-buttons">
<button data-action="save-first">Save first</button>
<button data-action="erase">Erase</button>
<button data-action="cancel">Cancel</button>
</div>
</div>
<p class="python-status" role="status"></p>
<textarea class="python-copy" aria-label="Your answers file, as text" readonly hidden></textarea>
<p class="python-apart python-warning" hidden>Firefox keeps the answers of each page apart when the
book is opened from disk. Save on each page where you worked; for one file, load them all on the
front page and save there.</p>
<p class="python-note">The saved file is the safe copy of your answers, and the one to hand in: a
browser may forget them, as a private window does, or Safari after a week away. On a shared
computer, clear everything and delete the downloaded file before you leave. Python runs here thanks
to Pyodide, NumPy and CodeMirror (<a href="{licences}">licences</a>).</p>
</div>"""
_FORM = """<div class="python-set"><ul class="list-unstyled">{}</ul>
<p>For students: <a data-page="{}"></a> <button>Copy link for students</button></p>
<p>For marking: <a data-page="{}"></a> <button>Copy link for marking</button></p>
<p class="python-status" role="status"></p></div>"""


class Task(NamedTuple):
    number: str  # as a link's ?set= names it
    title: str
    key: str  # of its answer
    docname: str


@functools.cache
def tasks(app: Sphinx) -> list[Task]:
    found = []
    for docname in app.env.collect_relations():  # in the order of the contents
        path = Path(app.env.doc2path(docname))
        if path.stem == cells.INVESTIGATION:
            found.append(Task(path.stem, "The investigation", f"scratch/{path.stem}", docname))
        for each in contents.exercises(contents.cells(path)):
            key = f"answers/{each.name}" if each.name else f"written/{each.number}"
            found.append(Task(each.number, f"{each.number}: {each.title}", key, docname))
    return found


def add_checklist(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    page, items = functools.cache(app.env.get_doctree), ""
    for task in tasks(app):
        link = app.builder.get_relative_uri(docname, task.docname)
        link += f"#{cells.section_of(page(task.docname), f'Exercise {task.number}:')['ids'][0]}"
        items += f'<li data-progress="{task.key.split("/")[1]}" data-number="{task.number}">'
        items += f'<a href="{escape(link)}">{escape(task.title)}</a> <small></small></li>'
    forget = "<button hidden>Forget what was set</button>"
    html = cells.raw(f'<div class="python-progress"><p></p><ul>{items}</ul>{forget}</div>')
    parts = nodes.title(text="Your progress"), html, toolbar(app, docname)
    *_, last = doctree.findall(nodes.section)
    last.parent.insert(last.parent.index(last), nodes.section("", *parts, ids=["your-progress"]))


def add_form(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    items = "".join(
        f'<li><label><input type="checkbox" value="{task.number}"> {escape(task.title)}'
        f"{' <small>written</small>' if task.key.startswith('written/') else ''}</label></li>"
        for task in tasks(app)
    )
    pages = (app.builder.get_relative_uri(docname, to) for to in (app.config.root_doc, "marking"))
    cells.section_of(doctree, "Set a lab").append(cells.raw(_FORM.format(items, *pages)))


def toolbar(app: Sphinx, docname: str) -> nodes.raw:
    licences = escape(app.builder.get_relative_uri(docname, "notices"))
    return cells.raw(_TOOLBAR.format(licences=licences))
