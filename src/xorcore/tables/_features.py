"""From typed columns to the matrix X, by rules fitted to the training rows, and doubts on it."""

import re
from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from typing import Any

import numpy as np
import pandas as pd

from xorcore import _limits
from xorcore._checks import Floats, Labels
from xorcore._display import name_rows, quoted

from ._cells import BLANKS, as_text, gist
from ._origin import Column, Origin, Request

_WORDED_DATE = r"\d\d?[- ][A-Za-z]{3,9}[- ]\d{2,4}|[A-Za-z]{3,9}\.? \d\d?,? \d{4}"
_DATE = re.compile(r"(\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|" + _WORDED_DATE + ")([ T].*)?")
_UNKNOWN = [-1, -9, *(sign * (10**k - 1) for sign in (-1, 1) for k in range(2, 10)), -99.9, -999.9]
_ID_NAME = re.compile(r"(?i:(^|[\W_])(id|index)$|^(id[\W_]|unnamed))|[a-z]I[dD]$")
_ENOUGH_ROWS = 20  # in fewer, values may all differ or match the labels by chance


class Features:
    """X has the numeric columns first, then a column of 0 and 1 for each category."""

    def __init__(self, train: pd.DataFrame, target: str, origin: Origin) -> None:
        self.train = train
        self.medians: dict[str, float] = {}
        self.categories: dict[str, list[str]] = {}  # a blank, "", is one like any other
        self.left_out: dict[str, str] = {}  # the reason for each
        for name in train.columns:
            self._sort(name, train[name], origin)
        if constant := [name for name, why in self.left_out.items() if why == "constant"]:
            origin.notes.append(f"Left out {quoted(constant)}: blank or constant in training.")
        self.used = [*self.medians, *self.categories]
        if not self.used:
            reasons = "".join(f" {name!r}: {why}." for name, why in self.left_out.items())
            raise ValueError(f"No column is left to learn from.{reasons}")
        # New rows get these types, whatever they would suggest alone.
        known = {*origin.missing}.union(*self.categories.values())
        wanted = Request(text=self.categories, numeric=self.medians, columns=self.used)
        self.request = wanted._replace(target=target, like=origin, known=known)
        numbers = self._numbers(train)
        self.mean, spread = numbers.mean(axis=0), numbers.std(axis=0)
        rounding = len(train) * np.finfo(float).eps * abs(self.mean)
        self.spread = np.where(spread > rounding, spread, 1.0)

    def _sort(self, name: str, column: Column, origin: Origin) -> None:
        values, numeric, distinct = column.dropna(), column.dtype.kind in "iuf", column.nunique()
        unnamed = name in ("column 1", "Unnamed: 0") and not origin.places
        if column.nunique(dropna=False) == 1:
            self.left_out[name] = "constant"
        elif numeric and unnamed and _counts_rows(column):
            self.left_out[name] = "row numbers"
            origin.notes.append(f"Left out {name!r}: it has no name, and only counts the rows.")
        elif numeric and distinct > 1:  # with one value, all it says is whether it is filled in
            self.medians[name] = values.astype(float).median()
        elif not numeric and np.mean([bool(_DATE.fullmatch(str(v))) for v in values]) >= 0.9:
            self.left_out[name] = "dates"
            origin.doubts.append(f"Left out {name!r}: dates. To use them, turn them into numbers.")
        elif distinct == len(column) or distinct >= max(_ENOUGH_ROWS, 0.9 * len(values)):
            self.left_out[name] = "nearly all different"
            origin.doubts.append(f"Left out {name!r}: text that hardly ever repeats, like an ID.")
        else:
            advice = f"Merge some, or pass ignore=[{name!r}]."
            _limits.enforce(f"categories in {name!r}", distinct, _limits.CATEGORIES, advice)
            self.categories[name] = sorted(set(_texts(column, [])))
            if distinct > max(_ENOUGH_ROWS, len(column) / 2):
                why = f"{distinct} categories in {len(column)} training rows, too many to learn."
                origin.doubts.append(f"{name!r} has {why} {advice}")
            if len({str(value).casefold() for value in values.unique()}) < distinct:
                origin.notes.append(f"{name!r} keeps apart categories that differ only in case.")

    def match(self, table: pd.DataFrame) -> pd.DataFrame:
        """The used columns, in a form that is the same whichever file they came from."""
        texts = {name: _texts(table[name], known) for name, known in self.categories.items()}
        return pd.DataFrame(dict(table[[*self.medians]].astype(float)) | texts, table.index)

    def transform(self, table: pd.DataFrame, scale: bool) -> Floats:
        numbers = self._numbers(table)
        flags = [table[[name]].to_numpy() == known for name, known in self.categories.items()]
        return np.hstack([(numbers - self.mean) / self.spread if scale else numbers, *flags])

    def alterations(self, table: pd.DataFrame) -> Iterator[str]:
        blank = table[[*self.medians]].isna()
        if len(rows := table.index[blank.any(axis=1)]):
            names = quoted(blank.columns[blank.any()])
            yield f"blanks in {names} take the training median ({name_rows(rows)})."
        for name, known in self.categories.items():
            if len(unseen := table[name][~table[name].isin(known)]):
                told = f"unseen in training and given no category ({name_rows(unseen.index)})"
                yield f"{name!r} has {quoted(sorted(set(unseen)))}, {told}."

    def describe(self, scale: bool) -> dict[str, Any]:
        steps = pd.DataFrame({"blank": self.medians})
        steps["subtract"], steps["divide_by"] = (self.mean, self.spread) if scale else (0.0, 1.0)
        columns = {"categorical": deepcopy(self.categories), "left_out": dict(self.left_out)}
        return {"fitted_to": "train", "scaled": scale, "numeric": steps.to_dict("index"), **columns}

    def _numbers(self, table: pd.DataFrame) -> Floats:
        numbers = table[[*self.medians]].to_numpy(float)
        return np.where(np.isnan(numbers), [*self.medians.values()], numbers)


def _counts_rows(values: Column) -> bool:
    # A random 60% of 1, 2, 3, … is spread over less than three times its own length.
    dense = values.max() - values.min() < 3 * len(values)
    return bool(dense and values.is_unique and (values % 1 == 0).all())


def _texts(column: Column, known: list[str]) -> list[str]:
    """Each cell's category: 7 is "007" and "RED" is "red", if that is all they can mean."""
    codes, values = pd.factorize(column)
    texts = [*map(as_text, values), ""]  # a blank has the code −1
    if known and (strangers := set(texts).difference(known)):
        counts = Counter(map(gist, known))
        alike = {gist(category): category for category in known}
        respelt = {text: "" for text in strangers if text.lower() in BLANKS}
        respelt |= {text: alike[gist(text)] for text in strangers if counts[gist(text)] == 1}
        texts = [respelt.get(text, text) for text in texts]
    return [texts[code] for code in codes]


def suspect_columns(features: Features, y: Labels) -> Iterator[str]:
    cuts = {name: _best_cut(features.train[name].to_numpy(float), y) for name in features.medians}
    # Where several columns nearly part the classes, as for irises, the task is merely easy.
    easy = sum(errors <= 0.1 for errors, _ in cuts.values()) > 1
    for name in features.used:
        unless = f"Unless it is known before the target is, pass ignore=[{name!r}]."
        errors, abrupt = cuts.get(name, (1, False))
        if name in cuts and _is_id(features.train[name].dropna()):
            yield f"{name!r} looks like an ID. If it is, pass ignore=[{name!r}]."
        if _copies(features.train[name], y):
            yield f"{name!r} looks like a copy of the target. {unless}"
        elif errors <= 0.02 and (abrupt or not easy):
            yield f"One cut on {name!r} gives the target away. {unless}"


def far_values(table: pd.DataFrame, features: Features) -> Iterator[str]:
    for name in features.medians:
        usual = _usual(np.unique(features.train[name].dropna()))
        if len(far := table[name][_far(table[name], usual) | _is_code(table[name], usual)]):
            values = ", ".join(map(as_text, far.unique()[:3]))
            where = f"far outside the training range, {usual.min():g} to {usual.max():g}"
            advice = f"If it means a blank, use read_table(..., missing=[{values}])."
            yield f"{name!r} has {values} ({name_rows(far.index)}), {where}. {advice}"


def shared_rows(sets: dict[str, pd.DataFrame]) -> Iterator[str]:
    earlier: set[int] = set()
    for name, table in sets.items():
        hashes = pd.util.hash_pandas_object(table, index=False)
        if len(shared := table.index[hashes.isin(earlier)]):
            found = f"there are rows with the same features as in another set ({name_rows(shared)})"
            yield f"In the {name} set, {found}. If they are the same cases, results look too good."
        earlier.update(hashes)


def _far(values: Any, known: Floats) -> Any:
    """Values many ranges beyond the `known`: more if those have a long tail, or are few."""
    low, lower, upper, high = np.percentile(known, [0, 25, 75, 100])
    reach = (high - low) * min(3 * (high - low) / (upper - lower) + 200 / len(known), 1000)
    return (values < low - reach) | (values > high + reach)


def _is_code(values: Any, known: Floats) -> Any:
    """Values such as -999, which often mean "unknown", and stand apart from the `known`."""
    low, high = known.min(), known.max()
    below = (values < low - 1) & ((low >= 0) | (values <= -99))
    return np.isin(values, _UNKNOWN) & (below | (values > high + 1 + (high - low) / 10))


def _usual(known: Floats) -> Floats:
    """Distinct values, without codes, and without up to three that are far from all the others."""
    if len(rest := known[~np.isin(known, _UNKNOWN)]) > 1:
        known = known[~_is_code(known, rest)]
    known = known[abs(known - np.median(known)).argsort()]
    ends = range(max(2, len(known) - 3), len(known))
    return next((known[:end] for end in ends if _far(known[end:], known[:end]).all()), known)


def _is_id(values: Column) -> bool:
    if _ID_NAME.search(str(values.name)) and values.nunique() > len(values) / 2:
        return all(values % 1 == 0)
    return len(values) >= _ENOUGH_ROWS and _counts_rows(values)


def _copies(column: Column, y: Labels) -> bool:
    """Whether a few values of the column give away nearly every label."""
    codes, values = pd.factorize(column, use_na_sentinel=False)
    if len(values) > max(2, len(y) // _ENOUGH_ROWS):
        return False
    counts = np.bincount(2 * codes + y, minlength=2 * len(values)).reshape(-1, 2)
    return bool(counts.min(axis=1).sum() <= 0.05 * np.bincount(y).min())


def _best_cut(x: Floats, y: Labels) -> tuple[float, bool]:
    """Its mistakes for each row of the rarer class, and whether values crowd right up to it."""
    order = np.argsort(x)[: np.isfinite(x).sum()]  # blanks sort last
    x, y = x[order], y[order]
    if len(x) < _ENOUGH_ROWS or (rarer := min(y.sum(), len(y) - y.sum())) < 5:
        return 1, False
    wrong = (np.cumsum(2 * y - 1) + (1 - y).sum())[:-1]  # if all above the cut are called 1
    wrong = np.where(np.diff(x) > 0, np.minimum(wrong, len(y) - wrong), len(y))
    cut, spans = int(wrong.argmin()), x[9:] - x[:-9]
    crowded = spans[np.clip(cut - 4, 0, len(spans) - 1)] < 1.7 * np.median(spans)
    return wrong[cut] / rarer, bool(crowded and len(np.unique(x)) > 0.8 * len(x))
