"""Find the installed Chromium and start it, for the marker, the PDF and the browser tests."""

import os
import shutil

from playwright.sync_api import Browser, Playwright

SETTING = "XORCORE_BROWSER"
NOT_FOUND = f"No Chromium or Chrome on PATH. Install one, or set {SETTING} to its path."
_NAMES: tuple[str, ...] = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
)
_NAMES += (  # their installers leave these off the PATH
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
_UNWANTED = (
    # Every new window would spend most of a second preparing its address bar's menus.
    *("PreloadTopChromeWebUI", "WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "InitialWebUI"),
    # Our list replaces Playwright's, so it repeats what calls other hosts or delays a page.
    *("AimEnabled", "LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying"),
    *("OptimizationHints", "PreconnectToSearch", "HttpsUpgrades", "PaintHolding"),
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose"),
)


def find() -> str | None:
    if chosen := os.environ.get(SETTING):
        if path := shutil.which(chosen):
            return path
        raise FileNotFoundError(f"{SETTING} is {chosen!r}, which is not a program.")
    return next(filter(None, map(shutil.which, _NAMES)), None)


def launch(playwright: Playwright, path: str, *more_flags: str, sandbox: bool = False) -> Browser:
    flags = ["--disable-quic", f"--disable-features={','.join(_UNWANTED)}"]
    return playwright.chromium.launch(
        executable_path=path, args=[*flags, *more_flags], chromium_sandbox=sandbox
    )
