"""Find the target's two classes, and divide the rows into the three sets."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from xorcore import Dataset, _checks, _limits, _record
from xorcore._checks import Labels
from xorcore._display import in_order, listed, name_rows, quoted, text_table, wrap

from ._cells import as_cell, as_text, gist
from ._features import Features, far_values, shared_rows, suspect_columns
from ._layout import column_name
from ._origin import Column, Origin, Request, fingerprint, warn
from ._reading import Source, read

Label = str | int | float | bool
Classes = tuple[Label, Label]  # negative, positive


@dataclass
class Part:
    table: pd.DataFrame  # indexed by row number
    y: Labels
    origin: Origin

    def openings(self) -> _record.Openings:
        source = self.origin.digest + fingerprint(self.table.index.to_frame())
        labelled = self.table.set_axis(self.y == self.y[0])  # whichever label is positive
        return _record.shared_openings(source, {fingerprint(labelled[[name]]) for name in labelled})


@dataclass(frozen=True, eq=False)
class TableSplit:
    """Three sets of raw rows, ready for `compare_table`.

    In the column `target`, the label `positive` counts as 1 and `negative` as 0. `notes` has a
    sentence for each thing that was skipped, altered or found suspicious.
    """

    target: str
    positive: Label
    negative: Label
    notes: tuple[str, ...]
    parts: dict[str, Part]
    features: Features
    method: dict[str, Any]

    @property
    def rows(self) -> dict[str, list[Any]]:
        """The row numbers in "train", "validation" and "test"."""
        return {name: in_order(part.table.index) for name, part in self.parts.items()}

    def prepare(self, name: str, scale: bool) -> Dataset:
        part = self.parts[name]
        source = (part.origin.file or {}).get("name")
        return Dataset(self.features.transform(part.table, scale), part.y, source=source)

    def __repr__(self) -> str:
        counts = [["set", "rows", "positive", "negative"]]
        for name, part in self.parts.items():
            counts.append([name, *map(str, [len(part.y), part.y.sum(), (1 - part.y).sum()])])
        numeric, categorical = len(self.features.medians), len(self.features.categories)
        lines = [f"Positive: {self.positive!r}. Negative: {self.negative!r}."]
        lines += [f"Columns: {numeric} numeric, {categorical} categorical.", *self.notes]
        if self.notes:
            numberings = dict.fromkeys(part.origin.numbering for part in self.parts.values())
            lines.append(f"Rows are numbered {' or '.join(numberings)}.")
        sizes = text_table(wrap(f"Target: {self.target!r}"), counts)
        return "\n".join([sizes, *map(wrap, lines)])


def split_table(
    table: Source,
    *,
    target: str,
    positive: Label | None = None,
    seed: int | None = None,
    ignore: Iterable[str] = (),
    validation: Source | None = None,
    test: Source | None = None,
) -> TableSplit:
    """Set aside a fifth of each class for validation and a fifth for the test, at random.

    For rows in groups or in time order, give your own `validation` and `test` in place of `seed`.
    With `test` alone, only validation is drawn.
    A `TableWarning` tells of an ID, a column that gives the target away, or a wild value.

    Args:
        table: A path or a DataFrame.
        target: The column of labels. It has two values, in any letter case.
        positive: The label that counts as 1. By default it is "yes", "true" or the like, the
            larger number, or else the later in the alphabet.
        seed: Fixes the random split. With `test` alone, it is 0 unless given.
        ignore: Columns not to learn from.
        validation, test: Your own sets, which are read as `table` was.
    """
    own = {n: s for n, s in [("validation", validation), ("test", test)] if s is not None}
    drawn = [name for name in ("validation", "test") if name not in own]
    seed = 0 if drawn == ["validation"] and seed is None else seed
    if drawn == ["test"] or bool(drawn) == (seed is None):
        raise ValueError("Give either seed (seed=0, say), or test, or both validation and test.")
    target, ignore = column_name(target), [*map(column_name, _checks.one_or_many(ignore))]
    if target in ignore:
        raise ValueError(f"{target!r} is the target, so it cannot be in ignore.")

    whole, classes = _read_part(table, Request(target=target, ignore=ignore), positive=positive)
    parts, origin = {"train": whole}, whole.origin
    if seed is not None:
        seed = _checks.whole_number("seed", seed, least=0)
        parts = _stratify(whole, classes, drawn, seed)
    train, notes, doubts = parts["train"], origin.notes, origin.doubts
    features = Features(train.table, target, origin)
    features.left_out |= dict.fromkeys(ignore, "ignored")
    rare = int(train.y.mean() < 0.5)
    if (share := np.mean(train.y == rare)) < 0.1:
        advice = "With it as positive, watch recall, and try a lower freeze(threshold=...)."
        notes.append(f"{classes[rare]!r} is rare ({share:.1%}), so accuracy says little. {advice}")
    doubts += suspect_columns(features, train.y)

    like = features.request._replace(columns=[*features.used, target])
    for name, source in own.items():
        try:
            parts[name], _ = _read_part(source, like, classes=classes)
        except ValueError as error:
            raise ValueError(f"In the {name} set: {error}") from None
        notes += [f"In the {name} set: {note}" for note in parts[name].origin.notes]
        doubts += [f"In the {name} set: {doubt}" for doubt in parts[name].origin.doubts]
    width = len(features.medians) + sum(map(len, features.categories.values()))
    size = width * sum(len(part.y) for part in parts.values())
    _limits.enforce("cells with a column for each category", size, _limits.PREPARED_CELLS)
    for name, part in parts.items():
        part.table, where = features.match(part.table), f"In the {name} set, "
        notes += [where + change for change in features.alterations(part.table)]
        doubts += [where + far for far in far_values(part.table, features)]
        if part.y.min() == part.y.max():
            doubts.append(f"The {name} set has only one class, so it says nothing of the other.")
    doubts += shared_rows({name: part.table for name, part in parts.items()})
    warn(doubts)
    method = {"method": ["given", "test given", "stratified"][len(drawn)], "seed": seed}
    told = tuple(dict.fromkeys(doubts + notes))  # a table from read_table has been read twice
    return TableSplit(target, *classes[::-1], told, parts, features, method)


def _read_part(
    source: Source, request: Request, positive: object = None, classes: Classes | None = None
) -> tuple[Part, Classes]:
    (table, origin), target = read(source, request), request.target
    if (blank := table[target].isna().to_numpy()).all():
        raise ValueError(f"The target {target!r} is blank in every row.")
    if blank.any():
        origin.doubts.append(f"Dropped {name_rows(table.index[blank])}: no label in {target!r}.")
    labels = table[target][~blank]
    gists = labels.astype(object).map({label: gist(label) for label in labels.unique()})
    classes = classes or _find_classes(labels, gists, positive, origin.notes)
    y = gists.map({gist(label): code for code, label in enumerate(classes)})
    if len(odd := labels[y.isna().to_numpy()]):
        found = f"Row {odd.index[0]} has the label {as_text(odd.iloc[0])!r}"
        raise ValueError(f"{found}, but the training rows have only {quoted(classes)}.")
    return Part(table[~blank].drop(columns=target), np.array(y, np.int64), origin), classes


def _find_classes(labels: Column, gists: Column, positive: object, notes: list[str]) -> Classes:
    if len(groups := dict(list(labels.groupby(gists.to_numpy())))) != 2:
        by_size = sorted(groups.values(), key=len, reverse=True)
        found = [f"{as_text(each.iloc[0])!r} ({name_rows(each.index, 2)})" for each in by_size]
        fault = f"The target {labels.name!r} must have exactly two values, but has {len(groups):,}"
        raise ValueError(f"{fault}: {listed(found)}. Correct them, or choose another.")
    usual: dict[object, Label] = {}
    for key, group in groups.items():
        first, *others = group.astype(object).value_counts().index.tolist()
        usual[key] = as_cell(first) if isinstance(first, float) else first
        if others:
            notes.append(f"Labels {quoted([first, *others])} are taken as one.")
    likeliest = max(groups, key=lambda key: _positivity(key, groups))
    chosen = likeliest if positive is None else gist(positive)
    if chosen not in groups:
        choices = " or ".join(map(repr, usual.values()))
        raise ValueError(f"positive must be {choices}, not {positive!r}.")
    return usual[next(key for key in usual if key != chosen)], usual[chosen]


def _positivity(key: object, both: Iterable[object]) -> tuple[object, ...]:
    # Never the rarer class: the meaning of a score should not hang on which rows are in the file.
    affirms = key in ("yes", "y", "true", "t", "positive", "pos", "+", "present")
    negates = any(re.match(rf"no[tn]?([\W_]|$|{re.escape(str(k))}$)", str(key)) for k in both)
    return affirms, not negates, key if isinstance(key, float) else 0, str(key)


def _stratify(whole: Part, classes: Classes, names: list[str], seed: int) -> dict[str, Part]:
    # One shuffle for both classes, so that the split does not depend on which is positive.
    order = np.random.default_rng(seed).permutation(len(whole.y))
    sets = np.zeros(len(order), int)
    for code, label in enumerate(classes):
        if len(members := np.flatnonzero(whole.y[order] == code)) < 5:
            rows = name_rows(whole.table.index[whole.y == code])
            raise ValueError(f"Too few rows: {label!r} is only in {rows}, and needs five.")
        places = np.repeat(range(1, len(names) + 1), round(len(members) / 5))
        sets[members[: len(places)]] = places
    chosen = {name: order[sets == place] for place, name in enumerate(["train", *names])}
    return {n: Part(whole.table.iloc[i], whole.y[i], whole.origin) for n, i in chosen.items()}
