"""The results as HTML. A student's work is the same in the page and in the file that is saved."""

import io
import re
import zipfile
from html import escape
from json import dumps

from extensions.contents import Exercise
from extensions.marking.marks import Marks, Verdict
from extensions.marking.sheets import FINDING, LAST_RUN

_BOXES = {"prediction": "Prediction", "report": "Report"}
_HEAD = """<!doctype html><html lang=en><meta charset=utf-8>
<meta name=viewport content="width=device-width">
<meta http-equiv=Content-Security-Policy content="default-src 'none'; style-src 'unsafe-inline'">
"""


class _Html(str):
    """Markup. Any other value is text, and is escaped."""


def _tag(opening: str, *children: object) -> _Html:
    inside = "".join(each if isinstance(each, _Html) else escape(str(each)) for each in children)
    return _Html(f"<{opening}>{inside}</{opening.split()[0]}>")


def row(place: int, marks: Marks) -> dict[str, str]:
    """A student's line in the list, as markup and as text, and which list that is."""
    bars = (_tag(f"i data-mark={verdict.mark}") for verdict in marks.verdicts.values())
    total, problems = "?" if marks.total is None else marks.total, " ".join(marks.problems())
    cells = _tag("span", marks.student), _tag("span", *bars), _tag("b", total)
    button = _tag(f"button id=student-{place} value={place}", *cells, _tag("small", problems[:300]))
    line = f"{marks.student}: {marks.score}."
    return {"list": "open" if problems else "done", "html": _tag("li", button), "line": line}


def overview(marked: list[Marks], gist: str, files: list[str], notes: list[str]) -> dict[str, str]:
    """The markup of the page's parts, by their ids."""
    buttons = (_tag(f"button value={file}", f"Download {file}") for file in files)
    parts = {"open": "", "done": "", "report": _tag("p id=summary", gist) + _tag("p", *buttons)}
    if notes:
        items = _tag("ul id=notes tabindex=0", *(_tag("li", note) for note in notes))
        parts["report"] += _tag("details open", _tag("summary", "Before you import"), items)
    for place, marks in sorted(enumerate(marked), key=lambda each: each[1].urgency()):
        if found := marks.is_done and row(place, marks):
            parts[found["list"]] += found["html"]
    return parts


def render(marks: Marks, exercises: list[Exercise], with_buttons: bool) -> str:
    late = " Handed in late." if marks.is_late else ""
    parts = [_tag("h2", marks.student), _tag("p", f"Total: {marks.score}.{late}")]
    parts += (_tag("p class=problem", problem) for problem in marks.problems())
    doubts_first = sorted(marks.verdicts.items(), key=lambda each: each[1].state != "unsure")
    parts += (_verdict(exercise, verdict, with_buttons) for exercise, verdict in doubts_first)

    titles = {each.number: f"{each.number} {each.title}" for each in exercises if not each.name}
    if absent := [number for number in titles if not marks.written.get(number)]:
        parts.append(_tag("p", f"No answers file has a written answer to {', '.join(absent)}."))
    titles |= {key: key for key in marks.written if key not in titles | _BOXES} | _BOXES
    for key in filter(marks.written.get, titles):
        text = _tag("blockquote", marks.written[key])
        parts.append(_section(titles[key], text, beside=_tag("small", "not marked")))
    for found in marks.findings:
        keys = (key for key in FINDING[-2:] + FINDING[:-2] if found.get(key, "") != "")
        rows = (cell for key in keys for cell in (_tag("dt", key), _tag("dd", found[key])))
        parts.append(_section("The investigation", _tag("dl", *rows), _tag("p", LAST_RUN)))
    files = (_tag("li", _tag("code", name), f": {fate}") for name, fate in marks.files.items())
    parts.append(_section("Files", _tag("ul", *files)))
    return _tag("article", *parts)


def _section(title: str, *body: _Html, beside: str = "", mark: object = "") -> _Html:
    return _tag(f'section data-mark="{mark}"', _tag("header", _tag("h3", title), beside), *body)


def _verdict(exercise: Exercise, verdict: Verdict, with_buttons: bool) -> _Html:
    def button(value: int) -> _Html:
        state = f"name={exercise.name} value={value} aria-pressed={dumps(verdict.mark == value)}"
        return _tag(f'button {state} aria-label="Give {value} for {exercise.number}"', value)

    mark = "?" if verdict.mark is None else verdict.mark
    beside = _tag("span", button(0), button(1)) if with_buttons else _tag("b", mark)
    body = [_tag("p", verdict.message, "" if verdict.settled is None else f" {verdict.remark}")]
    if verdict.code:
        body += [_tag("pre", verdict.code), _tag("small", f"From {verdict.file}")]
    return _section(" ".join(exercise[:2]), *body, beside=beside, mark=verdict.mark)


def as_zip(marked: list[Marks], exercises: list[Exercise], style: str) -> bytes:
    """A file for each student, which needs no other and can run nothing."""
    buffer, taken = io.BytesIO(), set()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for marks in marked:
            name = "-".join(re.findall(r"[^\W_]+", str(marks.student)[-60:])) or "student"
            while name.casefold() in taken:
                name += "_"
            taken.add(name.casefold())
            body = render(marks, exercises, with_buttons=False)
            page = f"{_HEAD}{_tag('title', marks.student)}<style>{style}</style><main>{body}</main>"
            archive.writestr(f"{name}.html", page.encode(errors="backslashreplace"))
    return buffer.getvalue()
