"""Turn the notebook cells tagged `exercise` and `scratch` into the markup of an editor."""

from contextlib import suppress
from html import escape
from pathlib import PurePosixPath
from symtable import symtable

from docutils import nodes
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from extensions.contents import split_check

# The <pre> shows the code, under a see-through <textarea>, until the real editor is wanted.
_EDITOR = """<div class="python-cell" data-{kind}="{name}" data-defined="{defined}">
<div class="python-code highlight">
<pre aria-hidden="true"><code>{highlighted}</code></pre>
<textarea aria-label="{label}" aria-describedby="keys-{name}" readonly spellcheck="false"
 autocapitalize="off" autocomplete="off" autocorrect="off">{code}</textarea>
</div>
<div class="python-buttons" hidden>
<button type="button" data-action="run">{verb}</button>
<button type="button" data-action="stop" aria-disabled="true">Stop</button>
<button type="button" data-action="reset">Start over</button>
<button type="button" data-action="undo" hidden>Undo</button>
<span class="python-keys" id="keys-{name}">Shift+Enter runs. Tab indents; Esc then Tab
leaves.</span>
</div>
<p class="python-status" role="status"></p>
<p class="python-unsaved" aria-live="polite"></p>
<pre class="python-output" tabindex="0">{output}</pre>
<div class="python-files"></div>
<details class="python-earlier" hidden><summary>Earlier versions</summary><ol></ol></details>
</div>"""


def tagged(doctree: nodes.document, tag: str) -> list[nodes.container]:
    return _with_class(doctree, f"tag_{tag}")


def drop_output(cell: nodes.container) -> None:
    for output in _with_class(cell, "cell_output"):
        output.parent.remove(output)


def split_exercise(cell: nodes.container) -> tuple[str, str]:
    """The name of the cell's check, and its code without the line that calls the check."""
    return split_check(_text(cell, "cell_input"))


def make_editable(doctree: nodes.document, docname: str) -> list[nodes.raw]:
    editors, defined = [], " ".join(sorted(_defined_names(doctree)))
    for cell in tagged(doctree, "exercise"):
        editors.append(_replace(cell, "exercise", *split_exercise(cell), defined))
    for count, cell in enumerate(tagged(doctree, "scratch")):
        name = PurePosixPath(docname).name + (f"-{count + 1}" if count else "")
        editors.append(_replace(cell, "scratch", name, _text(cell, "cell_input"), defined))
    return editors


def _defined_names(doctree: nodes.document) -> set[str]:
    """What a reader who ran the whole page in Jupyter could use."""
    names: set[str] = set()
    for cell in _with_class(doctree, "cell"):
        with suppress(SyntaxError):  # a cell may hold IPython's own commands
            symbols = symtable(_text(cell, "cell_input"), "cell", "exec").get_symbols()
            names.update(s.get_name() for s in symbols if s.is_assigned() or s.is_imported())
    return names


def _replace(cell: nodes.container, kind: str, name: str, code: str, defined: str) -> nodes.raw:
    html = _EDITOR.format(
        kind=kind,
        name=escape(name),
        defined=defined,
        label=f"Your {name}" if kind == "exercise" else "Scratch code",
        verb="Check" if kind == "exercise" else "Run",
        code=escape(code),
        highlighted=highlight(code, PythonLexer(), HtmlFormatter(nowrap=True)),
        output=escape(_text(cell, "cell_output")),
    )
    editor = nodes.raw("", html, format="html")
    cell.parent.replace(cell, editor)
    return editor


def _text(cell: nodes.container, part: str) -> str:
    blocks = (b for box in _with_class(cell, part) for b in box.findall(nodes.literal_block))
    return "".join(block.astext() for block in blocks)


def _with_class(parent: nodes.Element, name: str) -> list[nodes.container]:
    return [box for box in parent.findall(nodes.container) if name in box["classes"]]
