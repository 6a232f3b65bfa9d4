"""Text for notebooks and terminals. A table's first row is its header; every cell stays text."""

import sys
import textwrap
from collections.abc import Iterable, Sequence
from html import escape
from typing import Any


def printable(text: str) -> str:
    """Escape any of a reader's own letters that the output stream cannot encode."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return text.encode(encoding, "backslashreplace").decode(encoding)


def wrap(sentence: str) -> str:
    """Fold a sentence to fit a phone."""
    return textwrap.fill(printable(sentence), 48, subsequent_indent="  ", break_on_hyphens=False)


def listed(items: Sequence[object], most: int = 5) -> str:
    shown = ", ".join(map(str, items[:most]))
    return shown if len(items) <= most else f"{shown} and {len(items) - most:,} more"


def quoted(items: Iterable[object], most: int = 5) -> str:
    return listed([repr(item) for item in items], most)


def in_order(rows: Any) -> list[Any]:
    """An array of row labels, sorted if they are numbers or dates."""
    return sorted(rows) if rows.dtype.kind in "iufM" else list(rows)


def name_rows(rows: Any, most: int = 5) -> str:
    """Labels other than whole numbers may be people's names, so they are only counted."""
    noun, is_numbered = "rows" if len(rows) > 1 else "row", rows.dtype.kind in "iu"
    return f"{noun} {listed(sorted(rows), most)}" if is_numbered else f"{len(rows):,} {noun}"


def text_table(caption: str, rows: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    return printable("\n".join([caption, *lines]))


def html_table(caption: str, rows: list[list[str]]) -> str:
    def line(row: list[str], tag: str) -> str:
        return "<tr>" + "".join(f"<{tag}>{_plain(cell)}</{tag}>" for cell in row) + "</tr>"

    body = "".join(line(row, "td") for row in rows[1:])
    head = f"<caption>{_plain(caption)}</caption><thead>{line(rows[0], 'th')}</thead>"
    opening = '<table class="dataframe tex2jax_ignore mathjax_ignore">'
    return f"{opening}{head}<tbody>{body}</tbody></table>"


def _plain(text: str) -> str:
    # Notebooks typeset $..$ and \(..\) in HTML, but not when an element splits the delimiters.
    return escape(text).replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")
