"""A Sphinx extension that offers the handout's zip and wheel in the built site.

In a page, {handout}`some words` is a link to the zip. A notebook that is downloaded alone gets
the handout's install cell.
"""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxRole
from sphinx.util.osutil import relative_uri
from sphinx.util.typing import ExtensionMetadata

from extensions.handout.folder import (
    DOWNLOADS,
    ZIP,
    install_cell,
    site_address,
    write_handout,
    write_zip,
)

_ADDRESS = f"{DOWNLOADS}/{ZIP}"


def setup(app: Sphinx) -> ExtensionMetadata:
    site_address()  # so that a bad setting stops the build before it starts
    app.add_role("handout", _Link())
    app.connect("doctree-resolved", _point_links)
    app.connect("build-finished", _write_downloads, priority=400)  # before sources get their twins
    return {"parallel_read_safe": True, "parallel_write_safe": True}


class _Link(SphinxRole):
    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        return [nodes.reference(self.rawtext, self.text, refuri=_ADDRESS)], []


def _point_links(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    for link in [n for n in doctree.findall(nodes.reference) if n.get("refuri") == _ADDRESS]:
        if app.builder.name == "html":
            link["refuri"] = relative_uri(app.builder.get_target_uri(docname), _ADDRESS)
        elif site := site_address():  # the PDF has no folder of downloads beside it
            link["refuri"] = site + _ADDRESS
        else:
            link.replace_self(nodes.Text(link.astext()))


def _write_downloads(app: Sphinx, error: Exception | None) -> None:
    if error is None and app.builder.name == "html":
        downloads = Path(app.outdir, DOWNLOADS)
        downloads.mkdir(exist_ok=True)
        with TemporaryDirectory() as folder:
            files = write_handout(Path(app.srcdir, "chapters"), Path(folder))
            write_zip(files, downloads / ZIP)
            shutil.copy(files[0], downloads)
        for path in Path(app.outdir, "_sources").rglob("*.ipynb"):
            notebook = nbformat.read(path, as_version=4)
            notebook.cells.insert(0, install_cell(files[0]))
            nbformat.write(notebook, path)
