"""A page for each live figure, with no book around it: for a projector, or a frame in a course."""

from pathlib import Path

from jinja2 import Template
from sphinx.application import Sphinx

from extensions.live_figures.figure import HERE, figures_in
from xorcore.widgets.bundle import link

_SWITCH = HERE.parent / "hidden_answers" / "switch.mjs"


def write_pages(app: Sphinx, site: Path) -> None:
    figures = [each for docname in app.env.collect_relations() for each in figures_in(app, docname)]
    template = Template((HERE / "page.html.jinja").read_text(encoding="utf-8"), autoescape=True)
    style, switch = (path.read_text("utf-8") for path in (HERE / "page.css", _SWITCH))
    shared = dict(app=app, style=style, switch=switch, script=link(page=HERE / "page.mjs"))
    (site / "figures").mkdir(exist_ok=True)
    for place, figure in enumerate(figures):
        previous, following = figures[place - 1], figures[(place + 1) % len(figures)]
        page = template.render(shared, figure=figure, previous=previous, following=following)
        (site / f"{figure.page}.html").write_text(page, encoding="utf-8")
