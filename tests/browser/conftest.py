"""A freshly built site, and Chromium pages that cannot reach any other host."""

import functools
import os
import shutil
import subprocess
import sys
import threading
from collections import defaultdict
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from filelock import FileLock
from playwright.sync_api import sync_playwright

from tools import chromium
from worked import ROOT

from .firefox import launch
from .tab import Tab

NO_OTHER_HOST = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
UNWANTED = (
    # Every new window would spend most of a second preparing its address bar's menus.
    *("PreloadTopChromeWebUI", "WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "InitialWebUI"),
    # Our list replaces Playwright's, so it repeats what calls other hosts or delays a page.
    *("AimEnabled", "LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying"),
    *("OptimizationHints", "PreconnectToSearch", "HttpsUpgrades", "PaintHolding"),
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose"),
)


# Not for the session: Playwright's event loop must be closed before nbval starts its own.
@pytest.fixture(scope="package")
def browser():
    path = chromium.find()
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(chromium.NOT_FOUND)
    with sync_playwright() as playwright:
        features = f"--disable-features={','.join(UNWANTED)}"
        yield chromium.launch(playwright, path, *NO_OTHER_HOST, features)


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("No Firefox on PATH.")
    with launch(program, tmp_path_factory.mktemp("profile")) as running:
        yield running


@pytest.fixture(scope="session")
def build(tmp_path_factory):
    """Build the book with a Sphinx builder, and return the folder that it fills."""
    ours = tmp_path_factory.getbasetemp()
    shared = ours.parent if "PYTEST_XDIST_WORKER" in os.environ else ours

    def run(builder):
        output = shared / builder
        main = "from jupyter_book.cli.main import main; main()"
        options = [
            "--warningiserror",
            "--keep-going",
            "--builder",
            builder,
            "--path-output",
            output,
        ]
        with FileLock(shared / f"{builder}.lock"):  # the first worker builds for all
            if not (output / "built").exists():
                subprocess.run([sys.executable, "-c", main, "build", ROOT, *options], check=True)
                (output / "built").touch()
        return output / "_build" / builder

    return run


@pytest.fixture(scope="session")
def site(build):
    return build("html")


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def served(site):
    """The site's address on localhost."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(QuietHandler, directory=site))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield f"http://127.0.0.1:{server.server_port}"
    server.shutdown()
    server.server_close()


@pytest.fixture(scope="package")
def idle_tabs(browser):
    """Tabs to use again, by their options. A used one loads a page in half the time."""
    return defaultdict(list)


@pytest.fixture
def visit(browser, idle_tabs):
    """Open a URL. The test fails if the page logs a problem or asks for another host."""
    used = []

    def open_page(url, width=1280, color_scheme="light", reduced_motion="no-preference", **options):
        idle = idle_tabs[repr(options)]
        tab = idle.pop() if idle else Tab(browser, options)
        used.append((tab, idle))
        tab.page.set_viewport_size({"width": width, "height": 900})
        tab.page.emulate_media(
            media="null", color_scheme=color_scheme, reduced_motion=reduced_motion
        )
        tab.page.goto(url)
        return tab.page

    yield open_page
    problems = []
    for tab, idle in used:
        problems += tab.clear()
        idle.append(tab)
    assert problems == []
