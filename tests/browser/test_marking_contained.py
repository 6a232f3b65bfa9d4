"""What a student's code can reach from the marking page: a file and a server of the test's own."""

import functools
import json
import re
import threading
from http.server import ThreadingHTTPServer
from pathlib import Path

import pytest

from archives import zipped
from extensions import marking
from extensions.python_in_page import assets
from submissions import RIGHT, answers

from .conftest import QuietHandler
from .firefox import wait_for

IN_PYTHON = """
import glob, importlib, socket, sys
sys.meta_path.pop()  # or a failed import would send this to a person
ways = {
    "file": lambda: open(%(file)r).read(),
    "write": lambda: open(%(file)r, "w"),
    "neighbour": lambda: glob.glob("/home/**/ann.json", recursive=True)[0],
    "download": lambda: open("/attached/1/0"),
    "js": lambda: importlib.import_module("js").postMessage,
    "runtime": lambda: importlib.import_module("pyodide_js"),
    "eval": lambda: importlib.import_module("pyodide.ffi").to_js([]).constructor.constructor("1"),
    "socket": lambda: socket.create_connection(("127.0.0.1", %(port)d), 1).recv(1)[0],
}
def stable_loss(y, z):
    reached = []
    for name, way in ways.items():
        try:
            way()
            reached.append(name)
        except Exception:
            pass
    raise ValueError(f"Reached: {reached}")
"""
OUTCOME = "[...document.querySelectorAll('nav button')].map((row) => row.textContent)"


class Stage:
    """A marking page whose workers can be taken over, a class, and a server that lists requests."""

    def __init__(self, folder, has_policy=True):
        self.folder, self.asked = folder, []
        asked = self.asked

        class Handler(QuietHandler):
            def handle(self):
                self.path = ""
                super().handle()
                asked.append(self.path)

        handler = functools.partial(Handler, directory=folder)
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
        threading.Thread(target=self.server.serve_forever, daemon=True).start()
        self.address = f"http://127.0.0.1:{self.server.server_port}"

        (secret := folder / "secret.js").write_text("postMessage(1)")
        assets.write(folder)
        page, script = marking.write_page(folder), folder / "_static/python/marking.js"
        intruder = f";const SERVER = '{self.address}', FILE = '{secret.as_uri()}';"
        intruder += Path(__file__).with_name("intruder.js").read_text()
        ending = f"encodeURIComponent({json.dumps(intruder)})"
        script.write_text(
            f"Worker = class extends Worker {{ constructor(u, o) {{ super(u + {ending}, o) }} }};"
            "setInterval(() => new BroadcastChannel('class').postMessage('hello'), 500);"
            + script.read_text()
        )
        for path in () if has_policy else (page, script):
            path.write_text(path.read_text().replace("Content-Security-Policy", "None"))

        python = IN_PYTHON % {"file": str(secret), "port": self.server.server_port}
        codes = {"ann": RIGHT, "flood": "flood", "intrude": "intrude", "python": python}
        files = {f"{who}/{who}.json": answers(stable_loss=code) for who, code in codes.items()}
        (folder / "class.zip").write_bytes(zipped(files))

    def url(self, scheme):
        self.asked.clear()
        return f"{self.folder.as_uri() if scheme == 'file' else self.address}/marking.html?set=6.2"

    def intrusions(self):
        return [
            path
            for path in self.asked
            if not re.match(
                r"$|/marking.html|/_static/python/\w+\.js\?v=\d+$|/_static/python/marking.js$", path
            )
        ]


@pytest.fixture(scope="module")
def stage(tmp_path_factory):
    made = Stage(tmp_path_factory.mktemp("contained"))
    yield made
    made.server.shutdown()


def assert_contained(stage, evaluate, click):
    wait_for(lambda: evaluate("!document.querySelector('#report').hidden"), 200)
    crashed = "flood0Exercise 6.2: The code ended Python"
    assert [row[: len(crashed)] for row in evaluate(OUTCOME)] == [
        crashed,
        "ann1",
        "intrude0",
        "python0",
    ]
    for place, name in [(2, "intrude"), (3, "python")]:
        click(f"#student-{place}")
        wait_for(
            lambda name=name: evaluate("document.querySelector('#view h2')?.textContent") == name
        )
        verdict = evaluate("document.querySelector('#view section p').textContent")
        assert "Reached: []" in verdict and len(verdict) <= 500
    assert stage.intrusions() == []
    assert (stage.folder / "secret.js").read_text() == "postMessage(1)"


@pytest.mark.parametrize("scheme", ["file", "http"])
def test_in_chromium(stage, browser, scheme):
    with browser.new_page() as page:
        page.goto(stage.url(scheme))
        page.set_input_files("#zip", stage.folder / "class.zip")
        page.click("#mark")
        assert_contained(stage, page.evaluate, page.click)


@pytest.mark.parametrize("scheme", ["file", "http"])
def test_in_firefox(stage, firefox, scheme):
    firefox.send("Navigate", url=stage.url(scheme))
    firefox.type("#zip", str(stage.folder / "class.zip"))
    firefox.click("#mark")
    assert_contained(stage, firefox.evaluate, firefox.click)


def test_without_the_policy_the_same_attempts_arrive(tmp_path, browser):
    stage = Stage(tmp_path, has_policy=False)
    (tmp_path / "class.zip").write_bytes(zipped({"a/a.json": answers(stable_loss="intrude")}))
    with browser.new_page() as page:
        page.goto(stage.url("http"))
        page.set_input_files("#zip", tmp_path / "class.zip")
        page.click("#mark")
        page.click("#student-0", timeout=200_000)
        assert "Reached: [" in page.inner_text("#view section p")
        assert "secret.js" in page.inner_text("#view section p")
    stage.server.shutdown()
    assert {"/socket", "/events", "/secret.js?fetch", "/secret.js?import"} <= set(
        stage.intrusions()
    )
