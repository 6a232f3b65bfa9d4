"""What the book contains, for the site, the handout, the marker and the tests."""

import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import yaml  # type: ignore[import-untyped]

CHAPTERS = Path(__file__).parents[1] / "chapters"

GUIDE = "teaching"
_CHECK = re.compile(r'\s*^check\("(\w+)", \1\)\s*\Z', re.MULTILINE)
_HEADING = re.compile(r"### Exercise (\d+\.\d+): (.*)")


class Exercise(NamedTuple):
    number: str  # such as "6.2"
    title: str
    name: str = ""  # of its check, and of the reader's function; empty if it is answered in words
    blank: str = ""  # the code that the reader starts from
    solution: str = ""  # Markdown; empty if the notebook has none


def with_solutions() -> bool:
    """False for the students' edition, which has no solutions and no teaching guide."""
    setting = os.environ.get("XORCORE_SOLUTIONS") or "yes"
    if setting not in ("yes", "no"):
        raise ValueError(f"SOLUTIONS must be yes or no, not {setting!r}.")
    return setting == "yes"


def pages(chapters: Path = CHAPTERS) -> list[Path]:
    """The sources of this edition, in the order of the _toc.yml beside their folder, if any."""
    sources = {path.stem: path for path in _sources(chapters)}
    toc = chapters.parent / "_toc.yml"
    names = _listed(yaml.safe_load(toc.read_bytes())) if toc.exists() else sources
    return [
        sources[name] for name in names if name in sources and (name != GUIDE or with_solutions())
    ]


def notebooks(chapters: Path = CHAPTERS) -> list[Path]:
    return [path for path in pages(chapters) if path.suffix == ".ipynb"]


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
    if isinstance(entry, list):
        for part in entry:
            yield from _listed(part)


def split_check(code: str) -> tuple[str, str]:
    """The name of an exercise cell's check, and its code without the line that calls it."""
    call = _CHECK.search(code)
    if not call:
        raise ValueError(f'An exercise must end with check("name", name), unlike:\n{code}')
    return call[1], code[: call.start()]


def exercises(notebook: Mapping[str, Any]) -> list[Exercise]:
    """Every exercise of a notebook, in order."""
    found: list[Exercise] = []
    for cell in notebook["cells"]:
        source, tags = "".join(cell["source"]), cell["metadata"].get("tags", [])
        if cell["cell_type"] == "markdown" and (heading := _HEADING.match(source)):
            found.append(Exercise(*heading.groups()))
        elif "exercise" in tags:
            name, blank = split_check(source)
            if not found or found[-1].name:
                raise ValueError(f"{name} needs a heading of its own, like ### Exercise 3.2: Title")
            found[-1] = found[-1]._replace(name=name, blank=blank)
        elif "solution" in tags and found:
            found[-1] = found[-1]._replace(solution=source)
    return found


def coding_exercises(notebook: Mapping[str, Any]) -> list[Exercise]:
    """Those that have a check."""
    return [exercise for exercise in exercises(notebook) if exercise.name]
