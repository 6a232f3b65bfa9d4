"""Tell whose each file is. A download has one layout, and only names at its top are parsed."""

import io
import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import groupby

from extensions.marking.files import ZIP, Allowance, File, tidy, unzip

_MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
_CANVAS = re.compile(
    r"(?:(?P<name>(?:(?!_assignsubmission_)[^A-Z])*?)_)??(?P<late>LATE_|late_)?"
    r"(?P<id>anon_(?!LATE_)[^\W_]+|(?<=_)\d+)_(?:(?P<upload>\d+)_|(?=(?:text|link)\.html$))(?P<file>.+)"
)
_GROUP = re.compile(r"(?i)(group|team)([ _-].*|\d*|[a-z])")
NO_GROUPS = "Group work is not supported, since a group's id could be taken for a student's."


@dataclass
class Student:
    name: str
    id: str = ""
    late: bool = False
    files: list[File] = field(default_factory=list)  # named as the student named them

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.id else self.name


def find_students(given: list[File]) -> tuple[list[Student], list[File]]:
    """The students in one zip or in a folder's files, and the files that belong to nobody."""
    zipped = len(given) == 1 and len(given[0].parts) == 1
    try:
        files = unzip(given[0].open(), Allowance(2 * 10**9, 100_000)) if zipped else tidy(given)
    except ValueError as error:
        raise ValueError(f"{given[0].name} was refused: {error}. Give a zip or a folder.") from None
    students, strays = _sort(files, zipped)
    if groups := [student for student in students if student.id and _GROUP.fullmatch(student.name)]:
        raise ValueError(f"{groups[0]} is a group. {NO_GROUPS}")
    return students, [file for file in strays if file.parts[-1]]


def names_agree(one: str, other: str) -> bool:
    """False only if they plainly differ: "smithzoe" agrees with "Smith, Zoë"."""
    ours, theirs = _words(one), _words(other)
    pairs = (ours, "".join(theirs)), (theirs, "".join(ours))
    return not (ours and theirs) or any(
        all(word in whole for word in words) or any(w in whole for w in words if len(w) > 2)
        for words, whole in pairs
    )


def _words(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", name.casefold())
    return re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))


def _sort(files: list[File], zipped: bool) -> tuple[list[Student], list[File]]:
    entries = _entries(files)
    layouts = [_by_label(entries, _MOODLE), _by_label(entries, _CANVAS)]
    folders = {name: group for name, group in entries.items() if _is_folder(group)}
    plain = [name for name in folders if not any(name in layout for layout in layouts)]
    if len(plain) == 1 and not any(layouts):
        inside = _inside(folders[plain[0]])
        if _is_download(_entries(inside), by_hand=zipped and len(entries) == 1):
            students, lost = _sort(inside, zipped)
            strays = [file for file in files if file.parts[0] != plain[0]]
            return students, strays + [f._replace(parts=(plain[0], *f.parts)) for f in lost]
    layouts.append({name: Student(ZIP.sub("", name), files=_own(folders[name])) for name in plain})

    # The layout that accounts for most students is the download's, and the rest are strays.
    sizes = [len({(each.name, each.id) for each in layout.values()}) for layout in layouts]
    if not any(sizes):
        fault = "no subfolders for its students, nor files named as Canvas or Moodle names them"
        raise ValueError(f"The download has {fault}.")
    chosen, *rivals = (layout for layout, n in zip(layouts, sizes, strict=True) if n == max(sizes))
    if rivals:
        both = f"{min(chosen)!r} and {min(rivals[0])!r}"
        raise ValueError(f"The download mixes two layouts, as in {both}. Mark them apart.")
    owners: dict[str, list[Student]] = defaultdict(list)
    for part in chosen.values():
        known = owners[part.id or part.name]
        if same := next((each for each in known if names_agree(each.name, part.name)), None):
            same.late, same.files = same.late or part.late, same.files + part.files
        else:
            known.append(part)
    strays = [file for file in files if file.parts[0] not in chosen]
    return [student for known in owners.values() for student in known], strays


def _by_label(entries: dict[str, list[File]], pattern: re.Pattern[str]) -> dict[str, Student]:
    found = {}
    for entry, files in entries.items():
        # Canvas makes no folders, so one with such a name is taken for a student's own.
        if (label := pattern.fullmatch(entry)) and (pattern is _MOODLE or not files[0].parts[1:]):
            own, late = _own(files, label["file"]), bool(label.groupdict().get("late"))
            found[entry] = Student(label["name"] or label["id"], label["id"], late, own)
    return found


def _is_download(entries: dict[str, list[File]], by_hand: bool) -> bool:
    """Whether the only folder wraps a class, and is not one student's."""
    canvas = [found for name in entries if (found := _CANVAS.fullmatch(name))]
    uploads = {found["id"]: (found["name"], found["upload"]) for found in canvas}
    real = {upload for upload in uploads.values() if len(upload[1] or "text") > 2}  # not ex_6_1_a
    return (
        any(map(_MOODLE.fullmatch, entries))
        or (len(real) > 1 and 2 * len(canvas) >= len(entries))
        or (by_hand and 2 * sum(map(_is_folder, entries.values())) > len(entries))
    )


def _entries(files: list[File]) -> dict[str, list[File]]:
    """The files, by the name at the top of their paths."""
    groups = groupby(files, lambda file: file.parts[0])  # `tidy` has put them in order
    return {name: list(group) for name, group in groups if name}


def _is_folder(entry: list[File]) -> bool:
    return len(entry[0].parts) > 1 or bool(ZIP.search(entry[0].name))


def _own(entry: list[File], top: str = "") -> list[File]:
    """The files of an entry, with `top` in place of its name."""
    start = (top,) if top else ()
    renamed = (file._replace(parts=start + file.parts[1:] or file.parts) for file in entry)
    return [file for file in renamed if file.parts[-1]]


def _inside(entry: list[File]) -> list[File]:
    if len(entry[0].parts) > 1:
        return [file._replace(parts=file.parts[1:]) for file in entry if file.parts[1:]]
    try:
        return unzip(io.BytesIO(entry[0].read()), Allowance())
    except ValueError:  # it is reported when it is marked, as a student's
        return []
