"""Mark a notebook by running it: an exercise passes if any call of `check` passes it."""

import functools
import json
import re
from collections.abc import Hashable, Iterable
from contextlib import suppress
from pathlib import Path

from extensions import contents
from extensions.python_in_page import runtime
from tools.mark import isolation
from tools.mark.checking import NOT_ATTEMPTED, merit
from tools.mark.page import PagePython
from tools.mark.replay import Checking, replay
from tools.mark.work import Cell
from xorcore.exercises import Verdict

_MOST_STOPS = 10  # in one notebook, after which it is given up


class Notebook:
    """One student's notebook, and the best verdicts that running it has given so far."""

    def __init__(self, cells: list[Cell], exercises: Iterable[str]) -> None:
        self.verdicts: dict[str, Verdict] = {}
        self._cells = cells
        self._own = {k for k, cell in enumerate(cells) if cell.source.strip() not in _book_cells()}
        # The cells that define each exercise's function, or check it.
        self._places = {name: self._find(name) for name in exercises}
        self._faults = ""  # those of the last run
        self._stops: dict[Hashable, str] = {}  # the steps to skip, and what each was checking

    def mark(self, page: PagePython, folder: Path, seconds: float) -> None:
        """Run more of the notebook for as long as an answer fails: the book's cells are slow."""
        answers = {k for places in self._places.values() for k in places}
        self._run(answers, folder, seconds)
        if self._own != answers:
            self._run(self._own, folder, seconds)
        if self.disputed() or self._misses_a_name_from_the_book():
            self._stops.clear()
            self._run(set(range(len(self._cells))), folder, seconds)
        for name, cell in self.disputed().items():
            if "raised SyntaxError" in self.verdicts[name].message:  # their Python may be newer
                with suppress(runtime.Unavailable):
                    self._note(name, page.judge(name, cell.source))

    def disputed(self) -> dict[str, Cell]:
        """The exercises that have not passed, each with a cell whose output says otherwise."""
        shown = ((name, self._cells[k]) for name, ks in self._failing().items() for k in ks)
        return {name: cell for name, cell in shown if cell.shows_correct}

    def _find(self, name: str) -> list[int]:
        naming = re.compile(
            rf"""\b(def\s+{name}\b|{name}\s*=|import\b.*\b{name}\b)|["']{name}["']"""
        )
        return [k for k in sorted(self._own) if naming.search(self._cells[k].source)]

    def _failing(self) -> dict[str, list[int]]:
        passed = {name for name, verdict in self.verdicts.items() if verdict.passed}
        return {
            name: places
            for name, places in self._places.items()
            if places and name not in passed and self.verdicts.get(name) != NOT_ATTEMPTED
        }

    def _run(self, whole: set[int], folder: Path, seconds: float) -> None:
        """After a hang or a crash, start again without the statement that caused it."""
        sources = [cell.source for cell in self._cells]
        for _ in range(_MOST_STOPS - len(self._stops)):
            if not (failing := self._failing()):
                return
            arguments = sources, whole, failing, self._stops
            outcome = isolation.run(replay, *arguments, folder=folder, seconds=seconds)
            self._faults = " ".join(map(str, outcome.sent))
            for message in outcome.sent:
                if isinstance(message, tuple):
                    self._note(*message)
            if not outcome.fault:
                return
            last = outcome.sent[-1] if outcome.sent else None
            blamed = last.exercise if isinstance(last, Checking) else ""
            if blamed:
                self._note(blamed, Verdict("failed", outcome.fault))
            self._stops[outcome.step] = blamed
        for name in self._failing():
            self.verdicts.setdefault(
                name, Verdict("failed", "Too much of the notebook hangs or crashes.")
            )

    def _note(self, name: str, verdict: Verdict) -> None:
        self.verdicts[name] = max(verdict, self.verdicts.get(name, verdict), key=merit)

    def _misses_a_name_from_the_book(self) -> bool:
        book = " ".join(cell.source for k, cell in enumerate(self._cells) if k not in self._own)
        missing = re.findall(r"name '(\w+)' is not defined", self._faults)
        return not set(missing).isdisjoint(re.findall(r"\w+", book))


@functools.cache
def _book_cells() -> set[str]:
    books = (json.loads(path.read_bytes()) for path in contents.notebooks())
    return {"".join(cell["source"]).strip() for book in books for cell in book["cells"]}
