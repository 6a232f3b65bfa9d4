"""Names each picture's file by its cell's `figure_name`, in place of a hash of its bytes."""

import re
import shutil
from collections import Counter
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

_logger = logging.getLogger(__name__)


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _rename, priority=400)  # before Sphinx collects the images
    app.connect("env-check-consistency", _check_names)


def _rename(app: Sphinx, doctree: nodes.document) -> None:
    for cell in doctree.findall(nodes.container):
        for image in cell.findall(nodes.image) if cell.get("nb_element") == "cell_code" else ():
            opening_words = re.findall(r"[a-z0-9]+", image.get("alt", "picture").lower())[:8]
            name = cell["cell_metadata"].get("figure_name", "-".join(opening_words))
            if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", name):
                _logger.warning(f"figure_name must be lower-case words and hyphens, not {name!r}.")
                continue
            # A folder for each picture keeps two of one name apart until they are reported.
            old = Path(app.env.relfn2path(image["uri"], app.env.docname)[1])
            (old.parent / old.stem).mkdir(exist_ok=True)
            shutil.copyfile(old, old.parent / old.stem / f"{name}{old.suffix}")
            image["uri"] = image["uri"].removesuffix(old.suffix) + f"/{name}{old.suffix}"


def _check_names(app: Sphinx, env: BuildEnvironment) -> None:
    for name, count in Counter(Path(path).name for path in env.images).items():
        if count > 1:
            _logger.warning(f"{count} pictures are named {name}. Give each its own figure_name.")
