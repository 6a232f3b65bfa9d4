"""What the book contains, for the site, the handout, the marker and the tests."""

import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

CHAPTERS = Path(__file__).parents[1] / "chapters"
GUIDE = "teaching"
_CHECK = re.compile(r'\s*^check\("(\w+)", \1\)\s*\Z', re.MULTILINE)
_HEADING = re.compile(r"### Exercise (\d+\.\d+): (.*)")


class Exercise(NamedTuple):
    number: str  # such as "6.2"
    title: str
    name: str = ""  # of its check, and of the reader's function; empty if it is answered in words


def with_solutions() -> bool:
    """False for the students' edition, which has no solutions and no teaching guide."""
    if (setting := os.environ.get("XORCORE_SOLUTIONS") or "yes") not in ("yes", "no"):
        raise ValueError(f"SOLUTIONS must be yes or no, not {setting!r}.")
    return setting == "yes"


def pages(chapters: Path = CHAPTERS) -> list[Path]:
    """The sources of this edition, in the order of the _toc.yml beside their folder, if any."""
    import yaml  # type: ignore[import-untyped]  # here, since the marking page's Python has none

    sources, toc = {path.stem: path for path in _sources(chapters)}, chapters.parent / "_toc.yml"
    names = _listed(yaml.safe_load(toc.read_bytes())) if toc.exists() else sources
    return [sources[n] for n in names if n in sources and (n != GUIDE or with_solutions())]


def cells(page: Path | str) -> list[Any]:
    """Those of a notebook. Any other page has none."""
    return json.loads(Path(page).read_bytes())["cells"] if Path(page).suffix == ".ipynb" else []


def tags(cell: Any) -> list[str]:
    return list(cell["metadata"].get("tags", []))


def left_out(chapters: Path = CHAPTERS) -> list[Path]:
    """The sources that are not in this edition."""
    return sorted(set(_sources(chapters)) - set(pages(chapters)))


def _sources(chapters: Path) -> list[Path]:
    return sorted([*chapters.glob("*.ipynb"), *chapters.glob("*.md")])


def _listed(entry: Any) -> Iterator[str]:
    """The names of the pages in a table of contents, however it is nested."""
    if isinstance(entry, dict):
        yield from (Path(entry[key]).stem for key in ("root", "file") if key in entry)
        entry = list(entry.values())
    for part in entry if isinstance(entry, list) else ():
        yield from _listed(part)


def split_check(code: str) -> tuple[str, str]:
    """The name of an exercise cell's check, and its code without the line that calls it."""
    if not (call := _CHECK.search(code)):
        raise ValueError(f'An exercise must end with check("name", name), unlike:\n{code}')
    return call[1], code[: call.start()]


def exercises(cells: list[Any]) -> list[Exercise]:
    """Every exercise among a notebook's cells, in order."""
    found: list[Exercise] = []
    for cell in cells:
        source = "".join(cell["source"])
        if cell["cell_type"] == "markdown" and (heading := _HEADING.match(source)):
            found.append(Exercise(*heading.groups()))
        elif "exercise" in tags(cell):
            name, _ = split_check(source)
            if not found or found[-1].name:
                raise ValueError(f"{name} needs a heading of its own, like ### Exercise 3.2: Title")
            found[-1] = found[-1]._replace(name=name)
    return found


def all_exercises(chapters: Path = CHAPTERS) -> list[Exercise]:
    return [exercise for page in pages(chapters) for exercise in exercises(cells(page))]
