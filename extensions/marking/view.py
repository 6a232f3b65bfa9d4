"""One student's work as HTML: the same in the page and in the file that is saved."""

import io
import re
import zipfile
from html import escape

from extensions.marking.marks import Exercise, Marks, Verdict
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


def render(marks: Marks, exercises: list[Exercise], with_buttons: bool) -> str:
    late = " Handed in late." if marks.is_late else ""
    parts = [_tag("h2", marks.student), _tag("p", f"Total: {marks.score}.{late}")]
    parts += (_tag("p class=problem", problem) for problem in marks.problems())
    for exercise, verdict in sorted(marks.verdicts.items(), key=lambda v: v[1].state != "unsure"):
        parts.append(_verdict(exercise, verdict, with_buttons))

    titles = {each.number: f"{each.number} {each.title}" for each in exercises if not each.name}
    if absent := [number for number in titles if not marks.written.get(number)]:
        parts.append(_tag("p", f"No answers file has a written answer to {', '.join(absent)}."))
    titles |= {key: key for key in marks.written if key not in titles | _BOXES} | _BOXES
    for key in filter(marks.written.get, titles):
        text = _tag("blockquote", marks.written[key])
        parts.append(_section(titles[key], text, beside=_tag("small", "not marked")))
    for found in marks.findings:
        keys = (key for key in FINDING[-2:] + FINDING[:-2] if found.get(key, "") != "")
        rows = (_tag("div", _tag("dt", key), _tag("dd", found[key])) for key in keys)
        parts.append(_section("The investigation", _tag("dl", *rows), _tag("p", LAST_RUN)))
    files = (_tag("li", _tag("code", name), f": {fate}") for name, fate in marks.files.items())
    parts.append(_section("Files", _tag("ul", *files)))
    return _tag("article", *parts)


def _section(title: str, *body: _Html, beside: str = "", attributes: str = "") -> _Html:
    return _tag(f"section {attributes}", _tag("header", _tag("h3", title), beside), *body)


def _verdict(exercise: Exercise, verdict: Verdict, with_buttons: bool) -> _Html:
    def button(value: int) -> _Html:
        state = f"value={value} aria-pressed={'true' if verdict.mark == value else 'false'}"
        return _tag(f'button {state} aria-label="Give {value} for {exercise.number}"', value)

    mark = "?" if verdict.mark is None else verdict.mark
    beside = _tag("span", button(0), button(1)) if with_buttons else _tag("b", mark)
    body = [_tag("p", verdict.message, "" if verdict.settled is None else f" {verdict.remark}")]
    if verdict.code:
        body += [_tag("pre", verdict.code), _tag("small", f"From {verdict.file}")]
    attributes = f"data-name={exercise.name} data-mark={verdict.mark}"
    return _section(" ".join(exercise[:2]), *body, beside=beside, attributes=attributes)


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
