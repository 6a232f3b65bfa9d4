"""The Python files that the page runs, compiled beforehand, since compiling was most of its start.

A pack is one line of JSON, which gives each file's path and size, and then the files' bytes.
"""

import base64
import io
import json
import re
import zipfile
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from extensions.python_in_page import runtime

_HERE = Path(__file__).parent
_PACKAGE = _HERE.parents[1] / "src" / "xorcore"
_NEVER_RUN = re.compile(r"/tests/|/f2py/|/include/|/_examples/|\.dist-info/|\.(pyi|pxd|a)$")
_NOT_FOR_PYTHON = (".pyc", ".mjs", ".ts", ".css")
# What the book imports. Other modules keep their source, which is smaller and works as well.
_LIBRARY_IMPORTS = ["numpy.random", "numpy.typing", "numpy.ma", "importlib.resources", "gzip"]
_LIBRARY_IMPORTS += ["html"]  # for the marker
_BOOK_IMPORTS = ["extensions.python_in_page.page_runner", "xorcore.selection"]
# What runs in the page beside xorcore. It is imported there by the names that it has here.
_IN_PAGE = ["judging.py", "page_runner.py", "lesson.py", "statements.py", "page_plots.py"]

Files = Mapping[str, bytes]


def library(fetched: Path) -> tuple[Path, Path]:
    """The standard library's zip and NumPy's pack. `fetched` is what `runtime.fetch` returned."""

    def make(folder: Path) -> None:
        original = fetched / "node_modules" / "pyodide" / "python_stdlib.zip"
        numpy = {name: data for name, data in wheel(fetched).items() if not _NEVER_RUN.search(name)}
        numpy["numpy/f2py.py"] = b""  # or `from numpy import *` would fail
        compiled = _compile(fetched, original, _LIBRARY_IMPORTS, numpy)

        def swap(files: Files) -> Files:
            return {
                f"{name}c" if name in compiled else name: compiled.get(name, data)
                for name, data in files.items()
            }

        (folder / "python_stdlib.zip").write_bytes(_zip(swap(_unzip(original))))
        (folder / "numpy.pack").write_bytes(_pack(swap(numpy)))

    folder = runtime.kept(fetched, _recipe(), make)
    return folder / "python_stdlib.zip", folder / "numpy.pack"


def book(fetched: Path) -> Path:
    return with_xorcore(fetched, [_HERE / name for name in _IN_PAGE], _BOOK_IMPORTS)


def with_xorcore(fetched: Path, modules: list[Path], imports: list[str]) -> Path:
    """A pack of xorcore and of these modules. It keeps their source, which a student may read."""
    files = {path.relative_to(_HERE.parents[1]).as_posix(): path.read_bytes() for path in modules}
    for path in sorted(_PACKAGE.rglob("*")):
        if path.is_file() and path.suffix not in _NOT_FOR_PYTHON:
            files[path.relative_to(_PACKAGE.parent).as_posix()] = path.read_bytes()

    def make(folder: Path) -> None:
        stdlib, numpy = library(fetched)
        compiled = _compile(fetched, stdlib, imports, files, numpy)
        cached = {runtime.cache_path(name): compiled[name] for name in compiled if name in files}
        (folder / "book.pack").write_bytes(_pack(files | cached))

    return runtime.kept(fetched, _recipe() + _pack(files), make) / "book.pack"


def wheel(fetched: Path) -> Files:
    (path,) = fetched.glob("numpy-*.whl")
    return _unzip(path)


def node_command(fetched: Path, stdlib: Path, module: str, *packs: Path) -> list[str]:
    """Starts Pyodide under Node, where `module.answer` answers each line of the input."""
    parts = [_HERE / "js" / "node.mjs", fetched / "node_modules" / "pyodide", stdlib, module]
    return [runtime.program("node"), *map(str, [*parts, *packs])]


def _recipe() -> bytes:
    return Path(__file__).read_bytes() + (_HERE / "precompile.py").read_bytes()


def _compile(fetched: Path, stdlib: Path, imports: list[str], files: Files, *packs: Path) -> Files:
    """The bytecode of what `imports` load from source, by the source's path."""
    with TemporaryDirectory() as folder:
        pack = Path(folder, "sources.pack")
        pack.write_bytes(_pack({**files, "precompile.py": (_HERE / "precompile.py").read_bytes()}))
        command = node_command(fetched, stdlib, "precompile", pack, *packs)
        lines = runtime.run("Node could not compile Python", command, input=json.dumps(imports))
    compiled = json.loads(lines.splitlines()[-1])
    return {name: base64.b64decode(code) for name, code in compiled.items()}


def _pack(files: Files) -> bytes:
    sizes = json.dumps([[name, len(data)] for name, data in files.items()])
    return b"".join([sizes.encode(), b"\n", *files.values()])


def _unzip(path: Path) -> Files:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _zip(files: Files) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            # Source is seldom imported, so it stays compressed until it is.
            method = zipfile.ZIP_DEFLATED if name.endswith(".py") else zipfile.ZIP_STORED
            archive.writestr(zipfile.ZipInfo(name), content, method)  # undated: builds must agree
    return buffer.getvalue()
