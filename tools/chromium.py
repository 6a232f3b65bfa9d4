"""Find the installed Chromium and start it, for the marker, the PDF and the browser tests."""

import os
import shutil

from playwright.sync_api import Browser, Playwright

SETTING = "XORCORE_BROWSER"
NOT_FOUND = f"No Chromium or Chrome on PATH. Install one, or set {SETTING} to its path."
_NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"]
# Their installers leave these off the PATH.
_NAMES += ["/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"]
_NAMES += [r"C:\Program Files\Google\Chrome\Application\chrome.exe"]


def find() -> str | None:
    if chosen := os.environ.get(SETTING):
        if path := shutil.which(chosen):
            return path
        raise FileNotFoundError(f"{SETTING} is {chosen!r}, which is not a program.")
    return next(filter(None, map(shutil.which, _NAMES)), None)


def launch(playwright: Playwright, path: str, *flags: str, sandbox: bool = False) -> Browser:
    args = ["--disable-quic", *flags]
    return playwright.chromium.launch(executable_path=path, args=args, chromium_sandbox=sandbox)
