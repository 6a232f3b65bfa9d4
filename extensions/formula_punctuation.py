"""Keep the comma or full stop after an inline formula on the formula's line."""

import re

from docutils import nodes
from sphinx.application import Sphinx


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", _tie_to_formulas)


def _tie_to_formulas(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    for formula in list(doctree.findall(nodes.math)):
        parent, text = formula.parent, formula.next_node(descend=False, siblings=True)
        if isinstance(text, nodes.Text) and (tail := re.match(r"\S+", text.astext())):
            place = parent.index(formula)
            tied = nodes.inline("", "", formula, nodes.Text(tail[0]), classes=["unbroken"])
            parent[place : place + 2] = [tied, nodes.Text(text.astext()[tail.end() :])]
