"""Read one of a student's files as a notebook, answers or a record, whatever it is called."""

import html
import json
import re
from dataclasses import dataclass, field
from typing import Any

from extensions.marking.notebooks import find_answers

_BLANK = r"[^)]*\):(\s*#.*\n)*\s*return None\b"  # from its parameters on
_HOLDS_WORK = re.compile(r"(?i)\.(ipynb|json|rar|7z|tar|tgz|gz)(\.txt)?$")


@dataclass
class Work:
    """What a file holds. An answer is its exercise, the statements to run first, and its code."""

    is_known: bool = True
    answers: list[tuple[str, list[str], str]] = field(default_factory=list)
    misplaced: dict[str, str] = field(default_factory=dict)  # code that is not where it can run
    shown_correct: list[str] = field(default_factory=list)  # by a notebook's stored output
    written: dict[str, str] = field(default_factory=dict)
    records: dict[str, str] = field(default_factory=dict)  # as text, by name


def read_work(name: str, data: bytes, exercises: list[str]) -> Work:
    """Raises ValueError if the file may hold answers, but cannot be read."""
    text = data.decode(json.detect_encoding(data), "replace")
    if re.search(r"(?i)\.py(\.txt)?$", name):
        return _notebook([{"cell_type": "code", "source": text}], exercises)
    content = _load(text)
    try:
        match content:
            case {"cells": cells}:
                return _notebook(cells, exercises)
            case {"answers": _}:
                return _answers(content, name, exercises)
    except (LookupError, TypeError, AttributeError):
        raise ValueError("it is not laid out as a notebook or an answers file") from None
    if _is_record(name, content):
        return Work(records={name: text})
    is_cut = content is None and re.match(r'\s*\{\s*"(cells|format|nbformat|metadata)"', text)
    if is_cut or (_HOLDS_WORK.search(name) and (content is None or ".ipynb" in name)):
        raise ValueError("it is damaged, or of a kind that cannot be opened here")
    if name.lower().endswith((".html", ".htm")):
        text = html.unescape(re.sub(r"<[^<>]*>", "", re.sub(r"</p>|<br ?/?>", "\n", text)))
    return Work(is_known=False, misplaced=_misplaced([text], exercises))


def _notebook(cells: Any, exercises: list[str]) -> Work:
    code, prose, correct = [], [], ""
    for cell in cells:
        source = "".join(cell["source"])
        if cell["cell_type"] == "code":
            code.append(source)
            correct += source if "Correct." in str(cell.get("outputs")) else ""
        elif not {"solution", "hint"}.intersection(cell.get("metadata", {}).get("tags", [])):
            prose.append(source)
    answers = [(*answer, "") for answer in find_answers(code, exercises)]
    unanswered = [name for name in exercises if all(name != each[0] for each in answers)]
    misplaced = _misplaced(code, unanswered) | _misplaced(prose, exercises)
    shown = [name for name in exercises if re.search(f"['\"]{name}['\"]", correct)]
    return Work(answers=answers, misplaced=misplaced, shown_correct=shown)


def _answers(content: Any, name: str, exercises: list[str]) -> Work:
    if content["format"] != 1:
        raise ValueError(f"its format is {content['format']!r:.20}, not 1")
    saved, files = content["answers"], content.get("files") or {}
    work = Work(written={key: str(text) for key, text in (content.get("written") or {}).items()})
    for exercise in saved.keys() & exercises:
        match saved[exercise]:
            case {"code": str(code)}:
                work.answers.append((exercise, [], code))
            case damaged:
                work.misplaced[exercise] = repr(damaged)
    scratch = map(str, (content.get("scratch") or {}).values())
    work.misplaced |= _misplaced([*scratch, *work.written.values()], exercises)
    for inner, text in files.items():
        if _is_record(inner, _load(str(text))):
            work.records[f"{inner} in {name}"] = str(text)
    return work


def _misplaced(texts: list[str], exercises: list[str]) -> dict[str, str]:
    """Each exercise's function, if it is written out anywhere and is not the blank."""
    patterns = {name: rf"def\s+{name}\s*\((?!{_BLANK})[\s\S]{{0,2000}}" for name in exercises}
    found = ((name, re.search(patterns[name], text)) for name in exercises for text in texts)
    return {name: code[0] for name, code in found if code}


def _load(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _is_record(name: str, content: Any) -> bool:
    if content is None:
        return name.endswith("record.json")  # a damaged one, which held no answers
    return isinstance(content, dict) and ("candidates" in content or "tests" in content)
