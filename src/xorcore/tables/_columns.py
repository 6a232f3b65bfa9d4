"""What each column holds, numbers or text, and which of its cells are blank."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NoReturn

import numpy as np
import pandas as pd

from xorcore._display import quoted

from ._cells import BLANKS, PADDED_DASH, Cell, Number, as_cell, as_text, gist, parse_number
from ._origin import ONE_COLUMN, Arrays, Column, Origin, Request, Rows

_CODES = {  # a column is text if all its cells have the first form, and one has the second
    r"\d+(-|E\d+)?": r"0\d+|\d{16,}|.*E.*",  # as a number, 007 or 1E2 would lose its spelling
    r"\d+-": ".*",
    r"(0?[1-9]|1[0-2])\.(19|20)?\d\d|(19|20)\d\d\.(0[1-9]|1[0-2])": r"0\d.*|.*\d{4}.*",  # months
}
_MEASURE = r"-?[\d.,']*\d( \d{3})*(?![A-Z]$) ?(?P<unit>(°|[^\W\d])[\w/]{0,7}\.?)"  # but not 4B
_TWO_WAYS = "can be read two ways. Give read_table decimal='.' or decimal=','."
_FRACTIONS = "fractions"  # stored numbers shown with %, which match either way of writing them
_PLAIN = "-+0123456789.eE"
_PROVES_POINT = re.compile(r"(?![-+]?[1-9][0-9]{0,2}\.[0-9]{3}$).*\.")

Readings = dict[str, Any]  # a column's numbers, under each decimal mark that fits them all


def convert(arrays: Arrays, rows: Rows, request: Request, origin: Origin) -> pd.DataFrame:
    kept = request.columns or [name for name in arrays if name not in request.ignore]
    readers = {name: _Reader(name, arrays[name], rows, request, origin) for name in kept}
    columns = {name: reader.interpret() for name, reader in readers.items()}
    numeric = {name: column for name, column in columns.items() if isinstance(column, dict)}
    evidence, like = [*numeric.values()], request.like
    for name in request.ignore:  # whose numbers still show the decimal mark
        with suppress(ValueError):
            evidence.append(_Reader(name, arrays[name], rows, Request(), Origin()).interpret())
    shown = {next(iter(each)) for each in evidence if isinstance(each, dict) and len(each) == 1}
    is_alike = origin.separator in (like.separator, ONE_COLUMN)
    inherited = origin.decimal or (like.decimal if is_alike else None)
    origin.decimal = None if len(shown) > 1 else next(iter(shown), request.decimal or inherited)
    return pd.DataFrame(columns | {n: readers[n].settle(numeric[n]) for n in numeric}, rows)


@dataclass
class _Reader:
    """Reads one column, whose cells become Python objects only while they are needed."""

    name: str
    raw: Any
    rows: Rows
    request: Request
    origin: Origin
    unit: str | None = None  # unknown for values stored as numbers
    hints_at_thousands = False

    def interpret(self) -> Any:  # a finished column, or its Readings
        name, raw, note = self.name, self.raw, self.origin.notes.append
        numeric = name in self.request.numeric
        as_written = name in self.request.text or (raw.dtype.name == "category" and not numeric)
        if raw.dtype.kind in "iuf" and not as_written:
            return dict.fromkeys(".,", raw.to_numpy(float, na_value=np.nan))

        cells = pd.Series(raw.astype(object), dtype=object)
        if not isinstance(raw, np.ndarray):  # a DataFrame's values may be anything
            cells = pd.Series([*map(as_cell, cells.where(cells.notna(), ""))], dtype=object)
        if missing := self.origin.missing:
            dashes = [PADDED_DASH] if "-" in missing else []
            cells = cells.mask(cells.isin([*missing, *dashes, *map(gist, missing)]), "")
        if as_written:
            return _text(cells, {""}).astype("category")
        distinct: list[Cell] = cells.unique().tolist()
        blanks = {c for c in distinct if isinstance(c, str) and c.lower() in BLANKS}
        present = [cell for cell in distinct if cell not in blanks]
        if not numeric:
            if any(all(_fits(k, present)) and any(_fits(v, present)) for k, v in _CODES.items()):
                note(f"{name!r} is kept as text, because it looks like codes or months.")
                return _text(cells, blanks)
            if all(_fits(r"\d+-?", present)) and (odd := [c for c in present if "-" in str(c)]):
                advice = f"Put its sign first, or give read_table text=[{name!r}]."
                self.refuse(cells.isin(odd), f"may be a negative number or a code. {advice}")
            if not blanks and all(str(cell).casefold() in ("true", "false") for cell in present):
                return (cells.str.casefold() == "true").array
            if not present and (meant := _meant_as_values(blanks, [])):
                return _text(cells, blanks - meant)  # a few new rows may all say "None"
        texts = [cell for cell in present if isinstance(cell, str)]
        self.unit = "" if texts else None
        is_usual = self.request.decimal != "," and PADDED_DASH not in blanks
        if is_usual and (plain := _plain_numbers(cells, texts, blanks)):
            return {".": plain["."]} if self.request.decimal else plain

        parsed = {cell: number for cell in present if (number := parse_number(cell))}
        if not (words := [cell for cell in present if cell not in parsed]):
            if PADDED_DASH in blanks:
                note(f"In {name!r}, a padded dash is 0, as in Excel; missing=['-'] makes it blank.")
            return self.written_numbers(cells, parsed | {PADDED_DASH: Number({".": 0, ",": 0})})
        self.refuse_words_among_numbers(cells, words, [*parsed])
        if len(parsed) > len(words):
            note(f"{name!r} is kept as text: {len(words)} of its values are not numbers.")
        blanks -= _meant_as_values(blanks, words)
        if spelt := sorted(blanks - {""}):
            note(f"In {name!r}, {quoted(spelt)} is read as a blank.")
        return _text(cells, blanks)

    def refuse_words_among_numbers(self, cells: Column, words: list[Cell], parsed: Any) -> None:
        numeric = self.name in self.request.numeric
        or_text = "" if numeric else f"; if the column holds categories, text=[{self.name!r}]"
        units = [found["unit"] for found in _fits(_MEASURE, words) if found]
        is_uniform = len(units) == len(words) > 3 and len({*units}) == 1
        if is_uniform or (len(units) > max(10, len(words) / 2) and len({*units}) <= 3):
            advice = f"Take the unit off its cells{or_text}."
            self.refuse(cells.isin(words), f"is in a column measured in {units[0]!r}. {advice}")
        in_words, in_numbers = cells.isin(words).sum(), cells.isin(parsed).sum()
        few_words = len(words) <= 3 and (in_numbers >= in_words or len(parsed) > 10)
        if numeric or few_words or in_numbers >= 9 * in_words:
            advice = f"If it means a blank, use read_table(..., missing={words[:10]!r}){or_text}"
            if cells.iloc[0] == words[0]:
                advice += f"; if it is the header, header_row={self.rows[0]}"
            self.refuse(cells.isin(words[:1]), f"is not a number. {advice}.")

    def written_numbers(self, cells: Column, parsed: dict[Cell, Number]) -> Readings:
        units = {n.unit: cell for cell, n in parsed.items() if any(n.values.values())}
        signs = [unit for unit in units if unit]
        if _clash({*units}):
            first, second = (units[unit] for unit in [*signs, ""][:2])
            advice = f"Use one unit, or for categories give read_table text=[{self.name!r}]."
            self.refuse(cells.isin([second]), f"is not in the unit of {first!r}. {advice}")
        if signs:
            self.unit = signs[0]
            how = "as fractions: 50% is 0.5" if self.unit == "%" else f"without its {self.unit}"
            self.origin.notes.append(f"{self.name!r} is read {how}.")
        # Three places of decimals are odd beside a bare 613, and in most currencies.
        is_mixed = any(_fits(r"[^-(\d.,]*[1-9]\d\d?([^\d.,]\D*)?", parsed))
        self.hints_at_thousands = is_mixed or bool({*signs} - {"$", "£", "%"})
        marks = self.request.decimal or ".,"
        misfits = {m: [cell for cell, n in parsed.items() if m not in n.values] for m in marks}
        if all(misfits.values()):
            mark = min(misfits, key=lambda mark: len(misfits[mark]))
            problem = f"is not a number with the decimal mark {mark!r}. Write the column one way."
            self.refuse(cells.isin(misfits[mark]), problem)
        values = {m: {c: n.values[m] for c, n in parsed.items()} for m in marks if not misfits[m]}
        return {mark: cells.map(values[mark]).to_numpy(float) for mark in values}

    def settle(self, readings: Readings) -> Any:
        origin, trained = self.origin, self.request.like.decimal
        values, *others = readings.values()
        if others and (differ := ~np.isnan(values) & (values != others[0])).any():
            values = readings[origin.decimal or "."]
            is_fraction = (abs(values) < np.fmax(*map(abs, readings.values()))).any()
            is_odd = self.hints_at_thousands and not (trained and trained == origin.decimal)
            if origin.decimal is None and origin.separator in (",", ONE_COLUMN) and is_fraction:
                origin.assumed.append(self.name)  # between commas, 1.234 is an ordinary decimal
            if (is_fraction and is_odd) or not (origin.decimal or self.name in origin.assumed):
                self.refuse(differ, _TWO_WAYS)
        if trained == "," and self.name in origin.assumed:
            raise ValueError(f"In its file, the column {self.name!r} {_TWO_WAYS}")
        values = np.where(pd.Series(values).isin([*map(gist, origin.missing)]), np.nan, values)
        if (huge := abs(values) > 1e150).any():  # the variance would overflow
            self.refuse(huge, "is infinite or too large. Correct it, or leave it blank.")
        if largest := float(np.nanmax(abs(values), initial=0)):
            self.check_unit(largest)
        if self.raw.dtype.kind in "iu" and not (self.origin.missing or np.isnan(values).any()):
            return self.raw  # as floats, long integers would lose digits
        whole = ((values % 1 == 0) & (abs(values) < 1e15)).all()
        return values.astype("int64") if whole else values

    def check_unit(self, largest: float) -> None:
        # Stored numbers keep the unit that they were read with, unless scaled up since. With
        # none, they may be the fractions that percentages stand for, if none is above 1.
        name, units = self.name, self.origin.units
        if self.unit is None and largest in self.origin.percentages:
            units[name] = _FRACTIONS, largest
        elif self.unit is not None or largest > max(1, units.get(name, ("", 1))[1]):
            units[name] = self.unit or "", largest
        both = [side[name][0] for side in (self.request.like.units, units) if name in side]
        if _clash({*both} - {_FRACTIONS}):
            old, new = (unit or "plain numbers" for unit in both)
            raise ValueError(f"{name!r} is in {old} in training, but in {new} here. Use one unit.")

    def refuse(self, wrong: Any, problem: str) -> NoReturn:
        first = int(np.argmax(wrong))
        cell = as_text(self.raw[first])
        raise ValueError(f"Row {self.rows[first]}, column {self.name!r}: {cell!r} {problem}")


def _fits(pattern: str, cells: Any) -> Any:
    return map(re.compile(pattern).fullmatch, map(str, cells))


def _clash(units: set[str]) -> bool:
    return len(units - {""}) > 1 or units == {"", "%"}  # 4 may stand beside $4, but not 4%


def _text(cells: Column, blanks: set[str]) -> Any:
    codes, distinct = pd.factorize(cells)
    return pd.Series([np.nan if c in blanks else as_text(c) for c in distinct]).array[codes]


def _meant_as_values(blanks: set[str], words: list[Cell]) -> set[str]:
    meant = {cell for cell in blanks if cell.casefold() in ("none", "nil", "missing")}
    if "NA" in blanks and all(re.fullmatch("[A-Z]{2,5}", str(word)) for word in words):
        meant.add("NA")  # Namibia or North America, among codes like it
    if "+" in words:
        meant |= {"-", "--"} & blanks
    return meant


def _plain_numbers(cells: Column, texts: list[str], blanks: set[str]) -> Readings | None:
    """A short cut for the usual column, which `float` reads without ambiguity."""
    joined = "".join(texts)
    if joined.strip(_PLAIN) or ("." in joined and not any(map(_PROVES_POINT.match, texts))):
        return None
    with suppress(ValueError):
        values = cells.mask(cells.isin(blanks)).to_numpy(float)
        return dict.fromkeys("." if "." in joined else ".,", values)
    return None
