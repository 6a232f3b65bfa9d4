"""Write the scripts that a page loads, and the licences of what is in them."""

import base64
import gzip
import json
import os
import shutil
import subprocess
import zlib
from pathlib import Path

from extensions.python_in_page import packs, runtime

_HERE = Path(__file__).parent
_PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")


def write(fetched: Path, folder: Path) -> None:
    """`fetched` is what `runtime.fetch` returned, and `folder` is in the site."""
    folder.mkdir(parents=True, exist_ok=True)
    modules = fetched / "node_modules"

    # Apart, so that Pyodide starts while the rest loads, and a change to the book leaves the
    # large files in the reader's cache.
    _write_data(folder / "runtime.js", *(modules / "pyodide" / name for name in _PYODIDE))
    _write_data(folder / "library.js", *packs.library(fetched))
    _write_data(folder / "book.js", packs.book(fetched))

    for entry in ("editor", "pictures"):
        (folder / f"{entry}.js").write_bytes(_bundle(entry, modules))
    lazy = ("editor.js", "pictures.js", "runtime.js", "library.js", "book.js")
    settings = {
        "versions": {name: zlib.crc32((folder / name).read_bytes()) for name in lazy},
        "worker": _bundle("worker", modules).decode(),
    }
    (folder / "page.js").write_bytes(_bundle("page", modules, settings))
    shutil.copy(_HERE / "page.css", folder)
    notices = _licences(modules, packs.wheel(fetched))
    (folder / "licences.txt").write_text(notices, encoding="utf-8-sig")


def _write_data(path: Path, *files: Path) -> None:
    """A page opened from a file may not fetch, but it may load a script that holds the bytes."""
    packed = {
        file.name: base64.b64encode(gzip.compress(file.read_bytes(), 6, mtime=0)).decode()
        for file in files
    }
    path.write_text(f"document.currentScript.exports = {json.dumps(packed)};", encoding="ascii")


def _bundle(entry: str, modules: Path, settings: object = None) -> bytes:
    """One classic script, because a page opened from a file may not load a module."""
    command = [runtime.program("node"), str(modules / "esbuild" / "bin" / "esbuild")]
    command += [str(_HERE / "js" / f"{entry}.mjs"), "--bundle", "--minify", "--log-level=warning"]
    command += [f"--define:BUILD={json.dumps(settings)}"]
    return subprocess.check_output(command, env=os.environ | {"NODE_PATH": str(modules)})


def _licences(modules: Path, numpy: packs.Files) -> str:
    """Pyodide's package holds no notices, so those of its parts are kept in licences/."""
    texts = {path.stem: path.read_bytes() for path in sorted((_HERE / "licences").iterdir())}
    texts |= {name: text for name, text in numpy.items() if ".dist-info/licenses/" in name}
    for path in sorted(modules.rglob("LICENSE")):
        texts[path.parent.relative_to(modules).as_posix()] = path.read_bytes()
    rule = "=" * 79
    return "\n".join(f"{rule}\n{name}\n{rule}\n\n{text.decode()}" for name, text in texts.items())
