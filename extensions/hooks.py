"""The two moments of a Sphinx build at which most extensions act."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any


def on_notebook(app: Any, change: Callable[[list[Any]], list[Any]], priority: int = 500) -> None:
    """As each notebook is read, put `change(cells)` in the place of its cells."""

    def read(app: Any, docname: str, source: list[str]) -> None:
        if Path(app.env.doc2path(docname)).suffix == ".ipynb":
            notebook = json.loads(source[0])
            source[0] = json.dumps(notebook | {"cells": change(notebook["cells"])})

    app.connect("source-read", read, priority)


def on_site_built(app: Any, finish: Callable[[Path], object]) -> None:
    """Call `finish` with the site's folder. A failed build, or the one for the PDF, has no site."""

    def finished(app: Any, error: Exception | None) -> None:
        if not error and app.builder.name == "html":
            finish(Path(app.outdir))

    app.connect("build-finished", finished)
