"""Makes the site follow links that are written for JupyterLab.

There a heading keeps its capitals, and `playground.ipynb#<experiment>`,
`playground.ipynb#figure-<experiment>` and `<notebook>.ipynb#figure-<name>` only open the notebook.
A link to a page that the edition leaves out keeps its words. Any other broken link still warns.
"""

from pathlib import Path

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx
from sphinx.util.osutil import relative_uri

from extensions import contents
from extensions.live_figures.figure import figures_in
from xorcore.widgets.experiments import EXPERIMENTS

_PLAYGROUND = "chapters/playground"


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _resolve)


def _resolve(app: Sphinx, doctree: nodes.document) -> None:
    absent = [f"chapters/{path.stem}" for path in contents.left_out(Path(app.srcdir, "chapters"))]
    for link in list(doctree.findall(pending_xref)):
        docname, anchor = link["reftarget"], (link.get("reftargetid") or "").lower()
        if docname in absent:
            link.replace_self(link[0].children)
        elif not (address := _address(app, docname, anchor)):
            link["reftargetid"] = anchor
        elif app.builder.name == "html":
            uri = relative_uri(link["refdoc"], address)
            link.replace_self(nodes.reference("", "", *link.children, refuri=uri, internal=True))
        elif not address.startswith(_PLAYGROUND):
            link["reftargetid"] = None  # on paper, the figure's section must do


def _address(app: Sphinx, docname: str, anchor: str) -> str | None:
    if docname == _PLAYGROUND and anchor in EXPERIMENTS:
        return f"{docname}.html?experiment={anchor}"
    name = anchor.removeprefix("figure-")
    for figure in figures_in(app, docname) if name != anchor else []:
        if name == figure.name:
            return f"{figure.page}.html"
        if docname == _PLAYGROUND and name in EXPERIMENTS:
            return f"{figure.page}.html?experiment={name}"
    return None
