"""A switch that stops the page after each cell that says "Predict", until the reader goes on.

A live figure that comes next is for trying the question, so the stop comes after it.
Where cells tagged `answer` follow instead, each run of them folds in place.
"""

import re
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any
from uuid import uuid4

from sphinx.application import Sphinx
from sphinx.util import logging

from extensions import hooks
from extensions.contents import tags
from xorcore.widgets.stored import METADATA_KEY

_HERE = Path(__file__).parent
_HEADING = re.compile(r"^#{1,6} ", re.MULTILINE)
_PREDICT = re.compile(r"^> \*\*Predict\b", re.MULTILINE)
_CODE_BLOCK = re.compile(r"```.*?```", re.DOTALL)


def setup(app: Sphinx) -> None:
    hooks.on_notebook(app, _with_gates)
    # In the head, so that a hidden answer is never painted first.
    app.add_js_file(None, body=(_HERE / "switch.mjs").read_text(encoding="utf-8"))
    app.connect("builder-inited", lambda _: app.config.html_static_path.append(f"{_HERE}/static"))
    app.add_css_file("hidden-answers.css")


def _with_gates(notebook: list[Any]) -> list[Any]:
    cells: list[Any] = []
    for is_answer, group in groupby(_with_stops(notebook), lambda cell: "answer" in tags(cell)):
        run = list(group)
        if is_answer and any(_says(_HEADING, cell) for cell in run):
            message = "A cell tagged 'answer' holds a heading, which cannot be hidden. Split it:"
            logging.getLogger(__name__).warning(f"{message} {''.join(run[0]['source']):.60}")
        elif is_answer:
            run = [_markup('<div class="answer">'), *run, _markup("</div>")]
        cells += run
    return cells


def _with_stops(cells: list[dict[str, Any]]) -> list[dict[str, Any]]:
    result, is_due = cells[:1], False
    for cell, following in pairwise(cells):
        asks = _says(_PREDICT, cell) and "answer" not in tags(following)
        if is_due or (asks and not _is_live_figure(following)):
            result.append(_markup('<div class="stop"></div>'))
        is_due = asks and _is_live_figure(following)
        result.append(following)
    return result


def _is_live_figure(cell: dict[str, Any]) -> bool:
    return any(METADATA_KEY in output.get("metadata", {}) for output in cell.get("outputs", []))


def _says(pattern: re.Pattern[str], cell: dict[str, Any]) -> bool:
    prose = _CODE_BLOCK.sub("", "".join(cell["source"]))
    return cell["cell_type"] == "markdown" and bool(pattern.search(prose))


def _markup(html: str) -> dict[str, Any]:
    return {"cell_type": "markdown", "id": uuid4().hex, "metadata": {}, "source": html}
