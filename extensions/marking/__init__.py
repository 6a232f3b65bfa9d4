"""A Sphinx extension that writes marking.html, where a lecturer marks a class in the browser."""

import json
from pathlib import Path
from typing import Any

from jinja2 import Template

from extensions import contents
from extensions.python_in_page import assets, packs, runtime

_HERE = Path(__file__).parent
_IN_PAGE = sorted(_HERE.glob("[!_]*.py"))
_IN_PAGE += [_HERE.parent / "python_in_page" / name for name in ("judging.py", "statements.py")]


def setup(app: Any) -> dict[str, bool]:
    app.connect("build-finished", _add_to_site)
    return {"parallel_read_safe": True, "parallel_write_safe": True}


def exercises(chapters: Path = contents.CHAPTERS) -> list[contents.Exercise]:
    books = (json.loads(path.read_bytes()) for path in contents.notebooks(chapters))
    return [exercise for book in books for exercise in contents.exercises(book)]


def write_scripts(site: Path) -> None:
    """Raises `runtime.Unavailable`."""
    fetched, folder = runtime.fetch(), site / "_static" / "python"
    pack = packs.with_xorcore(fetched, _IN_PAGE, ["extensions.marking.desk"])
    assets.write_python(fetched, folder / "marker.js", pack)
    lazy = "runtime.js", "library.js", "marker.js"
    assets.write_script(fetched, _HERE / "js" / "page.mjs", folder / "marking.js", lazy)


def write_page(site: Path, chapters: Path = contents.CHAPTERS, can_mark: bool = True) -> Path:
    texts = {path.name: path.read_text(encoding="utf-8") for path in _HERE.glob("*.[cj]*")}
    template = Template(texts["page.html.jinja"], autoescape=True)
    page = template.render(exercises=exercises(chapters), texts=texts, can_mark=can_mark)
    (site / "marking.html").write_text(page, encoding="utf-8")
    return site / "marking.html"


def _add_to_site(app: Any, error: Exception | None) -> None:
    if not error and app.builder.name == "html":
        site = Path(app.outdir)
        if can_mark := (site / "_static" / "python" / "runtime.js").exists():
            write_scripts(site)
        write_page(site, Path(app.srcdir, "chapters"), can_mark)
