"""The Python files that the page runs, compiled beforehand, since compiling was most of its start.

A pack is one line of JSON, which lists each file's path and size, and then the files' bytes.
"""

import io
import json
import re
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from extensions.python_in_page import runtime

_HERE = Path(__file__).parent
_ROOT = _HERE.parents[1]
_NEVER_RUN = re.compile(r"/tests/|/f2py/|/include/|/_examples/|\.dist-info/|\.(pyi|pxd|a)$")
_BESIDE = "contents.py", "python_in_page/[!_]*.py", "marking/[!_]*.py"  # in extensions/

Files = dict[str, bytes]


def sources() -> Files:
    """xorcore, and what runs beside it, by their paths. They include the code that packs them."""
    package = _read(_ROOT / "src", "**/*.py", "**/*.json", "**/*.gz")
    return package | _read(_ROOT, *(f"extensions/{pattern}" for pattern in _BESIDE))


def compiled(fetched: Path) -> tuple[bytes, bytes, bytes]:
    """The standard library's zip, NumPy's pack and the book's, from what was `fetched`."""
    pyodide = fetched / "node_modules" / "pyodide"
    numpy = {name: data for name, data in wheel(fetched).items() if not _NEVER_RUN.search(name)}
    numpy["numpy/f2py.py"] = b""  # or `from numpy import *` would fail
    with TemporaryDirectory() as folder:
        stdlib, site = Path(folder, "stdlib"), Path(folder, "site")
        zipfile.ZipFile(pyodide / "python_stdlib.zip").extractall(stdlib)
        for name, data in (numpy | sources()).items():
            (site / name).parent.mkdir(parents=True, exist_ok=True)
            (site / name).write_bytes(data)
        command = [runtime.program("node"), _HERE / "js/node.mjs", pyodide.as_uri()]
        runtime.run("Node could not compile Python", command, cwd=folder)
        book = _read(site, "xorcore/**/*", "extensions/**/*")
        return _zip(_read(stdlib, "**/*")), _pack(_read(site, "numpy*/**/*")), _pack(book)


def wheel(fetched: Path) -> Files:
    with zipfile.ZipFile(next(fetched.glob("numpy-*.whl"))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _read(folder: Path, *patterns: str) -> Files:
    paths = sorted(path for pattern in patterns for path in folder.glob(pattern) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _pack(files: Files) -> bytes:
    sizes = json.dumps([[name, len(data)] for name, data in files.items()])
    return b"".join([sizes.encode(), b"\n", *files.values()])


def _zip(files: Files) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            # Source is seldom imported, so it stays compressed until it is.
            method = zipfile.ZIP_DEFLATED if name.endswith(".py") else zipfile.ZIP_STORED
            archive.writestr(zipfile.ZipInfo(name), content, method)  # undated: builds must agree
    return buffer.getvalue()
