"""Where a table came from, what is told of its rows, and how that travels with a DataFrame."""

import hashlib
import json
import warnings
from collections.abc import Collection, Iterable
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple, TypeAlias

import pandas as pd

ONE_COLUMN = "\x1f"  # the separator of a file that has none
Arrays = dict[str, Any]  # each column's cells, by its name
Column: TypeAlias = "pd.Series[Any]"
Rows: TypeAlias = "pd.Index[Any]"  # as messages should number them


@dataclass
class Origin:
    file: dict[str, Any] | None = None  # as in the record
    path: str | None = None
    digest: str = ""
    encoding: str = "cp1252"  # of text that is not Unicode
    separator: str | None = None
    decimal: str | None = None  # as given, or as some number shows it
    assumed: list[str] = field(default_factory=list)  # columns whose 1.234 had nothing to go by
    missing: list[str] = field(default_factory=list)
    units: dict[str, tuple[str, float]] = field(default_factory=dict)  # and the largest size
    percentages: list[float] = field(default_factory=list)  # a workbook's, until it is converted
    # Without a header: each column's place in the file, and the cells in a row, blank or not.
    places: dict[str, int] = field(default_factory=dict)
    width: int = 0
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # notes that deserve a warning as well

    @property
    def numbering(self) -> str:
        is_as_read = self.file and not self.file["edited_after_reading"]
        return "as in a spreadsheet" if is_as_read else "by the DataFrame's index"


class Request(NamedTuple):
    """`read_table`'s arguments, and what the table's use demands."""

    sheet: str | None = None
    header_row: int | None = None
    separator: str | None = None
    encoding: str | None = None
    decimal: str | None = None
    missing: Collection[str] = ()
    text: Collection[str] = ()
    numeric: Collection[str] = ()
    target: str = ""
    ignore: Collection[str] = ()
    # For more rows like the training table's: the columns to keep, and how that was read.
    columns: Collection[str] = ()
    like: Origin = Origin()
    known: Collection[str] = ()  # words that were data there


class TableWarning(UserWarning):
    """The table can be used, but something in it may make the result misleading."""


def warn(messages: Iterable[str]) -> None:
    for message in messages:
        warnings.warn(message, TableWarning, stacklevel=3)  # at a public function's caller


class Table(pd.DataFrame):
    """A DataFrame in which a notebook does not typeset "$5 to $9"."""

    @property
    def _constructor(self) -> type["Table"]:
        return Table  # so that .head() and .round() keep this

    def _repr_html_(self) -> str | None:
        with pd.option_context("display.html.use_mathjax", False):
            return super()._repr_html_()  # type: ignore[misc, no-any-return]


def remember(table: pd.DataFrame, origin: Origin, rows: Rows) -> None:
    # One string, because pandas copies `attrs` deeply in every operation.
    numbers = rows.tolist() if origin.file and not origin.file["edited_after_reading"] else None
    table.attrs["xorcore"] = json.dumps([asdict(origin), numbers, fingerprint(table)])


def recall(frame: pd.DataFrame) -> tuple[Origin, Rows]:
    digest = fingerprint(frame)
    if "xorcore" not in frame.attrs:
        return Origin(digest=digest), frame.index
    fields, rows, as_read = json.loads(frame.attrs["xorcore"])
    origin = Origin(**fields)
    if digest != as_read:  # `attrs` outlives sorting and editing, but row numbers do not
        origin.file = origin.file and origin.file | {"edited_after_reading": True}
        origin.units = {name: unit for name, unit in origin.units.items() if unit[0]}
        origin.digest, origin.notes, rows = digest, [], None
    return origin, frame.index if rows is None else pd.Index(rows, name="row")


def fingerprint(frame: pd.DataFrame) -> str:
    try:
        rows = pd.util.hash_pandas_object(frame).to_numpy()
    except TypeError:  # a cell such as a list
        return fingerprint(frame.astype(str))
    return hashlib.sha256(rows.tobytes() + repr(list(frame.columns)).encode()).hexdigest()
