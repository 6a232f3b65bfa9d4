"""Builds a lecturer's own edition: fewer sections, or no solutions and no teaching guide."""

import json
import shutil
from pathlib import Path
from typing import Any

from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util import logging
from sphinx.util.typing import ExtensionMetadata

from extensions.contents import left_out, with_solutions


def setup(app: Sphinx) -> ExtensionMetadata:
    # Settings, so that Sphinx reads every page again when the edition changes.
    app.add_config_value("edition_solutions", True, "env")
    app.add_config_value("edition_left_out", [], "env")
    app.connect("config-inited", _choose_pages, priority=950)  # once the contents have been read
    app.connect("builder-inited", _empty_site, priority=0)  # before anything is written
    app.add_post_transform(_PlainLinks)
    if not with_solutions():
        app.connect("source-read", _strip_page)
        app.connect("build-finished", _strip_sources, priority=0)  # before they get their twins
    return {"parallel_read_safe": True, "parallel_write_safe": True}


def _choose_pages(app: Sphinx, config: Config) -> None:
    absent = left_out(Path(app.srcdir, "chapters"))
    config.edition_solutions = with_solutions()
    config.edition_left_out = [f"chapters/{path.stem}" for path in absent]
    config.exclude_patterns = [*config.exclude_patterns, *(f"chapters/{p.name}" for p in absent)]
    names = {f"chapters/{name}" for path in absent for name in (path.stem, path.name)}
    for page in config.external_site_map.values():
        for part in page.subtrees:
            part.items = [item for item in part.items if str(item) not in names]
        page.subtrees = [part for part in page.subtrees if part.items]
    if absent:
        logging.getLogger(__name__).info(f"Left out: {', '.join(path.name for path in absent)}")


def _empty_site(app: Sphinx) -> None:
    """Sphinx never removes a page. Hidden files, such as a checkout's .git, are not its own."""
    if app.builder.format == "html":
        for path in Path(app.outdir).glob("[!.]*"):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()


class _PlainLinks(SphinxPostTransform):
    """A link to a page that was left out keeps its words. Any other broken link still warns."""

    default_priority = 4  # before the links to figures are resolved

    def run(self, **kwargs: Any) -> None:
        for link in list(self.document.findall(pending_xref)):
            if link["reftarget"] in self.config.edition_left_out:
                link.replace_self(link[0].children)


def _strip_page(app: Sphinx, docname: str, source: list[str]) -> None:
    if Path(app.env.doc2path(docname)).suffix == ".ipynb":
        source[0] = _without_solutions(source[0])


def _strip_sources(app: Sphinx, error: Exception | None) -> None:
    for path in Path(app.outdir, "_sources").rglob("*.ipynb"):
        path.write_text(_without_solutions(path.read_text(encoding="utf-8")), encoding="utf-8")


def _without_solutions(source: str) -> str:
    notebook = json.loads(source)
    cells = [c for c in notebook["cells"] if "solution" not in c["metadata"].get("tags", [])]
    return json.dumps(notebook | {"cells": cells}, indent=1, ensure_ascii=False)
