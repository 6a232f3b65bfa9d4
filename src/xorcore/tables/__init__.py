"""Your own table: read it, split it, compare candidates, test once, and predict new rows."""

from ._comparing import TableComparison as TableComparison
from ._comparing import TableModel as TableModel
from ._comparing import TableReport as TableReport
from ._comparing import compare_table as compare_table
from ._origin import TableWarning as TableWarning
from ._reading import read_table as read_table
from ._splitting import TableSplit as TableSplit
from ._splitting import split_table as split_table
