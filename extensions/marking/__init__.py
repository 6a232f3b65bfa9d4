"""A Sphinx extension that writes marking.html, where a lecturer marks a class in the browser."""

from pathlib import Path
from typing import Any

from jinja2 import Template

from extensions import contents, hooks
from extensions.python_in_page import assets

_HERE = Path(__file__).parent


def setup(app: Any) -> None:
    hooks.on_site_built(app, lambda site: write_page(site, Path(app.srcdir, "chapters")))


def write_page(site: Path, chapters: Path = contents.CHAPTERS) -> Path:
    """The page can mark if `assets.write` has given `site` its Python."""
    if can_mark := (site / assets.FOLDER).exists():
        assets.write_script(site, _HERE / "js" / "page.ts", "marking.js")
    texts = {path.name: path.read_text(encoding="utf-8") for path in _HERE.glob("*.[cj]*")}
    given = {"exercises": contents.all_exercises(chapters), "texts": texts, "can_mark": can_mark}
    page = Template(texts["page.html.jinja"], autoescape=True).render(given)
    (site / "marking.html").write_text(page, encoding="utf-8")
    return site / "marking.html"
