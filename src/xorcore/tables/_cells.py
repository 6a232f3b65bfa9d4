"""One cell's text or number, as people write them: 1.234,5 and (3) and 12% and $4."""

import re
import unicodedata
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple

import numpy as np

Cell = str | int | float  # text without outer spaces, or a stored number

PADDED_DASH = "\u2012"  # stands for " - ", which is how Excel's accounting formats show 0
_BLANKS = r" na n/a n.a. #n/a #na <na> nan null none nil missing \n (blank) ? . - -- --- – —"
BLANKS = {*_BLANKS.split(" "), PADDED_DASH}
_CURRENCY = r"(?:[A-Z]{0,2}[$¢£¥฿\u20a0-\u20c0]|USD|EUR|GBP|CHF|CZK|PLN|Kč|Ft|zł|(?:kr|Rs|Rp)\.?)"
_DECORATED = re.compile(
    rf"(?P<sign>[-+]?) ?(?P<before>{_CURRENCY}?) ?(?P<inner>[-+(]?) ?"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,' ]*[0-9])?[.,]?)(?P<exponent>(?:[eE][-+]?[0-9]{1,4})?)"
    r"(?:(?<=[.,])--?)?"  # 12.- is a price without cents
    rf" ?(?P<after>(?:%|{_CURRENCY})?)(?P<close>[-)]?)"
)
_TYPOGRAPHY = str.maketrans("−–’\xa0\u202f\u2009", "--'   ")
_TYPOGRAPHY |= {code + 0xFEE0: code for code in range(33, 127)}  # full-width ASCII
_GROUPED = r"\d*|[1-9]\d{0,2}(?:[%s' ]\d{3})+"
_DIGITS = {
    ".": re.compile(rf"({_GROUPED % ','}|[1-9]\d?(?:,\d\d)+,\d{{3}})(?:\.(\d*))?"),  # or lakhs
    ",": re.compile(rf"({_GROUPED % '.'})(?:,(\d*))?"),
}


class Number(NamedTuple):
    values: dict[str, float]  # under each decimal mark that makes sense
    unit: str = ""


def parse_number(cell: Cell) -> Number | None:
    if not isinstance(cell, str):
        return Number(dict.fromkeys(".,", float(cell)))
    text = cell if cell.isascii() else cell.translate(_TYPOGRAPHY)
    if text[:1] + text[-1:] == "()":
        text = "-" + text[1:-1]
    if "-" in text and re.fullmatch(f"{_CURRENCY} *-|- *{_CURRENCY}", text):
        return parse_number(0)
    if (parts := _DECORATED.fullmatch(text)) is None:
        return parse_number(np.inf) if re.fullmatch("(?i)[-+]?(inf|infinity|∞)", text) else None
    signs = parts["sign"] + parts["inner"] + parts["close"]
    if signs not in ("", "+", "-", "()"):
        return None
    sign, unit = "" if signs in ("", "+") else "-", parts["before"] + parts["after"]
    values = {}
    for mark, pattern in _DIGITS.items():
        if digits := pattern.fullmatch(parts["digits"]):
            whole = re.sub(r"\D", "", digits[1])
            plain = f"{sign}{whole}.{digits[2] or 0}{parts['exponent']}"
            # Shifting the point before rounding makes 1.1% the same float as 0.011.
            values[mark] = float(Decimal(plain).scaleb(-2) if unit == "%" else plain)
    return Number(values, unit) if values else None


def tidy(text: str) -> str:
    """Remove differences that nobody can see: how an accent is stored, or a no-break space."""
    return text if text.isascii() else unicodedata.normalize("NFC", text).replace("\xa0", " ")


def as_cell(value: object) -> Cell:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return int(value) if abs(value) < 1e16 and value % 1 == 0 else value
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    text = "" if value is None else tidy(str(value))
    return PADDED_DASH if text.startswith(" - ") and text.strip() == "-" else text.strip()


def as_text(value: object) -> str:
    return str(as_cell(value.item() if isinstance(value, np.number | np.bool_) else value))


def gist(value: object) -> str | float:
    """What is left of a value without its letter case, its spacing or its number format."""
    text = " ".join(unicodedata.normalize("NFKC", as_text(value)).split())
    number = parse_number(text)
    return next(iter(number.values.values())) if number else text.casefold()
