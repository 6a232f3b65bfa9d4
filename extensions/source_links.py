"""Mend the links from a page of source back to the API page.

Sphinx's viewcode assumes that all the names of a file are documented under one module.
"""

import re
from typing import Any

from sphinx.application import Sphinx

_LINK_BACK = re.compile(r'(id="([\w.]+)">\s*<a class="viewcode-back" href="[^"#]*#)[\w.]+')


def setup(app: Sphinx) -> None:
    def mend(link: re.Match[str]) -> str:
        objects = app.env.domaindata["py"]["objects"]
        anchors = (entry.node_id for name, entry in objects.items() if name.endswith(f".{link[2]}"))
        return str(link[1] + min(anchors, key=lambda anchor: anchor.count(".")))

    def mend_page(app: Sphinx, page: str, template: str, context: Any, doctree: object) -> None:
        if page.startswith("_modules/"):
            context["body"] = _LINK_BACK.sub(mend, context["body"])

    app.connect("html-page-context", mend_page)
