"""A page for each live figure, with no book around it: for a projector, or a frame in a course."""

from pathlib import Path

from jinja2 import Template
from sphinx.application import Sphinx

from extensions.live_figures.figure import HERE, figures_in
from xorcore.widgets.bundle import link


def write_pages(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.name != "html":
        return
    in_order = app.env.collect_relations()
    figures = [figure for docname in in_order for figure in figures_in(app.env, docname)]
    template = Template((HERE / "page.html.jinja").read_text(encoding="utf-8"), autoescape=True)
    shared = {
        "style": (HERE / "page.css").read_text(encoding="utf-8"),
        "script": link(page=HERE / "page.mjs"),
        "switch": (HERE.parent / "hidden_answers/switch.mjs").read_text(encoding="utf-8"),
        "book": app.config.html_title,
    }
    for place, figure in enumerate(figures):
        page = template.render(
            **shared,
            figure=figure,
            section=app.env.titles[figure.docname].astext(),
            previous=figures[place - 1],
            following=figures[(place + 1) % len(figures)],
        )
        path = Path(app.outdir, f"{figure.page}.html")
        path.parent.mkdir(exist_ok=True)
        path.write_text(page, encoding="utf-8")
