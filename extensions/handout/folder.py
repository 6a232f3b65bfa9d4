"""Make the folder for students: notebooks without solutions, the package, and how to start."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urljoin

import nbformat

from extensions.contents import left_out, pages, tags

ROOT = Path(__file__).parents[2]
ZIP = "xor-handout.zip"
DOWNLOADS = "downloads"  # the site's folder for the zip and the wheel

_REFERENCE = "api.md"
_AUTODOC = re.compile(r"```\{.*?```", re.DOTALL)
_LOCAL_LINK = re.compile(r"\[([^\[\]]*)\]\(([\w./-]+)\.(md|ipynb|html|pdf|zip)([?#][^)\s]*)?\)")

# The package is not on PyPI, where its name may be a stranger's, so pip is always given a file.
_INSTALL = """\
# Install the book's package if it is missing, as it is on Colab, or older than this notebook.
import importlib.util
import os
import re
import subprocess
import sys

wheel = {wheel}
online = {online}
found = importlib.util.find_spec("xorcore") and importlib.import_module("xorcore")
if [int(n) for n in re.findall(r"\\d+", getattr(found, "__version__", ""))] < {version}:
    source = os.path.abspath(wheel) if os.path.exists(wheel) else online
    if not source:
        raise FileNotFoundError(f"Put {{wheel}} beside this notebook. It is in the handout.")
    command = [sys.executable, "-m", "pip", "install", source]
    pip = subprocess.run(command, capture_output=True, text=True)
    if pip.returncode:
        raise RuntimeError(f"Could not install {{source}}:\\n{{pip.stderr}}")
    for name in [name for name in sys.modules if name.split(".")[0] == "xorcore"]:
        del sys.modules[name]
    importlib.invalidate_caches()"""


def site_address() -> str:
    """Where the site is published, ending in a slash; empty if that is not known."""
    address = os.environ.get("XORCORE_SITE_URL", "").strip()
    if address and not re.fullmatch(r"https?://[^\s/?#()][^\s?#()]*", address):
        raise ValueError(f"XORCORE_SITE_URL must be like https://example.org/xor, not {address!r}.")
    return address and address.rstrip("/") + "/"


def write_handout(chapters: Path, folder: Path) -> list[Path]:
    """Return the files that were written, the wheel first."""
    if folder.resolve() in (chapters.resolve(), ROOT.resolve()):
        raise ValueError("The handout needs a folder of its own, or it would replace the sources.")
    folder.mkdir(parents=True, exist_ok=True)
    wheel = _build_wheel(folder)
    readme = Path(__file__).with_name("readme.md").read_text(encoding="utf-8")
    pins = _pins(ROOT / "requirements" / "notebooks.txt").replace("-e .", f"./{wheel.name}")
    pins = f"--only-binary=:all:\n{pins}"  # or another Python would spend an hour compiling
    texts = {"README.md": readme.replace("WHEEL", wheel.name), "requirements.txt": pins}
    absent = {path.name for path in left_out(chapters)}
    for path in pages(chapters):
        if path.suffix == ".ipynb":
            texts[path.name] = _for_students(path, wheel, absent)
        elif path.name == _REFERENCE:
            texts[path.name] = _relink(_AUTODOC.sub(_as_help, path.read_text("utf-8")), absent)
    for name in absent:  # which an earlier edition may have put here
        (folder / name).unlink(missing_ok=True)
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8")
    return [wheel, *(folder / name for name in texts)]


def install_cell(wheel: Path) -> Any:
    online = site_address() and f"{site_address()}{DOWNLOADS}/{wheel.name}"
    version = [int(number) for number in re.findall(r"\d+", wheel.name.split("-")[1])]
    code = _INSTALL.format(wheel=json.dumps(wheel.name), online=json.dumps(online), version=version)
    return nbformat.v4.new_code_cell(code, id="install")


def write_zip(files: list[Path], path: Path) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in files:
            archive.write(file, f"{path.stem}/{file.name}")


def _build_wheel(folder: Path) -> Path:
    # From a copy, because setuptools leaves files behind and would pack stale ones next time.
    with TemporaryDirectory() as copy:
        litter = shutil.ignore_patterns("__pycache__", "*.egg-info")
        shutil.copytree(ROOT / "src", Path(copy, "src"), ignore=litter)
        for name in ("pyproject.toml", "README.md"):
            shutil.copy(ROOT / name, copy)
        build = "from setuptools import build_meta; build_meta.build_wheel('dist')"
        subprocess.run([sys.executable, "-c", build], cwd=copy, stdout=subprocess.PIPE, check=True)
        return Path(shutil.copy(next(Path(copy).glob("dist/*.whl")), folder))


def _pins(path: Path) -> str:
    """A requirements file, with those that it includes written out, and no comments."""
    text = re.sub(r"(?m)^(#.*)?\n", "", path.read_text(encoding="utf-8"))
    return re.sub(r"(?m)^-r (.*)\n", lambda line: _pins(path.with_name(line[1])), text)


def _as_help(block: re.Match[str]) -> str:
    names = re.findall(r":: ([\w.]+)", block[0])
    names += [f"xorcore.{a}.{b}" for a, b in re.findall(r"(\w+)\.py\n:pyobject: (\w+)", block[0])]
    return "".join(f'- `help("{name}")`\n' for name in names)


def _relink(markdown: str, absent: set[str]) -> str:
    def relink(link: re.Match[str]) -> str:
        text, page, kind, place = link.groups(default="")
        if Path(f"{page}.{kind}").name in absent:
            return text
        if kind == "ipynb" or f"{page}.{kind}" == _REFERENCE:  # these are in the handout
            return link[0]
        site, page = site_address(), f"{page}.{'html' if kind == 'md' else kind}"
        return f"[{text}]({urljoin(f'{site}chapters/', page)}{place})" if site else text

    return _LOCAL_LINK.sub(relink, markdown)


def _for_students(path: Path, wheel: Path, absent: set[str]) -> str:
    notebook = nbformat.read(path, as_version=4)
    notebook.metadata.pop("prose_constants", None)
    cells = [cell for cell in notebook.cells if {"hint", "solution"}.isdisjoint(tags(cell))]
    for cell in cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
        else:
            cell.source = _relink(cell.source, absent)
    notebook.cells = [install_cell(wheel), *cells]
    return f"{nbformat.writes(notebook)}\n"
