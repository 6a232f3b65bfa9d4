"""Putting each live figure in its section, before the still that stands in for it."""

from typing import Any

from sphinx.util.osutil import relative_uri

from extensions.live_figures.figure import HERE, LiveFigure, alt_text
from xorcore.widgets.stored import METADATA_KEY, NOTE_KEY, WIDGET_VIEW


def with_live_figures(cells: list[Any], docname: str) -> list[Any]:
    for cell in (cell for cell in cells if "outputs" in cell):
        cell["outputs"] = [new for old in cell["outputs"] for new in for_site(old, cell, docname)]
    return cells


def for_site(output: dict[str, Any], cell: dict[str, Any], docname: str) -> list[dict[str, Any]]:
    """What replaces one output: for a figure, itself if it needs no kernel, and then its still."""
    metadata = output.get("metadata", {})
    if METADATA_KEY not in metadata:
        return [] if NOTE_KEY in metadata else [output]
    del output["data"][WIDGET_VIEW]
    image_options = cell["metadata"].setdefault("mystnb", {}).setdefault("image", {})
    image_options["alt"] = alt_text(output, cell)
    if not (figure := LiveFigure.of(output, cell, docname)):
        return [output]
    style = (HERE / "site.css").read_text(encoding="utf-8")
    html = f"{figure.html(relative_uri(docname, f'{figure.page}.html'))}<style>{style}</style>"
    return [{"output_type": "display_data", "data": {"text/html": html}, "metadata": {}}, output]
