"""A Sphinx extension for what the site offers to download: the handout, and each page's source.

In a page, {handout}`some words` is a link to the zip.
"""

import json
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.osutil import relative_uri

from extensions import hooks
from extensions.handout import folder

_ADDRESS = f"{folder.DOWNLOADS}/{folder.ZIP}"


def setup(app: Sphinx) -> None:
    online = folder.site_address() and folder.site_address() + _ADDRESS  # for the PDF

    def link(role: str, source: str, text: str, *_: object) -> Any:
        uri = relative_uri(app.env.docname, _ADDRESS) if app.builder.name == "html" else online
        return [nodes.reference(source, text, refuri=uri) if uri else nodes.Text(text)], []

    app.add_role("handout", link)
    script = Path(__file__).with_name("button.mjs").read_text(encoding="utf-8")
    app.add_js_file(None, body=script, type="module")
    hooks.on_site_built(app, lambda site: _write_downloads(site, Path(app.srcdir, "chapters")))


def _write_downloads(site: Path, chapters: Path) -> None:
    (site / folder.DOWNLOADS).mkdir(exist_ok=True)
    with TemporaryDirectory() as temporary:
        files = folder.write_handout(chapters, Path(temporary))
        folder.write_zip(files, site / _ADDRESS)
        shutil.copy(files[0], site / folder.DOWNLOADS)
    for path in [*site.glob("_sources/**/*.ipynb"), *site.glob("_sources/**/*.md")]:
        if path.suffix == ".ipynb":
            notebook = nbformat.read(path, as_version=4)
            notebook.cells.insert(0, folder.install_cell(files[0]))
            nbformat.write(notebook, path)
        twin = f"document.currentScript.text = {json.dumps(path.read_bytes().decode())};"
        Path(f"{path}.js").write_text(twin, encoding="ascii")  # for button.mjs
