"""From a file's bytes to its rows of cells, numbered as in a spreadsheet."""

import bz2
import csv
import gzip
import hashlib
import lzma
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from io import BytesIO, StringIO, TextIOWrapper
from itertools import chain, islice
from pathlib import Path
from statistics import mode
from typing import Any
from xml.etree import ElementTree

import numpy as np
import python_calamine as calamine
from charset_normalizer import from_bytes

from xorcore import _limits
from xorcore._display import quoted

from ._cells import PADDED_DASH, Cell, as_cell, parse_number, tidy
from ._origin import ONE_COLUMN, Origin, Request

_PACKED: dict[bytes, Any] = {b"\x1f\x8b": gzip, rb"BZh\d1AY": bz2, b"\xfd7zXZ": lzma}
_DAMAGED = OSError, EOFError, RuntimeError, zlib.error, lzma.LZMAError, zipfile.BadZipFile
_ZIP = b"PK\x03\x04"
_ARFF = r"(?i)(?:\s|%.*)*+@relation\s"
_WEB_PAGE = r"(?i)\s*(<(!|\?xml|(html|head|meta|style|body|div|table)\b)|MIME-Version:)"
_SAMPLE_ROWS = 200
_UNCALCULATED = rb'<c (?![^>]*"str")[^>]*><f[^>]*>(?:[^<]*</f>)?(?:<v ?/>|<v></v>)?</c>'
_MERGED_IN_ODS = rb'number-rows-spanned="(?!1")'  # calamine tells only of an xlsx's
_STYLED_NUMBER = rb'<c [^>]*\bs="(\d+)"[^>/]*>(?:<f[^>]*>(?:[^<]*</f>)?)?<v>-?([\d.]+)<'
_MONTH = r"(jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)\w* \d{4}"
_ONE_VALUE = re.compile(rf"(?i)\d+ 0\d\d|\W \d+|\d+ %|(\d+ )?{_MONTH}|(under|over|\d+ to) \d+")
# In a line cut by spaces: two numbers, a decimal that no unit follows, or a label.
_SEVERAL = r"(?i)(^| )[-\d.]+ ([-\d.]+|(?!to)[a-z]+ \d{1,3})( |$)|\.\d+( \S+ |$)|\b(yes|true)\b"


class Grid:
    def __init__(self, rows: Iterable[list[Cell]], dtype: Any) -> None:
        lengths = [0]  # an empty row 0, so that a row's index is its number

        def counted(width: int = 0) -> Iterator[Cell]:
            for row in rows:
                width = max(width, len(row))
                _limits.enforce("cells", len(lengths) * width, _limits.CELLS)
                lengths.append(len(row))
                yield from row

        flat = np.fromiter(counted(), dtype)
        self.lengths = np.array(lengths)
        written = np.arange(max(lengths)) < self.lengths[:, None]
        self.cells = np.full(written.shape, "", dtype)  # short rows are padded
        self.cells[written] = flat

    def row(self, number: int) -> list[Cell]:
        return list(self.cells[number, : self.lengths[number]])


def read_grid(path: Path, request: Request) -> tuple[Grid, Origin]:
    try:
        _limits.enforce("bytes in the file", path.stat().st_size, _limits.FILE_BYTES)
        content = path.read_bytes()
    except OSError as error:
        raise ValueError(f"Cannot open {str(path)!r}: {error.strerror}.") from None
    sha256 = hashlib.sha256(content).hexdigest()
    file = {"name": path.name, "sha256": sha256, "sheet": None, "edited_after_reading": False}
    origin = Origin(file, str(path.resolve()), sha256 + (request.sheet or ""))
    try:
        content = _unpack(content, origin)
        if content.startswith((_ZIP, b"\xd0\xcf\x11\xe0")):
            return _read_workbook(content, request.sheet, file, origin.doubts), origin
        if request.sheet is not None:
            raise ValueError("sheet is for workbooks, and this file is not one.")
        return _read_text(content, request, origin), origin
    except (*_DAMAGED, calamine.CalamineError, ElementTree.ParseError) as error:
        problem = f"not a sound xlsx workbook or archive ({error}). Get a new copy"
    except (UnicodeError, LookupError):
        tried = request.encoding or "UTF-8, UTF-16 or Windows-1252"
        problem = f"not text in {tried}. Give read_table its encoding=..."
    raise ValueError(f"The file is {problem}, or save it as CSV or xlsx.")


def _unpack(content: bytes, origin: Origin) -> bytes:
    for mark, module in _PACKED.items():
        if re.match(mark, content):
            unpacked = module.open(BytesIO(content)).read(_limits.FILE_BYTES + 1)
            _limits.enforce("bytes unpacked so far", len(unpacked), _limits.FILE_BYTES)
            return _unpack(unpacked, origin)
    if content.startswith(_ZIP):
        archive = zipfile.ZipFile(BytesIO(content))
        size = sum(member.file_size for member in archive.infolist())
        _limits.enforce("bytes unpacked", size, _limits.FILE_BYTES)
        names = [name for name in archive.namelist() if not re.search("__MACOSX|/$", name)]
        if len(names) == 1:
            return _unpack(archive.read(names[0]), origin)
        if not any(name.endswith(".xml") for name in names):  # as a workbook's do
            raise ValueError(f"The zip file holds {quoted(names)}. Unpack it, and choose one.")
        if "content.xml" in names and re.search(_MERGED_IN_ODS, archive.read("content.xml")):
            raise ValueError("The ods has cells that are merged downwards. Save it as xlsx.")
        sheets = [archive.read(name) for name in names if "worksheets/" in name]
        if any(re.search(_UNCALCULATED, sheet) for sheet in sheets):
            origin.doubts.append("Formulas that have no value yet are blank. Open it, and save it.")
        if "xl/styles.xml" in names:
            origin.percentages = _shown_as_percentages(archive.read("xl/styles.xml"), sheets)
    return content


def _read_text(content: bytes, request: Request, origin: Origin) -> Grid:
    # Sample one byte and allow any mess: by its looks, UTF-8 is often taken for Windows-1252.
    known = ["utf_8", "utf_16", request.like.encoding]
    if not (encoding := request.encoding):
        encoding = from_bytes(content, 1, 1, np.inf, known, preemptive_behaviour=False)[0].encoding
    stream = TextIOWrapper(BytesIO(content), encoding, newline="")
    head = tidy(stream.read(200_000) + stream.readline()).lstrip("\ufeff")
    if "\0" in head:
        raise UnicodeError
    if head.startswith("ï»¿"):
        raise ValueError("The file's encoding is marked as UTF-8, but is mixed. Save it again.")
    origin.encoding = origin.encoding if encoding.lower().startswith("utf") else encoding
    if encoding == "cp1252" and not request.encoding:
        latin = [letter.isascii() for letter in head if letter.isalpha()]
        told = origin.doubts if 2 * sum(latin) < len(latin) else origin.notes
        told.append("Read as Windows-1252; if letters look wrong, give read_table an encoding.")
    if re.match(_ARFF, head) and request.header_row is None:
        raise ValueError("This is ARFF. Keep the lines below @data, and read with header_row=0.")
    if re.match(_WEB_PAGE, head):
        raise ValueError("The file is a web page or XML. Save it from a spreadsheet as CSV.")
    # Excel obeys this line and does not show it, so it takes no row number.
    if declared := re.match(r'"?sep=(.)"?[,;\t]*(\r\n?|\n)', head, re.IGNORECASE):
        head = head[declared.end() :]
    separator = request.separator or (declared[1] if declared else _find_separator(head, request))
    origin.separator = separator if separator in head else ONE_COLUMN
    lines = chain(StringIO(head, newline=""), map(tidy, stream))
    # NumPy's strings take a quarter of the memory of Python's.
    return Grid(_split(lines, origin.separator), np.dtypes.StringDType())


def _find_separator(head: str, request: Request) -> str:
    def sample(mark: str) -> list[list[Cell]]:
        try:
            rows = islice(_split(StringIO(head, newline=""), mark, strict=False), _SAMPLE_ROWS)
            return [[cell for cell in row if cell or mark != " "] for row in rows if row]
        except ValueError:
            return []

    def regular(mark: str) -> int:
        return max(Counter(len(row) for row in sample(mark) if len(row) > 1).values(), default=0)

    if head.partition("\n")[0].strip() in request.columns:
        return ONE_COLUMN
    # On a tie the comma loses, because it also occurs inside numbers.
    best, spaced = max(f"\t;|{(request.like.separator or '').strip()},", key=regular), sample(" ")
    widths = [*map(len, spaced)] or [0]
    alike = regular(" ") + (widths[0] == widths[-1] - 1)  # R's header lacks a cell
    if widths[0] < 2 or not alike >= 0.9 * len(spaced) > 2 * regular(best):
        return best
    rows = [row for row in spaced if len(row) == mode(widths)]
    is_laid_out = len(re.findall(r'" +\S|\S +"|\S  +\S', head)) > 1  # quoted, or lined up
    if is_laid_out or mode(widths) > 3 or {*request.columns, request.target} & {*rows[0]}:
        return " "
    if rows[0] != spaced[0] and any(map(parse_number, rows[0])):  # a header of another length
        return best
    lines = [" ".join(map(str, row)) for row in rows[1:] or rows]
    if any(re.search(_SEVERAL, line) and not parse_number(line) for line in lines):
        return " "
    others = [line for line in lines if not _ONE_VALUE.fullmatch(line)]
    has_numbers = any(map(parse_number, chain(*rows)))
    if not has_numbers or (others != lines and all(map(parse_number, others))):
        return best
    advice = "Give read_table separator=' ' for several columns, or separator=',' for one."
    raise ValueError(f"Spaces may part the columns, or {lines[0]!r} may be one cell. {advice}")


def _split(lines: Iterable[str], separator: str, strict: bool = True) -> Iterator[list[Cell]]:
    # Only a strict reader notices an unclosed quote, but it objects to spaces after a closed one.
    ends = re.escape(separator.strip(" ")) + r"\r\n"
    loose = re.compile(rf'"(?<![^{ends} ]"") +(?=[{ends}]|\Z)')
    padded = re.compile(rf'(?<![^{ends}])("?) - +\1(?![^{ends}])')

    def clean(line: str) -> str:
        # Excel pads its dash for 0. A single space proves nothing where every cell has one.
        if " - " in line and (" -   " in line or separator in line.replace(f" {separator} ", "")):
            line = padded.sub(PADDED_DASH, line)
        return loose.sub('"', line) if '" ' in line else line

    cleaned, number = map(clean, lines), 1
    try:
        for row in csv.reader(cleaned, delimiter=separator, skipinitialspace=True, strict=strict):
            yield [*map(str.strip, row)]
            number += 1
    except csv.Error as error:
        fault = f"Row {number} has a quotation mark that does not pair up, or a huge cell ({error})"
        advice = f"Correct it, or give read_table a separator other than {separator!r}."
        raise ValueError(f"{fault}. {advice}") from None


def _read_workbook(content: bytes, sheet: str | None, file: Any, doubts: list[str]) -> Grid:
    book = calamine.load_workbook(BytesIO(content))

    def rows(name: str, most: int | None = None) -> Iterator[list[Cell]]:
        try:
            found = book.get_sheet_by_name(name)
        except calamine.CalamineError as error:
            problem = f"The sheet {name!r} is damaged, or has too many cells ({error})."
            if most is None:
                raise ValueError(f"{problem} Delete any stray cell, and save it again.") from None
            return doubts.append(f"{problem} It was skipped.")
        size = 0 if most else int(np.prod(np.add(found.end or 0, 1)))
        _limits.enforce(f"cells on the sheet {name!r}", size, _limits.CELLS)
        table = found.to_python(skip_empty_area=False, nrows=most)
        for (top, left), (bottom, _) in found.merged_cell_ranges or ():
            for values in table[top + 1 : bottom + 1]:  # not sideways, which would widen a title
                values[left : left + 1] = table[top][left : left + 1]
        for row in ([*map(as_cell, values)] for values in table):
            while row[-1:] == [""]:
                row.pop()
            yield row

    names, visible = book.sheet_names, calamine.SheetVisibleEnum.Visible
    if sheet is None:
        shown = (each.name for each in book.sheets_metadata if each.visible == visible)
        tables = [n for n in shown if sum(len(row) > 1 for row in rows(n, _SAMPLE_ROWS)) > 1]
        sheet, *others = tables or names[:1]
        if others:
            advice = f"Choose one, as in read_table(..., sheet={sheet!r})."
            raise ValueError(f"The workbook has tables on {quoted(tables, 12)}. {advice}")
    if sheet not in names:
        raise ValueError(f"The workbook has no sheet {sheet!r}; it has {quoted(names, 12)}.")
    file["sheet"] = sheet
    return Grid(rows(sheet), object)


def _shown_as_percentages(style_sheet: bytes, sheets: list[bytes]) -> list[float]:
    """The sizes of the numbers that an xlsx formats with %, which calamine does not tell."""
    styles = ElementTree.fromstring(style_sheet)
    codes = {f.get("numFmtId"): f.get("formatCode", "") for f in styles.iterfind("{*}numFmts/*")}
    formats = {"9", "10"} | {key for key, code in codes.items() if re.search(r'(?<![\\"])%', code)}
    numbered = enumerate(styles.iterfind("{*}cellXfs/*"))
    used = {number for number, style in numbered if style.get("numFmtId") in formats}
    cells = (cell for sheet in sheets if used for cell in re.finditer(_STYLED_NUMBER, sheet))
    return [float(cell[2]) for cell in cells if int(cell[1]) in used]
