"""Lets the site's search find decimals such as 0.693, and lead from a symptom to its heading.

The symptoms of a section of Troubleshooting are its heading and whatever its text puts in quotes.
"""

import json
import re
from html import escape
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.search.en import SearchEnglish

_TROUBLESHOOTING = "chapters/troubleshooting"
_QUOTED = re.compile("“([^”]+)”")


class _EnglishWithDecimals(SearchEnglish):
    # The index and the query must be cut into words alike. People type both "won't" and "wont".
    js_splitter_code = r"""var splitQuery = (query) =>
        query.replace(/['’](?=t\b)/g, "").match(/\d+\.\d+|[\p{L}\p{N}_]+/gu) ?? [];"""

    def split(self, input: str) -> list[str]:
        return re.findall(r"\d+\.\d+|\w+", re.sub(r"['’](?=t\b)", "", input))


def setup(app: Sphinx) -> None:
    app.add_search_language(_EnglishWithDecimals)
    app.connect("html-page-context", _lead_to_headings)


def _lead_to_headings(app: Sphinx, pagename: str, *_: object) -> None:
    if pagename != "search" or _TROUBLESHOOTING not in app.env.found_docs:
        return
    _whole, *sections = app.env.get_doctree(_TROUBLESHOOTING).findall(nodes.section)
    data = json.dumps({"page": _TROUBLESHOOTING, "sections": [*map(_describe, sections)]})
    script = Path(__file__).with_name("headings.mjs").read_text(encoding="utf-8")
    data = data.replace("<", r"\u003c")  # which could end the script
    app.add_js_file(None, body=f"var xorcoreSymptoms = {data};\n{script}")


def _describe(section: nodes.section) -> dict[str, object]:
    title = section[0].astext()
    prose = " ".join(paragraph.astext() for paragraph in section.findall(nodes.paragraph))
    words = {"symptoms": [title, *_QUOTED.findall(prose)], "text": section.astext()}
    return {"title": escape(title), "anchor": section["ids"][0], **words}
