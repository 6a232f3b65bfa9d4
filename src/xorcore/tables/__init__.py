"""Your own table: read it, split it, compare candidates, test once, and predict new rows."""

from ._comparing import TableComparison, TableModel, TableReport, compare_table
from ._origin import TableWarning
from ._reading import read_table
from ._splitting import TableSplit, split_table

__all__ = [
    "TableComparison",
    "TableModel",
    "TableReport",
    "TableSplit",
    "TableWarning",
    "compare_table",
    "read_table",
    "split_table",
]
