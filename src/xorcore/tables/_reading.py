"""From a file or a DataFrame to typed columns."""

import difflib
from collections.abc import Iterable
from os import PathLike, fspath
from pathlib import Path

import pandas as pd

from xorcore import _checks, _limits
from xorcore._display import quoted

from ._cells import as_text
from ._columns import convert
from ._files import read_grid
from ._layout import column_name, column_names, find_table, line_up
from ._origin import Arrays, Origin, Request, Rows, Table, recall, remember, warn

Source = str | PathLike[str] | pd.DataFrame


def read_table(
    source: Source,
    *,
    sheet: str | None = None,
    header_row: int | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
    missing: Iterable[str | float] = (),
    text: Iterable[str] = (),
) -> pd.DataFrame:
    """Read a text file or a workbook into a DataFrame of numbers and text, with NaN for blanks.

    If a file can be read in two ways, the error names the argument that settles it.

    Args:
        source: A path, or a DataFrame, whose text is read by the same rules.
        sheet: The name of a sheet, for a workbook with tables on several.
        header_row: The row of column names, counting from 1 as a spreadsheet does. With 0 there
            is none, and the names are "column 1", "column 2" and so on.
        separator: The character between cells.
        encoding: For text that is not UTF-8, UTF-16 or Windows-1252, such as "cp1251".
        decimal: "." or ",": whether 1.234 is a little over one or over a thousand.
        missing: More values that stand for a blank, such as "unknown" or -999.
        text: Columns to keep as written, as categories, even if they look like numbers.
    """
    _checks.one_of("decimal", decimal, (None, ".", ","))
    if header_row is not None:
        header_row = _checks.whole_number("header_row", header_row, least=0)
    _checks.instance("separator", separator or "", str)
    _checks.instance("encoding", encoding or "", str)
    if separator is not None and (len(separator) != 1 or separator in '"\r\n'):
        raise ValueError(f"separator must be one character, such as ';', not {separator!r}.")
    for_files = sheet, header_row, separator, encoding
    if isinstance(source, pd.DataFrame) and for_files != (None,) * 4:
        raise ValueError("sheet, header_row, separator and encoding are for files only.")
    missing = [*map(as_text, _checks.one_or_many(missing))]
    text = [*map(column_name, _checks.one_or_many(text))]
    typed, origin = read(source, Request(*for_files, decimal, missing, text))
    warn(origin.doubts)
    origin.notes, origin.doubts, origin.percentages = origin.notes + origin.doubts, [], []
    table = Table(typed)
    table.index = source.index if isinstance(source, pd.DataFrame) else pd.RangeIndex(len(table))
    remember(table, origin, typed.index)
    return table


def read(source: Source, request: Request) -> tuple[pd.DataFrame, Origin]:
    arrays, rows, origin = _load(source, request)
    if request.like.places and origin.places and arrays.keys() <= origin.places.keys():
        arrays = line_up(arrays, rows, request, origin)
    wanted = request.columns or [*filter(None, [request.target]), *request.ignore, *request.text]
    if absent := [name for name in wanted if name not in arrays]:
        spare = {name.casefold(): name for name in arrays if name not in wanted}
        hint = f"It has {quoted(arrays, 12)}. Does read_table need header_row (0 for none)?"
        nearest = difflib.get_close_matches(absent[0].casefold(), spare, n=1)
        if nearest and not absent[0].startswith("column "):
            hint = f"Did you mean {spare[nearest[0]]!r}?"
        raise ValueError(f"The table has no column {quoted(absent)}. {hint}")
    origin.missing += [*request.missing, *request.like.missing]
    return convert(arrays, rows, request, origin), origin


def _load(source: Source, request: Request) -> tuple[Arrays, Rows, Origin]:
    if isinstance(source, str | PathLike):
        grid, origin = read_grid(Path(source).expanduser(), request)
        return *find_table(grid, fspath(source), request, origin), origin
    if not isinstance(source, pd.DataFrame):
        hint = " For one row, use table.iloc[[0]]." if isinstance(source, pd.Series) else ""
        raise ValueError(f"A table is a path or a DataFrame, not {type(source).__name__}.{hint}")
    if source.empty:
        raise ValueError(f"The table is empty: its shape is {source.shape}.")
    _limits.enforce("cells", source.size, _limits.CELLS)
    origin, rows = recall(source)
    names = column_names(source.columns, origin.doubts)
    if source.columns.equals(pd.RangeIndex(len(names))):  # as from pd.read_csv(header=None)
        origin.width = len(names)
        if request.target in names and origin.width < request.like.width:
            raise ValueError("There are fewer numbered columns, which may have shifted. Give all.")
    return {name: source.iloc[:, k].array for k, name in enumerate(names)}, rows, origin
