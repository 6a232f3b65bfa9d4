"""Builds a lecturer's own edition: fewer sections, or no solutions and no teaching guide."""

import json
import os
import shutil
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util import logging

from extensions import contents, hooks


def setup(app: Sphinx) -> None:
    app.connect("config-inited", _choose_pages, priority=950)  # once the contents have been read
    app.connect("builder-inited", _empty_site, priority=0)  # before anything is written
    # Sphinx cannot tell that a page depends on the edition, the builder, a figure or the runtime.
    app.connect("env-get-outdated", lambda app, env, *_: sorted(env.found_docs))
    if not contents.with_solutions():
        hooks.on_notebook(app, _without_solutions)
        app.connect("build-finished", _strip_sources, priority=0)  # even if the build has failed


def _choose_pages(app: Sphinx, config: Config) -> None:
    absent = contents.left_out(Path(app.srcdir, "chapters"))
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
    for path in Path(app.outdir).glob("[!.]*") if app.builder.format == "html" else ():
        remove = shutil.rmtree if path.is_dir() else os.remove
        remove(path)


def _strip_sources(app: Sphinx, error: Exception | None) -> None:
    for path in Path(app.outdir, "_sources").rglob("*.ipynb"):
        notebook = json.loads(path.read_bytes())
        path.write_text(json.dumps(notebook | {"cells": _without_solutions(notebook["cells"])}))


def _without_solutions(cells: list[Any]) -> list[Any]:
    return [cell for cell in cells if "solution" not in contents.tags(cell)]
