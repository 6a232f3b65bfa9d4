"""Mark one student: read each file, check each record, and run each answer once.

This yields each request for the student's own Python (desk.py), with its time limit, and is sent
the reply. If that Python hangs or crashes, the reply has only a `fault`, and a new one takes over.
"""

import re
from collections.abc import Callable, Generator
from functools import partial
from typing import Any, get_args

from extensions.marking.files import Allowance, expand
from extensions.marking.marks import Marks, State, Verdict

Steps = Generator[dict[str, Any], dict[str, Any], Any]

_DOCUMENT = re.compile(r"(?i)\.(pdf|docx?|odt|rtf|pages|pptx?|png|jpe?g|gif|heic|svg|mp4|mov)$")
_MOST_BYTES = 400_000_000  # of one student's other files
_LEAST_SECONDS = 60  # for what runs no code of the student's
_MOST_ANSWERS = 20  # to one exercise
_LONGEST_MESSAGE, _LONGEST_TEXT = 500, 20_000
_UNREAD = "could not be read: "


def hand_over(marks: Marks, give: Callable[[bytes], None]) -> list[str]:
    """Give the bytes of each file that may hold work or help it, and return their names."""
    names, room = [], _MOST_BYTES
    for file in (inner for each in marks.student.files for inner in expand(each, Allowance())):
        marks.files[file.name] = "for a person to read"
        if _DOCUMENT.search(file.name):
            continue
        try:
            if len(data := file.read()) > room:
                raise ValueError(f"with it, the work is larger than {_MOST_BYTES // 10**6} MB")
        except ValueError as error:
            marks.files[file.name] = f"{_UNREAD}{error}"
        else:
            give(data)
            names.append(file.name)
            room -= len(data)
    return names


def mark(marks: Marks, names: list[str], seconds: float, records: bool) -> Steps:
    """Ends by returning `marks`, filled in."""
    exercises, longer = [each.name for each in marks.verdicts], max(seconds, _LEAST_SECONDS)
    works = []
    for place, name in enumerate(names):
        work = yield dict(do="read", seconds=longer, place=place, name=name, exercises=exercises)
        if "answers" not in work:
            marks.files[name] = _UNREAD + work.get("damage", "it is too large or too tangled")
            continue
        works.append((name, work))
        marks.files[name] = "read" if work["is_known"] else marks.files[name]
        for key, text in work["written"].items():
            both = dict.fromkeys([marks.written.get(key, ""), text])  # two files may differ
            marks.written[key] = _clip("\n\n".join(both).strip(), _LONGEST_TEXT)

    seen: dict[str, str] = {}  # a record is often handed in both loose and with the answers
    for _, work in works if records else ():
        for name, text in work["records"].items():
            if seen.setdefault(text.strip(), name) == name:
                yield from _examine(marks, name, text, longer)

    unread = [f"{name} {fate}." for name, fate in marks.files.items() if fate.startswith(_UNREAD)]
    doubt = " ".join(unread)
    if not unread and not any(work["is_known"] for _, work in works):
        doubt = "No notebook, script or answers file was handed in."
    for exercise in marks.verdicts:
        verdict = yield from _best(exercise.name, works, partial(_run, names, seconds))
        if doubt and verdict.state in ("blank", "failed"):
            verdict = Verdict("unsure", _clip(doubt), verdict.file, verdict.code)
        marks.verdicts[exercise] = verdict
    if marks.total is not None:
        marks.notes += unread
    marks.is_done = True
    return marks


def _examine(marks: Marks, name: str, record: str, seconds: float) -> Steps:
    finding = yield dict(do="summarise", seconds=seconds, text=record)
    if "fault" not in finding and not finding["reason"]:
        finding |= yield dict(do="reproduce", seconds=seconds, text=record)
    if "fault" in finding:
        finding["reason"] = f"It could not be run again. {finding['fault']}"
    marks.findings.append({"reproduced": "could not be checked"} | finding | {"file": name})
    if finding.get("reproduced") == "no":
        marks.notes.append(f"{name} is not reproduced. {finding['reason']}")
    elif not finding.get("seeds"):
        marks.notes.append(f"{name} {_UNREAD}{finding['reason']}")


def _best(exercise: str, works: list[tuple[str, Any]], run: Callable[..., Steps]) -> Steps:
    """Of several answers to one exercise, the best counts."""
    given = ((file, *answer) for file, work in works for answer in work["answers"])
    own = ((file, tuple(steps), code) for file, name, steps, code in given if name == exercise)
    answers, best = dict.fromkeys(own), Verdict()
    for file, steps, code in list(answers)[-_MOST_ANSWERS:]:
        verdict = yield from run(exercise, file, steps, code)
        verdict.file, verdict.code = file, _clip("\n\n".join(steps) + code, _LONGEST_TEXT)
        if verdict.state == "passed":
            return verdict
        if verdict.state != "blank":
            best = max(verdict, best, key=lambda each: get_args(State).index(each.state))
    if len(answers) > _MOST_ANSWERS:
        best.state, best.message = "unsure", f"Only its last {_MOST_ANSWERS} answers were run."
    for file, work in works:
        if best.state == "blank" and exercise in work["misplaced"]:
            message = f"{file} has what may be an answer, but not as code that can be run."
            best = Verdict("unsure", message, file, _clip(work["misplaced"][exercise], 2000))
        if exercise in work["shown_correct"] and best.state == "failed":
            best.query = f'{file} shows "Correct", but it does not pass when it is run again.'
    return best


def _run(names: Any, seconds: float, exercise: str, file: str, steps: Any, code: str) -> Steps:
    before = yield dict(do="prepare", seconds=seconds, names=names, file=file, steps=steps)
    if "fault" in before or before.get("exhausted"):
        fault = before.get("fault", "It ran out of memory.")
        return Verdict("unsure", _clip(f"The code that it relies on did not finish. {fault}"))
    reply = yield dict(do="judge", seconds=seconds, exercise=exercise, code=code)
    # The student's code has run, so a reply may be anything.
    state, error = reply.get("state"), before.get("error") or ""
    if state == "passed":
        return Verdict("passed", _clip(reply.get("message")))
    if missing := reply.get("missing"):
        return Verdict("unsure", _clip(f"It needs {missing}, which cannot be run here."))
    if before.get("doubt"):
        return Verdict("unsure", _clip(f"The code that it relies on fails here: {before['doubt']}"))
    if fault := reply.get("fault"):
        return Verdict("failed", fault, query=f"{fault} It has 0, unless you find it right.")
    if state == "blank" or (steps and not error and reply.get("found") is False):
        return Verdict()
    if state == "failed":
        return Verdict("failed", _clip(f"{error} {reply.get('message')}".strip()))
    return Verdict("unsure", "The code interfered with its check.")


def _clip(text: object, longest: int = _LONGEST_MESSAGE) -> str:
    whole = str(text)
    return whole if len(whole) <= longest else f"{whole[: longest - 6]} [cut]"
