"""Write the scripts that a page loads, and the licences of what is in them."""

import base64
import gzip
import json
import os
import shutil
import subprocess
import zlib
from collections.abc import Iterable
from pathlib import Path

from extensions.python_in_page import packs, runtime

_HERE = Path(__file__).parent
_PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")


def write(fetched: Path, folder: Path) -> None:
    """`fetched` is what `runtime.fetch` returned, and `folder` is in the site."""
    modules = fetched / "node_modules"
    write_python(fetched, folder / "book.js", packs.book(fetched))

    for entry in ("editor", "pictures"):
        (folder / f"{entry}.js").write_bytes(_bundle(entry, modules))
    lazy = ("editor.js", "pictures.js", "runtime.js", "library.js", "book.js")
    write_script(fetched, _HERE / "js" / "page.mjs", folder / "page.js", lazy)
    shutil.copy(_HERE / "page.css", folder)
    notices = _licences(modules, packs.wheel(fetched))
    (folder / "licences.txt").write_text(notices, encoding="utf-8-sig")


def write_python(fetched: Path, book: Path, pack: Path) -> None:
    """Write `pack` as the script `book`, and Python's own two beside it.

    They are apart so that Pyodide starts while the rest loads, and a change to the book leaves the
    large files in the reader's cache.
    """
    library = packs.library(fetched)

    def make(folder: Path) -> None:
        pyodide = fetched / "node_modules" / "pyodide"
        _write_data(folder / "runtime.js", *(pyodide / name for name in _PYODIDE))
        _write_data(folder / "library.js", *library)

    made = runtime.kept(library[0].parent, Path(__file__).read_bytes(), make)
    shutil.copytree(made, book.parent, dirs_exist_ok=True)
    _write_data(book, pack)


def write_script(fetched: Path, entry: Path, script: Path, lazy: Iterable[str]) -> None:
    """Bundle a page's script, which can start workers and load the `lazy` scripts beside it."""
    modules = fetched / "node_modules"
    settings = {
        "versions": {name: zlib.crc32(script.with_name(name).read_bytes()) for name in lazy},
        "worker": _bundle("worker", modules).decode(),
    }
    script.write_bytes(_bundle(entry, modules, settings))


def _write_data(path: Path, *files: Path) -> None:
    """A page opened from a file may not fetch, but it may load a script that holds the bytes."""
    packed = {
        file.name: base64.b64encode(gzip.compress(file.read_bytes(), 6, mtime=0)).decode()
        for file in files
    }
    path.write_text(f"document.currentScript.exports = {json.dumps(packed)};", encoding="ascii")


def _bundle(entry: str | Path, modules: Path, settings: object = None) -> bytes:
    """One classic script, because a page opened from a file may not load a module."""
    command = [runtime.program("node"), str(modules / "esbuild" / "bin" / "esbuild")]
    source = entry if isinstance(entry, Path) else _HERE / "js" / f"{entry}.mjs"
    command += [str(source), "--bundle", "--minify", "--log-level=warning"]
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
