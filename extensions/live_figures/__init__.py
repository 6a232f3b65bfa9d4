"""Brings the stored figures to life in the built site, and gives each a page of its own."""

from sphinx.application import Sphinx

from extensions import hooks
from extensions.live_figures.embedding import with_live_figures
from extensions.live_figures.pages import write_pages

# Readers copied links from a playground in this section. They name every setting, so any will do.
_FORMER_HOME = "chapters/07-train-validate-test"
_FORWARD = """if (/[?&]experiment(=|%3D)/i.test(location.search))
  location.replace(`../figures/playground.html${location.search}`);"""


def setup(app: Sphinx) -> None:
    def forward_links(app: Sphinx, page: str, *_: object) -> None:
        if page == _FORMER_HOME:
            app.add_js_file(None, body=_FORWARD)

    hooks.on_notebook(app, lambda cells: with_live_figures(cells, app.env.docname))
    hooks.on_site_built(app, lambda site: write_pages(app, site))
    app.connect("html-page-context", forward_links)
