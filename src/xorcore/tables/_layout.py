"""Where the table is among a file's rows: below any title, above any footnote."""

import re
from collections.abc import Iterable
from itertools import chain, count, zip_longest

import numpy as np
import pandas as pd

from xorcore._checks import Labels
from xorcore._display import name_rows

from ._cells import BLANKS, Cell, parse_number, tidy
from ._files import Grid
from ._origin import Arrays, Origin, Request, Rows

_TITLE = re.compile(r"# |[0-9][-/.:T 0-9]*$")
_NAME = re.compile(r"\S+|[^\W\da-z]\S*( \w+)* [^\W\da-z]\w+")  # such as New York, and not a note
_TOTAL = re.compile(r"(grand )?(totals?|sum|average|mean):?", re.IGNORECASE)


def find_table(grid: Grid, path: str, request: Request, origin: Origin) -> tuple[Arrays, Rows]:
    if not len(filled := np.flatnonzero((grid.cells != "").any(axis=1))):
        raise ValueError("The file is empty.")
    if (start := request.header_row) is None:
        top, known = {n: grid.row(n) for n in filled[:100].tolist()}, {*request.columns}
        named = [n for n, row in top.items() if known and known <= {*map(column_name, row)}]
        named += [0] if request.like.places else []
        start = named[0] if named else _find_header(top, path, request.target)
    if start and start not in filled:
        raise ValueError(f"header_row is {start}, but that row is empty. The first row is 1.")
    body = filled[filled > start]
    headings, last = grid.cells[start], grid.lengths[start] or grid.lengths.max()

    def skip(rows: Labels, told: list[str], what: str) -> Labels:
        if len(rows):
            told.append(f"Skipped {what.format(name_rows(rows))}.")
        return body[~np.isin(body, rows)]

    skip(filled[filled < start], origin.notes, "{}, above the header")
    body = skip(body[(grid.cells == headings).all(1)[body]], origin.notes, "{}: the header again")
    more = _rows_of_headings([*map(grid.row, body[:100])], request) if start else 0
    body = skip(body[:more], origin.doubts, "{}: units or more headings, not values")
    end = len(body)
    while end > 1 and _ends_in_footer(grid, body[:end], _filled([*headings]), request):
        end -= 1
    body = skip(body[end:], origin.doubts, "{}: a total or a note below the table")
    if not end:
        raise ValueError(f"The file has no rows below its header, which is row {start}.")
    skip(np.setdiff1d(np.arange(body[0], body[-1]), filled), origin.notes, "empty {}")

    cells, lengths = grid.cells[body], grid.lengths[body]
    places = np.flatnonzero((headings != "") | (cells != "").any(axis=0)).tolist()
    width = int(np.flatnonzero(headings != "")[-1] if start else places[-1]) + 1
    if origin.separator and len(long := body[(cells[:, last:] != "").any(axis=1)]):
        fault = f"Row {long[0]} has {grid.lengths[long[0]]} cells but the header has {last}"
        advice = "name every column (in R, row.names=FALSE), or give a separator or header_row"
        raise ValueError(f"{fault}. Quote a cell that contains {origin.separator!r}, {advice}.")
    if origin.separator and len(short := body[lengths < width]):
        origin.doubts.append(f"Too few cells in {name_rows(short)}: the last columns are blank.")
    names = column_names(headings[places], origin.doubts)
    if not start:
        origin.places = dict(zip(names, places, strict=True))
        origin.width = width if origin.separator == " " else max(width, int(lengths.min()))
    return {names[k]: cells[:, p] for k, p in enumerate(places)}, pd.Index(body, name="row")


def line_up(arrays: Arrays, rows: Rows, request: Request, origin: Origin) -> Arrays:
    """Name columns without a header after those that they match in the training table."""
    like, target, places = request.like, request.target, request.like.places
    full, used = max(places.values()) + 1, max(origin.places.values()) + 1
    # Blank cells at the end of every row count, unless the training rows had them too.
    found = max(used, min(full, origin.width - (like.width - full)))
    if found == full - 1 and target in places:
        places = {name: p - (p > places[target]) for name, p in places.items() if name != target}
    elif found != full:
        needed = f"the {full} training columns in order, or all of those but the target"
        raise ValueError(f"With no header, rows need {needed}. These have {found}.")
    own = {place: name for name, place in origin.places.items()}
    renamed = {name: own.get(place, "") for name, place in places.items()}
    origin.units = {new: origin.units[old] for new, old in renamed.items() if old in origin.units}
    arrays[""] = np.full(len(rows), "")  # for a column that is all blank
    return {new: arrays[old] for new, old in renamed.items() if old in arrays}


def column_name(heading: object) -> str:
    return " ".join(tidy(str(heading)).split())


def column_names(headings: Iterable[object], doubts: list[str]) -> list[str]:
    given, names = [*map(column_name, headings)], dict[str, None]()
    for position, heading in enumerate(given, 1):
        stem = heading or f"column {position}"
        choices = chain([stem], (f"{stem} ({copy})" for copy in count(2)))
        name = next(n for n in choices if n not in names and (n == heading or n not in given))
        if heading and name != heading:
            doubts.append(f"Two columns are called {heading!r}; the later is now {name!r}.")
        names[name] = None
    return list(names)


def _filled(row: list[Cell]) -> int:
    return len(row) - row.count("")


def _data_cells(row: list[Cell], below: list[list[Cell]]) -> int:
    """How many cells of a row are numbers, or come again further down their column."""
    columns = zip_longest(row, *(other for other in below if other != row), fillvalue="")
    return sum(c not in ("", "-") and bool(parse_number(c) or c in rest) for c, *rest in columns)


def _find_header(rows: dict[int, list[Cell]], path: str, target: str) -> int:
    def data_cells(number: int) -> int:
        return _data_cells(rows[number], [row for later, row in rows.items() if later > number])

    def lacks_corner(row: list[Cell]) -> bool:  # as pandas and R write a header
        return row[0] == "" and _filled(row) == widest - 1 == len(row) - 1

    widest = max(map(_filled, rows.values()))
    start, *wide = [n for n, row in rows.items() if _filled(row) > widest / 2 or lacks_corner(row)]
    # A title can fill several cells too. The header after it is all names, and either it is
    # fuller or the title gives itself away by a number, a date or a comment sign.
    for number in wide[:-1]:
        if data_cells(number) or lacks_corner(rows[start]):
            break
        gain = _filled(rows[number]) - _filled(rows[start])
        if gain > 0 or (gain == 0 and any(_TITLE.match(str(cell)) for cell in rows[start])):
            start = number
    # Below skipped rows, which may have held the real header, one odd cell is enough to ask.
    skipped = any(_filled(row) > 1 for n, row in rows.items() if n < start)
    if data_cells(start) > (0 if skipped else _filled(rows[start]) / 2):
        target = target if target.startswith("column ") else f"column {widest}"
        fault = f"Row {start} looks like data. If it is the header, use header_row={start}."
        code = f"split_table(read_table({path!r}, header_row=0), target={target!r}, seed=0)"
        raise ValueError(f"{fault} If not, columns are 'column 1' to 'column {widest}': {code}")
    return start


def _rows_of_headings(rows: list[list[Cell]], request: Request) -> int:
    """How many of the first rows, up to three, hold no data and have words above numbers."""
    blanks = BLANKS if request.columns else BLANKS - {"-"}  # which may stand for no unit
    words = [["" if str(cell).lower() in blanks else cell for cell in row] for row in rows[:-1][:3]]
    end = 0
    for row in words:
        is_data = _data_cells(row, rows[end + 1 :]) or {*row} & {*request.known} - {""}
        if is_data or _filled(rows[end]) < 2 or not _filled(row):
            break
        end += 1
    pairs = zip(words[0], rows[end], strict=False) if end else ()
    numbers = sum(word != "" and bool(parse_number(under)) for word, under in pairs)
    return end if numbers > 1 or (numbers and len(rows) > 10 and not request.columns) else 0


def _ends_in_footer(grid: Grid, body: Labels, width: int, request: Request) -> bool:
    row = grid.row(body[-1])
    first, *others = (cell for cell in row if cell != "")
    above = grid.cells[body[:-1], row.index(first)]
    if parse_number(first) or first in request.known or first in above:
        return False
    if others or width == 1:
        return bool(_TOTAL.fullmatch(str(first))) and all(map(parse_number, others))
    # A doubtful new row is better answered than dropped. In training, it would have no label.
    may_go = not request.columns and (len(row) == 1 or not _NAME.fullmatch(str(first)))
    return bool(may_go or parse_number(above[0]) or ": " in str(first))
