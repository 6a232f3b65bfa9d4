"""Join JavaScript modules into one, since neither anywidget nor a file:// page can follow imports.

Only these forms are understood, each at the start of a line: `import { a, b } from "./x.mjs";`,
`import name from "./x.css" with { type: "text" };`, `import name from "./x.mjs?script";` (that
module joined into a string, for a worker) and `export function`, `const` or `class`.
"""

import json
import re
from pathlib import Path

SOURCES = Path(__file__).resolve().parent / "js"

_IMPORT = re.compile(r'(?m)^import (\{(?:\s*\w+,)*\s*\w*\s*\}|\w+) from "(\.[^"]+)"[^;\n]*;')
_EXPORT = re.compile(r"^export ((?:function|const|class) (\w+))", re.MULTILINE)
_LEFT_OVER = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)


def figure_source(module: str) -> Path:
    """The file of the figure that notebooks name as `module`, such as "playground.mjs"."""
    return SOURCES / "figures" / Path(module).stem / module


def link(**entries: Path) -> str:
    """A script that defines one constant for each keyword, holding that module's exports."""
    values: dict[Path, str] = {}  # each after those that it imports

    def define(path: Path) -> str:
        if (path := path.resolve()) not in values:
            values[path] = evaluate(path)
        return f"module{list(values).index(path)}"

    def evaluate(path: Path) -> str:
        if path.suffix == ".mjs?script":
            return json.dumps(link(script=path.with_suffix(".mjs")))
        source = path.read_text(encoding="utf-8")
        if path.suffix == ".css":
            return json.dumps(source)
        exports = ", ".join(name for _, name in _EXPORT.findall(source))
        body = _IMPORT.sub(lambda m: f"const {m[1]} = {define(path.parent / m[2])};", source)
        body = _EXPORT.sub(r"\1", body)
        if statement := _LEFT_OVER.search(body):
            raise ValueError(f"{path.name}: cannot bundle `{statement[0]}`. See {__name__}.")
        return f"(() => {{\n{body}return {{ {exports} }};\n}})()"

    aliases = [f"const {name} = {define(path)};" for name, path in entries.items()]
    definitions = [f"const module{k} = {value};" for k, value in enumerate(values.values())]
    return "\n".join([*definitions, *aliases, ""])
