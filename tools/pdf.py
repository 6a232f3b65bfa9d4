"""Print the book's single-page build to a PDF with the installed Chromium."""

import shutil
import sys
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, sync_playwright

from tools import chromium

_FOOTER = '<div class="pageNumber" style="width: 100%; text-align: center; font-size: 9px"></div>'


def entry_page(folder: Path) -> str:
    """The page to open. Sphinx puts it in chapters/, but its paths start from the folder above."""
    (folder / "searchindex.js").touch()  # the theme asks for it, but this build writes none
    return shutil.copyfile(folder / "chapters/index.html", folder / "book.html").resolve().as_uri()


def prepare(page: Page) -> None:
    """Lay out the loaded book for paper, with its maths typeset and its solutions unfolded."""
    page.emulate_media(media="print", color_scheme="light")
    page.add_style_tag(path=Path(__file__).with_name("print.css"))
    page.evaluate("document.querySelectorAll('article details').forEach(d => d.open = true)")
    page.evaluate("MathJax.startup.promise.then(() => document.fonts.ready).then(() => null)")
    # Links between sections would otherwise point at files on the machine that printed them.
    page.evaluate("""() => {
        for (const link of document.querySelectorAll('article a[href]')) {
            if (link.protocol !== 'file:') continue;
            const target = link.hash.slice(link.hash.lastIndexOf('#') + 1);
            if (document.getElementById(target)) link.setAttribute('href', `#${target}`);
            else link.removeAttribute('href');
        }
    }""")


def write(page: Page, path: Path) -> None:
    margins: Any = dict(display_header_footer=True, header_template="<br>", footer_template=_FOOTER)
    paper: Any = dict(prefer_css_page_size=True, print_background=True)
    page.pdf(path=path, outline=True, tagged=True, **paper, **margins)


if __name__ == "__main__":
    folder, target = map(Path, sys.argv[1:])
    path = chromium.find() or sys.exit(chromium.NOT_FOUND)
    with sync_playwright() as playwright:
        page = chromium.launch(playwright, path).new_page()
        page.goto(entry_page(folder))
        prepare(page)
        write(page, target)
    print(f"The PDF is {target}.")
