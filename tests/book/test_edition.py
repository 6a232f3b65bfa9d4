"""A lecturer's edition, built over an earlier and fuller site."""

import gzip
import html
import io
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from base64 import b64decode
from unittest.mock import Mock

import pytest

from extensions import contents
from extensions import edition as edition_extension
from extensions.handout.folder import write_handout
from sources import CODE_BLOCK, NOTEBOOKS, PAGES, tagged
from worked import ROOT

DROPPED = re.compile(r"(09|1\d)-")
KEPT = [name for name in NOTEBOOKS if not DROPPED.match(name)]


def copy_book(folder):
    for name in ("chapters", "_static", "src"):
        shutil.copytree(ROOT / name, folder / name)
    shutil.copy(ROOT / "_config.yml", folder)  # the extensions are found in the working folder
    lines = (ROOT / "_toc.yml").read_text("utf-8").splitlines(keepends=True)
    toc = "".join(line for line in lines if not DROPPED.search(line))
    # A part needs at least one page.
    (folder / "_toc.yml").write_text(re.sub(r"  - caption: .*\n +chapters:\n(?!      -)", "", toc))
    return folder


def build(book, solutions):
    main = "from jupyter_book.cli.main import main; main()"
    command = [sys.executable, "-c", main, "build", book, "--warningiserror", "--keep-going"]
    env = os.environ | {"XORCORE_SOLUTIONS": solutions}
    return subprocess.run(
        command, cwd=ROOT, env=env, capture_output=True, text=True, errors="replace"
    )


@pytest.fixture(scope="module")
def edition(tmp_path_factory):
    """The site, and the warnings of a build that has one mistyped link."""
    book = copy_book(tmp_path_factory.mktemp("edition"))
    with (book / "chapters/notation.md").open("a") as page:
        page.write("\nSee [the *guide*](teaching.md#marking) and [this](09-mistyped.ipynb).\n")
    site = book / "_build/html"
    for name in ("chapters/teaching.html", "_sources/chapters/teaching.md", ".git/HEAD"):
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        (site / name).write_text("" if name.startswith(".") else PAGES["teaching"], "utf-8")
    done = build(book, "no")
    assert done.returncode
    return site, [line for line in done.stderr.splitlines() if "WARNING" in line]


def texts(name, content):
    """A file's text, and that of every file packed inside it."""
    if zipfile.is_zipfile(io.BytesIO(content)):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            for member in archive.namelist():
                yield from texts(f"{name}/{member}", archive.read(member))
    elif name.endswith("/book.js"):
        for packed in re.findall(rb'"(H4sI[^"]+)"', content):
            yield from texts(f"{name}/packed", gzip.decompress(b64decode(packed)))
    elif len(content) < 3e6:  # the larger ones are Python itself and MathJax
        text = content.decode(errors="replace")
        yield name, html.unescape(re.sub("<[^>]*>", "", text)) if name.endswith(".html") else text


def letters(text):
    """What is left of a passage however it is marked up or escaped."""
    return re.sub(r"\\+n|[^a-zA-Z]", "", text)


@pytest.mark.slow
def test_only_the_mistyped_link_fails_the_build(edition):
    site, warnings = edition
    assert len(warnings) == 1
    assert "09-mistyped" in warnings[0]
    assert "See the <em>guide</em> and" in (site / "chapters/notation.html").read_text("utf-8")


@pytest.mark.slow
def test_no_file_holds_a_solution_or_the_guide(edition):
    site, _ = edition
    files = [path for path in site.rglob("*") if path.is_file()]
    found = {n: letters(t) for path in files for n, t in texts(path.as_posix(), path.read_bytes())}
    cells = [cell for notebook in NOTEBOOKS.values() for cell in tagged(notebook.cells, "solution")]
    passages = [code for cell in cells for _, code in CODE_BLOCK.findall(cell.source)]
    for source in [PAGES["teaching"], *(cell.source for cell in cells)]:
        passages += re.findall(r"[A-Za-z ,]{60,}", source)
    everything = " ".join(found.values())
    assert [text for text in passages if letters(text) in everything] == []
    assert any("book.js/packed" in name for name in found)
    assert letters("replace with your answer") in everything

    index = json.loads(
        (site / "searchindex.js").read_text("utf-8").partition("(")[2].removesuffix(")")
    )
    assert "chapters/teaching" not in index["docnames"]
    assert not any("summarySolution" in text for text in found.values())


@pytest.mark.slow
def test_the_site_and_its_handout_have_the_listed_sections_alone(edition):
    site, _ = edition
    named = [path.name for path in site.rglob("*") if "_static" not in path.parts]
    assert [name for name in named if DROPPED.match(name) or "teaching" in name] == []
    assert (site / ".git/HEAD").exists()
    for page in site.rglob("*.html"):
        assert not re.search(
            r'href="[^":]*\b(09-y|1\d-[a-z]|teaching\.)', page.read_text("utf-8")
        ), page
    with zipfile.ZipFile(site / "downloads/xor-handout.zip") as archive:
        packed = {name for name in archive.namelist() if name.endswith(".ipynb")}
        assert packed == {f"xor-handout/{name}.ipynb" for name in KEPT}
        assert not any(re.search(rb"\]\((09|1\d)-", archive.read(name)) for name in packed)


def test_a_build_that_fails_leaves_no_solution_either(tmp_path, monkeypatch):
    monkeypatch.setenv("XORCORE_SOLUTIONS", "no")
    (tmp_path / "_sources").mkdir()
    source = shutil.copy(ROOT / "chapters/01-a-line-fails.ipynb", tmp_path / "_sources")
    app = Mock(outdir=tmp_path)
    edition_extension.setup(app)
    (finish,) = (call.args[1] for call in app.connect.mock_calls if "build-finished" in call.args)
    finish(app, OSError())
    tags = {tag for cell in contents.cells(source) for tag in contents.tags(cell)}
    assert "hint" in tags and "solution" not in tags


@pytest.mark.slow
def test_a_handout_drops_the_notebooks_of_an_earlier_one(tmp_path):
    folder = tmp_path / "handout"
    folder.mkdir()
    for name in (*NOTEBOOKS, "mine"):
        (folder / f"{name}.ipynb").touch()
    write_handout(copy_book(tmp_path) / "chapters", folder)
    assert {path.stem for path in folder.glob("*.ipynb")} == {*KEPT, "mine"}


def test_the_contents_give_the_pages_and_their_order(tmp_path, monkeypatch):
    chapters = tmp_path / "chapters"
    chapters.mkdir()
    for name in ("index.md", "a.ipynb", "b.ipynb", "c.ipynb", "teaching.md"):
        (chapters / name).touch()
    (tmp_path / "_toc.yml").write_text(
        "root: chapters/index\nchapters:\n- file: chapters/c.ipynb\n  sections:\n"
        "  - file: chapters/a\n# - file: chapters/b\n- file: chapters/teaching\n"
    )
    assert [path.stem for path in contents.pages(chapters)] == ["index", "c", "a", "teaching"]
    monkeypatch.setenv("XORCORE_SOLUTIONS", "no")
    assert [path.stem for path in contents.left_out(chapters)] == ["b", "teaching"]
    monkeypatch.setenv("XORCORE_SOLUTIONS", "false")
    with pytest.raises(ValueError, match="yes or no, not 'false'"):
        contents.pages(chapters)
