"""One page with the notice of everything that the site bundles, linked from every footer."""

import re
import tomllib
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from jinja2 import Template
from sphinx.application import Sphinx

from extensions.python_in_page import assets

_HERE = Path(__file__).parent
BUNDLED = tomllib.loads((_HERE / "bundled.toml").read_text(encoding="utf-8"))


def setup(app: Sphinx) -> None:
    app.connect("html-collect-pages", _collect_page)
    app.connect("html-page-context", _link_from_footer)


def _collect_page(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    parts = [part | {"name": name, "text": _notice(part)} for name, part in BUNDLED.items()]
    template = Template((_HERE / "page.html.jinja").read_text(encoding="utf-8"), autoescape=True)
    python = assets.licences() if Path(app.outdir, assets.FOLDER).exists() else {}
    body = template.render(parts=parts, python=python)
    yield "notices", {"title": "Notices", "body": body}, "page.html"


def _link_from_footer(app: Sphinx, page: str, _: str, context: Any, doctree: object) -> None:
    if app.builder.name == "html":
        link = f'<a href="{context["pathto"]("notices")}">Notices</a>'
        context["theme_extra_footer"] = f"<p>{link} of the work that this site carries</p>"


def _notice(part: dict[str, str]) -> str:
    if "text" in part:
        return (_HERE / "texts" / part["text"]).read_text(encoding="utf-8")
    files = distribution(part["package"]).files or []
    (licence,) = (file for file in files if re.search(r"\.dist-info/.*LICENSE", file.as_posix()))
    return licence.read_text(encoding="utf-8")
