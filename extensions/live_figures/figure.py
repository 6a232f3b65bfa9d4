"""A live figure as a notebook stores it, and the HTML that runs it without a kernel."""

import json
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

from sphinx.application import Sphinx

from extensions import contents
from xorcore.widgets.bundle import figure_source, link
from xorcore.widgets.stored import METADATA_KEY

HERE = Path(__file__).parent


class LiveFigure(NamedTuple):
    name: str
    docname: str
    module: str
    model: str
    png: str
    alt: str

    @classmethod
    def of(cls, output: dict[str, Any], cell: dict[str, Any], docname: str) -> "LiveFigure | None":
        """None unless `output` is a figure that needs no kernel."""
        if not (stored := output.get("metadata", {}).get(METADATA_KEY)):
            return None
        unnamed = f"{Path(docname).name}-{Path(stored['module']).stem}"
        name = cell["metadata"].get("figure_name", unnamed)
        png, alt = "".join(output["data"]["image/png"]), alt_text(output, cell)
        return cls(name, docname, stored["module"], stored["model"], png, alt)

    @property
    def page(self) -> str:
        """The name that Sphinx would give the figure's own page."""
        return f"figures/{self.name}"

    def html(self, own_page: str | None) -> str:
        """`own_page` is the address of that page, or None on the page itself."""
        # Inline, because a page opened from a file may not load a module.
        script = link(figure=figure_source(self.module), site=HERE / "site.mjs")
        arguments = f"{self.model}, {json.dumps(own_page)}".replace("<", "\\u003c")
        names = f'id="figure-{escape(self.name)}" data-module="{self.module}"'
        script += f'site.mount("{self.module}", figure.render, {arguments});'
        return f'<div class="xorcore-figure" {names}></div><script type="module">{script}</script>'


def alt_text(output: dict[str, Any], cell: dict[str, Any]) -> str:
    """The author's, or else the figure's own."""
    image_options = cell["metadata"].get("mystnb", {}).get("image", {})
    return str(image_options.get("alt", output["metadata"]["image/png"]["alt"]))


def figures_in(app: Sphinx, docname: str) -> list[LiveFigure]:
    cells = contents.cells(app.env.doc2path(docname))
    found = (LiveFigure.of(out, cell, docname) for cell in cells for out in cell.get("outputs", []))
    return [figure for figure in found if figure]
