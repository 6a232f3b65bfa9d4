"""Write the scripts that a page loads, and gather the licences of what is in them."""

import gzip
import json
import os
import shutil
import subprocess
import zlib
from base64 import b64encode
from pathlib import Path

from extensions.python_in_page import packs, runtime

FOLDER = "_static/python"  # in the site
_HERE = Path(__file__).parent
_PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
_OPTIONS = ("--bundle", "--minify", "--log-level=warning", "--target=safari16.4,chrome112")
_LATE = ("editor.js", "pictures.js", "runtime.js", "library.js", "book.js")


def write(site: Path) -> None:
    """Raises `runtime.Unavailable`."""
    python = runtime.kept(runtime.fetch() / "built", repr(packs.sources()).encode(), _write_python)
    shutil.copytree(python, site / FOLDER, dirs_exist_ok=True)
    for source in (_HERE / "page.css", _HERE / "js/editor.ts", _HERE / "js/pictures.ts"):
        (site / FOLDER / source.name.replace(".ts", ".js")).write_bytes(_bundle(source))
    write_script(site, _HERE / "js" / "page.ts", "page.js")


def write_script(site: Path, entry: Path, name: str) -> None:
    """Bundle a page's script, which can start workers and load the late scripts beside it."""
    versions = {late: zlib.crc32((site / FOLDER / late).read_bytes()) for late in _LATE}
    settings = {"versions": versions, "worker": _bundle(_HERE / "js" / "worker.ts").decode()}
    (site / FOLDER / name).write_bytes(_bundle(entry, settings))


def licences() -> dict[str, str]:
    """Pyodide's package holds no notices, so those of its parts are kept in licences/."""
    modules = runtime.fetch() / "node_modules"
    texts = {path.stem: path.read_bytes() for path in sorted((_HERE / "licences").iterdir())}
    for name, text in packs.wheel(modules.parent).items():
        if ".dist-info/licenses/" in name:
            texts[name.replace(".dist-info/licenses/", ": ")] = text
    for path in sorted(modules.rglob("LICENSE")):
        texts[path.parent.relative_to(modules).as_posix()] = path.read_bytes()
    return {name: text.decode() for name, text in texts.items()}


def _write_python(folder: Path) -> None:
    """In three, so that Pyodide starts while the rest loads, and a cache outlasts a new book."""
    stdlib, numpy, book = packs.compiled(fetched := runtime.fetch())
    own = {name: (fetched / "node_modules/pyodide" / name).read_bytes() for name in _PYODIDE}
    scripts = {"runtime": own, "library": {"stdlib": stdlib, "numpy": numpy}, "book": {"all": book}}
    for name, files in scripts.items():
        # A page opened from a file may not fetch, but it may load a script that holds the bytes.
        packed = {k: b64encode(gzip.compress(v, 6, mtime=0)).decode() for k, v in files.items()}
        (folder / f"{name}.js").write_text(f"document.currentScript.exports = {json.dumps(packed)}")


def _bundle(entry: Path, build: object = None) -> bytes:
    """One classic script, because a page opened from a file may not load a module."""
    modules = runtime.fetch() / "node_modules"
    command = [runtime.program("node"), str(modules / "esbuild/bin/esbuild"), str(entry), *_OPTIONS]
    command.append(f"--define:BUILD={json.dumps(build)}")
    return subprocess.check_output(command, env=os.environ | {"NODE_PATH": str(modules)})
