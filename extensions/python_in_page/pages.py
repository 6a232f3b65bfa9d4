"""A Sphinx extension: give the pages their editors and scripts, or say that they have none."""

import atexit
import json
import os
import re
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError

from extensions import contents, hooks
from extensions.python_in_page import assets, cells, progress, runtime
from xorcore.exercises import check

_PROMISE = re.compile(r"<!--editors-->(.*?)<!--/editors-->", re.DOTALL)
_NO_EDITORS = "This copy of the site has no editors, and keeps no answers."


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", _prepare)
    hooks.on_notebook(app, _number_cells, priority=100)


def _prepare(app: Sphinx) -> None:
    promise = r"\1"
    if app.builder.name == "html":
        try:
            assets.write(Path(app.outdir))
        except runtime.Unavailable as reason:
            message = f"The exercises will not run in the page, because {reason}."
            if os.environ.get("CI"):
                raise ExtensionError(message) from None
            atexit.register(print, message)  # after Jupyter Book's own last words
            app.connect("doctree-resolved", _explain_static)
            promise = ""
        else:
            app.connect("doctree-resolved", _add_editors)
            app.connect("html-page-context", _link_assets)

    def rewrite(app: Sphinx, docname: str, source: list[str]) -> None:
        source[0] = _PROMISE.sub(promise, source[0])

    app.connect("source-read", rewrite)


def _number_cells(notebook: list[Any]) -> list[Any]:
    """Number the cells, which other extensions will move, and refuse an exercise with no check."""
    for number, _, name in (each for each in contents.exercises(notebook) if each.name):
        try:
            check(name, lambda *arguments: None)
        except ValueError as error:
            raise ExtensionError(f"Exercise {number} has no check: {error}") from None
    for place, cell in enumerate(notebook):
        cell["metadata"]["place"] = place
        if "exercise" in contents.tags(cell):
            cell["outputs"] = []  # the verdict on a blank
    return notebook


def _explain_static(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    for cell in cells.with_class(doctree, "tag_exercise", "tag_scratch"):
        cell += nodes.paragraph(text=f"{_NO_EDITORS} Run this in Jupyter.")
    if docname == app.config.root_doc or Path(docname).name == contents.GUIDE:
        notice = nodes.paragraph(text=f"{_NO_EDITORS} Do the exercises in Jupyter.")
        next(doctree.findall(nodes.section)).insert(1, nodes.note("", notice))


def _add_editors(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    path, program = Path(app.env.doc2path(docname)), {}
    if notebook := contents.cells(path):
        program = cells.program(notebook, path.stem)
        cells.add_boxes(doctree, notebook, path.stem)
        cells.make_editable(doctree, program)
        *_, last = doctree.findall(nodes.section)
        last += progress.toolbar(app, docname)
    elif docname == app.config.root_doc:
        progress.add_checklist(app, doctree, docname)
    elif path.stem == contents.GUIDE:
        progress.add_form(app, doctree, docname)
    else:
        return
    doctree["python_in_page"] = {  # for js/book.ts
        "cells": [{"key": cell.key, "code": cell.code} for cell in program.values()],
        "tasks": {task.number: task.key for task in progress.tasks(app)},
    }


def _link_assets(app: Sphinx, page: str, template: str, context: object, doctree: Any) -> None:
    if doctree and doctree.get("python_in_page"):
        facts = json.dumps(doctree["python_in_page"]).replace("<", r"\u003c")
        app.add_js_file(None, body=facts, type="application/json", id="python-book")
        app.add_css_file("python/page.css")
        app.add_js_file("python/page.js", loading_method="defer")
