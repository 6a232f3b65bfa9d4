"""The handout, as a student gets it from the site and runs it away from the checkout."""

import functools
import http.server
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import threading
import venv
import zipfile

import nbformat
import pytest
from sphinx.cmd.build import build_main

from extensions.handout.folder import site_address, write_handout
from sources import CHAPTERS, CODE_BLOCK, NOTEBOOKS, code_cells, tagged
from worked import ROOT

pytestmark = pytest.mark.slow

LINKS = "[Notation](notation.md#letters), [a run](03-learned-vectors.ipynb#top), [web](https://a.b/c.html)"


def build_site(source, output, builder):
    settings = ["extensions=myst_parser,extensions.handout", "root_doc=chapters/index"]
    # The suffix is named, since an earlier build in this process may have added to the default.
    settings += ["exclude_patterns=chapters/api.md", "source_suffix=.md"]
    options = ["-C", "-q", "-W", "-b", builder, *(f"-D{setting}" for setting in settings)]
    assert build_main([*options, str(source), str(output)]) == 0


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    folder = tmp_path_factory.mktemp("source")
    shutil.copytree(CHAPTERS, folder / "chapters", ignore=shutil.ignore_patterns("*.md"))
    (folder / "chapters/index.md").write_text("# Front\n\nGet {handout}`the handout`.\n")
    shutil.copy(CHAPTERS / "api.md", folder / "chapters")
    links = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(LINKS)])
    nbformat.write(links, folder / "chapters/links.ipynb")
    return folder


@pytest.fixture(scope="module")
def site(source, tmp_path_factory):
    """The folder and the address of a published site."""
    root = tmp_path_factory.mktemp("host")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=root)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        address = f"http://127.0.0.1:{server.server_port}/xor"
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("XORCORE_SITE_URL", address)
            build_site(source, root / "xor", "html")
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield root / "xor", address
        server.shutdown()


@pytest.fixture(scope="module")
def handout(site, tmp_path_factory):
    """The zip that the front page links to, unpacked."""
    page = site[0] / "chapters/index.html"
    link = re.search(r'href="([^"]*)">the handout<', page.read_text(encoding="utf-8"))[1]
    folder = tmp_path_factory.mktemp("student")
    with zipfile.ZipFile(page.parent / link) as archive:
        archive.extractall(folder)
    return folder / "xor-handout"


@pytest.fixture(scope="module")
def unpublished(source, tmp_path_factory):
    folder = tmp_path_factory.mktemp("unpublished")
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("XORCORE_SITE_URL", raising=False)
        write_handout(source / "chapters", folder)
    return folder


@pytest.fixture
def run_first_cell(tmp_path):
    """Run it in a Python that, as Colab's does, has the usual libraries but no xorcore."""
    venv.create(tmp_path / "env", with_pip=True)
    python = shutil.which(
        "python", path=sysconfig.get_path("scripts", "venv", {"base": tmp_path / "env"})
    )
    env = os.environ | {"PYTHONPATH": "", "no_proxy": "127.0.0.1"}
    env |= {"PIP_NO_INDEX": "1", "PIP_NO_DEPS": "1"}
    libraries = f"import sys\nsys.path.append({sysconfig.get_path('purelib')!r})"

    def run(handout, folder, before=""):
        cell = nbformat.read(handout / "01-a-line-fails.ipynb", 4).cells[0].source
        after = "import xorcore.exercises as package\nprint(package.__file__)"
        command = [python, "-c", "\n".join([libraries, before, cell, after])]
        done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
        return done.stderr if done.returncode else done.stdout

    return run


def test_the_notebooks_keep_the_questions_and_code_but_no_answers(handout):
    def unlinked(cells):
        return [re.sub(r"\]\([^)]*\)", "]", cell.source) for cell in cells]

    for name, source in NOTEBOOKS.items():
        notebook = nbformat.read(handout / f"{name}.ipynb", 4)
        nbformat.validate(notebook)
        help_cells = tagged(source.cells, "hint") + tagged(source.cells, "solution")
        assert unlinked(notebook.cells[1:]) == unlinked(
            c for c in source.cells if c not in help_cells
        )
        assert not any(cell.outputs or cell.execution_count for cell in code_cells(notebook))
        assert "<summary>Solution" not in nbformat.writes(notebook)


def test_no_file_holds_a_solution_even_inside_the_wheel(handout):
    with zipfile.ZipFile(next(handout.glob("*.whl"))) as wheel:
        texts = [wheel.read(name).decode(errors="replace") for name in wheel.namelist()]
    texts += [c.source for path in handout.glob("*.ipynb") for c in nbformat.read(path, 4).cells]
    cells = [cell for notebook in NOTEBOOKS.values() for cell in tagged(notebook.cells, "solution")]
    solutions = [code.strip() for cell in cells for _, code in CODE_BLOCK.findall(cell.source)]
    assert solutions
    assert [code for code in solutions if any(code in text for text in texts)] == []


def test_the_requirements_are_the_notebooks_pins_and_the_wheel_beside_them(handout):
    (wheel,) = handout.glob("*.whl")
    files = (
        ROOT / "requirements" / name for name in ("notebooks.txt", "package.txt", "imports.txt")
    )
    pins = [line for file in files for line in file.read_text().splitlines() if "==" in line]
    lines = (handout / "requirements.txt").read_text().splitlines()
    assert sorted(lines) == sorted(["--only-binary=:all:", f"./{wheel.name}", *pins])
    assert wheel.name in (handout / "README.md").read_text("utf-8")


def test_a_link_to_a_page_leads_to_the_site_or_becomes_text(site, handout, unpublished):
    published = LINKS.replace("notation.md", f"{site[1]}/chapters/notation.html")
    plain = LINKS.replace("[Notation](notation.md#letters)", "Notation")
    for folder, expected in [(handout, published), (unpublished, plain)]:
        assert nbformat.read(folder / "links.ipynb", 4).cells[1].source == expected
        for path in folder.glob("*.ipynb"):
            prose = " ".join(c.source for c in nbformat.read(path, 4).cells if "outputs" not in c)
            for target in re.findall(r"\]\((?!https?:)([^)#?]+)", prose):
                assert (folder / target).exists(), (path.name, target)


def test_a_notebook_alone_installs_the_wheel_from_the_site(handout, run_first_cell, tmp_path):
    (tmp_path / "xorcore").mkdir()  # importable, as is the cache that uninstalling leaves behind
    assert run_first_cell(handout, tmp_path).startswith(str(tmp_path / "env"))


def test_with_no_site_the_wheel_must_be_beside_the_notebook_once(
    unpublished, run_first_cell, tmp_path
):
    assert re.search(r"Put xorcore-.*\.whl beside", run_first_cell(unpublished, tmp_path))
    assert run_first_cell(unpublished, unpublished).startswith(str(tmp_path / "env"))
    assert run_first_cell(unpublished, tmp_path).startswith(str(tmp_path / "env"))


def test_an_older_package_is_upgraded_even_once_it_is_imported(
    unpublished, run_first_cell, tmp_path
):
    with zipfile.ZipFile(tmp_path / "xorcore-0.1.0-py3-none-any.whl", "w") as wheel:
        wheel.writestr("xorcore/__init__.py", "")
        for name, text in {
            "METADATA": "Metadata-Version: 2.1\nName: xorcore\nVersion: 0.1.0\n",
            "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
            "RECORD": "",
        }.items():
            wheel.writestr(f"xorcore-0.1.0.dist-info/{name}", text)
    pip = f"[sys.executable, '-m', 'pip', 'install', '-q', {str(wheel.filename)!r}]"
    before = f"import importlib, subprocess\nsubprocess.check_call({pip})\n"
    before += "importlib.invalidate_caches()\nimport xorcore"
    assert run_first_cell(unpublished, unpublished, before).startswith(str(tmp_path / "env"))


@pytest.mark.parametrize(("minor", "word"), [(10, "Stop"), (11, "Go"), (14, "Go"), (15, "Stop")])
def test_the_instructions_catch_a_python_that_the_pins_do_not_support(handout, minor, word):
    check = re.search(r'python3 -c "(.*)"', (handout / "README.md").read_text("utf-8"))[1]
    code = f"import sys; sys.version_info = (3, {minor}, 1); {check}"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).startswith(word)


def test_the_reference_is_in_the_handout(unpublished):
    reference = (unpublished / "api.md").read_text(encoding="utf-8")
    assert 'help("xorcore.tables.read_table")' in reference and "```{" not in reference
    assert "](api.md" in (unpublished / "09-your-own-data.ipynb").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("address", "shown"),
    [("", "Get the handout."), ("https://a.b/", '"https://a.b/downloads/xor-handout.zip">the')],
)
def test_the_printed_book_has_no_dangling_link(source, tmp_path, monkeypatch, address, shown):
    monkeypatch.setenv("XORCORE_SITE_URL", address)
    build_site(source, tmp_path, "singlehtml")
    assert shown in (tmp_path / "chapters/index.html").read_text(encoding="utf-8")


def test_an_address_that_is_no_url_is_refused(monkeypatch):
    monkeypatch.setenv("XORCORE_SITE_URL", "example.org/xor")
    with pytest.raises(ValueError, match="XORCORE_SITE_URL must be like"):
        site_address()


def test_the_handout_cannot_replace_its_sources(tmp_path, monkeypatch):
    monkeypatch.setattr("extensions.handout.folder.ROOT", tmp_path)
    for folder in (tmp_path / "chapters", tmp_path):
        with pytest.raises(ValueError, match="folder of its own"):
            write_handout(tmp_path / "chapters", folder)
