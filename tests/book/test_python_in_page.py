"""Building the site when the runtime cannot be fetched."""

import io
import subprocess

import nbformat
import pytest
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError
from sphinx.util.docutils import docutils_namespace

from extensions.python_in_page import pages, runtime

STUB = 'def dead_units(X, W, b):\n    return None\n\n\ncheck("dead_units", dead_units)'


@pytest.fixture
def build(tmp_path, monkeypatch):
    """Build a book of one exercise, and return its page and what is printed as Python exits."""
    monkeypatch.delenv("CI", raising=False)
    new = nbformat.v4
    verdict = new.new_output("execute_result", data={"text/plain": "Not attempted yet."})
    texts = "# Title\n\nRead<!--editors-->, and edit<!--/editors-->.", "## A", "### Exercise 1.1: A"
    last_words = []
    monkeypatch.setattr(pages.atexit, "register", lambda _, *words: last_words.extend(words))
    settings = {"extensions": ["myst_nb", pages.__name__], "nb_execution_mode": "off"}

    def run(builder="html", code=STUB):
        cell = new.new_code_cell(code, metadata={"tags": ["exercise"]}, outputs=[verdict])
        notebook = new.new_notebook(cells=[*map(new.new_markdown_cell, texts), cell])
        notebook.metadata.language_info = {"name": "python"}
        nbformat.write(notebook, tmp_path / "index.ipynb")
        log, site = io.StringIO(), tmp_path / "_build" / builder
        with docutils_namespace():
            Sphinx(tmp_path, None, site, site, builder, settings, log, warningiserror=True).build()
        return (site / "index.html").read_text(encoding="utf-8"), " ".join(map(str, last_words))

    return run


def test_without_npm_the_exercises_are_static_and_one_line_says_why(build, monkeypatch):
    monkeypatch.setenv("PATH", "")
    html, log = build()
    assert log.count("will not run in the page, because npm is not installed") == 1
    assert "dead_units" in html and "Run this in Jupyter" in html
    assert "data-exercise" not in html and "Not attempted" not in html
    assert "Read." in html and "Do the exercises in Jupyter" in html


def test_an_exercise_whose_check_does_not_exist_fails_the_build(build):
    with pytest.raises(ExtensionError, match=r"Exercise 1\.1 has no check: .*my_own"):
        build("singlehtml", STUB.replace("dead_units", "my_own"))


def test_in_ci_that_is_a_failure(build, monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("CI", "true")
    with pytest.raises(ExtensionError, match="npm is not installed"):
        build()


def test_the_pdf_needs_no_runtime_and_shows_no_verdict(build, monkeypatch):
    monkeypatch.setenv("PATH", "")
    html, log = build("singlehtml")
    assert "npm" not in log and "Read, and edit." in html
    assert "dead_units" in html and "Not attempted" not in html


def test_only_a_whole_download_is_kept(tmp_path, monkeypatch):
    statuses = [0, 1, 0, 0]  # npm works and pip fails; then both work

    def run(command, **_):
        return subprocess.CompletedProcess(command, statuses.pop(0), "", "retrying\nERROR: offline")

    monkeypatch.setattr(runtime, "KEPT", tmp_path)
    monkeypatch.setattr(runtime, "program", str)
    monkeypatch.setattr(subprocess, "run", run)
    with pytest.raises(
        runtime.Unavailable, match=r"^pip could not fetch NumPy \(ERROR: offline\)$"
    ):
        runtime.fetch()
    assert list(tmp_path.iterdir()) == []
    assert runtime.fetch() == runtime.fetch()  # a second download would find no status left
