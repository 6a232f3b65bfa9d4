"""What a figure leaves in a notebook: a widget view, and a still for viewers with no kernel."""

import base64
from typing import Any

from IPython.display import display

from xorcore.plots._style import Still

METADATA_KEY = "xorcore"
NOTE_KEY = "xorcore_note"
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"

# A saved notebook keeps a widget's view but not its model, so with a new kernel JupyterLab has only
# an error to show. Then this note and a spare still replace it. Beside a working widget both hide.
_NOTE = """<style>
.jp-OutputArea-child:has(.jupyter-widgets > *, .xorcore-live) + :has(.xorcore-note) {
  &, & + :has(img[width="1"]) { display: none }
}
.jp-OutputArea-child:has(.jupyter-widgets):not(:has(.jupyter-widgets > *, .xorcore-live)) {
  &:has(+ * .xorcore-note) { display: none }
  & + :has(.xorcore-note) + * img[width="1"] { width: 640px }
}
</style><p class="xorcore-note"><em>If the figure is missing or does not respond, run the cells
above it, and then this one.</em></p>"""

Output = tuple[dict[str, Any], dict[str, Any]]


def output(model_id: str, text: str, still: Still, for_site: dict[str, str]) -> Output:
    """The data and metadata of a cell's output. `for_site` is read back when the site is built."""
    png, size = still[0]._repr_png_()  # type: ignore[attr-defined]
    view = {"version_major": 2, "version_minor": 0, "model_id": model_id}
    data = {WIDGET_VIEW: view, "image/png": base64.b64encode(png).decode(), "text/plain": text}
    return data, {"image/png": size | {"alt": still[1]}, METADATA_KEY: for_site}


def show(bundle: Output) -> None:
    """Display a figure's output, and after it what a reader sees whose kernel is new."""
    # Not inside the note, whose text nbval compares. One pixel wide, unless the note enlarges it.
    speck = {NOTE_KEY: True, "image/png": bundle[1]["image/png"] | {"width": 1}}
    spare = {"image/png": bundle[0]["image/png"]}, speck
    for data, metadata in (bundle, ({"text/html": _NOTE}, {NOTE_KEY: True}), spare):
        display(data, metadata=metadata, raw=True)  # type: ignore[no-untyped-call]
