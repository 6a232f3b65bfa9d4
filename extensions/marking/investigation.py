"""Say what the record of an investigation holds, and whether running it again agrees."""

import json
import math
import warnings
from collections.abc import Iterator
from operator import itemgetter
from typing import Any

import numpy as np

from extensions.marking.reproduction import COUNTS, SOURCE, TOLERANCE, UNCHECKED, losses_of, rerun
from xorcore.metrics import Report


def summarise(text: str) -> dict[str, Any]:
    """The cells of its row, by their columns. It has a `reason` if there is no need to run it."""
    try:
        record = json.loads(text)
        if record["format"] != 1:
            return {"reason": f"Its format is {record['format']!r:.20}, not 1."}
        finding, reason = _describe(record), " ".join(_contradictions(record))
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError):
        return {"reason": "It is not laid out as a record."}
    return finding | {"reproduced": "no" if reason else UNCHECKED, "reason": reason}


def reproduce(text: str) -> dict[str, Any]:
    try:
        with warnings.catch_warnings(action="ignore"):
            verdict, reason = rerun(json.loads(text))
    except Exception as error:
        verdict, reason = UNCHECKED, f"It cannot be run again: {error}"
    return {"reproduced": verdict, "reason": reason}


def _describe(record: Any) -> dict[str, Any]:
    train = record["data"]["train"]
    finding: dict[str, Any] = {"data": str(train["source"]), "digest": str(train["sha256"])}
    if source := SOURCE.fullmatch(finding["data"]):
        my_seed, rest = divmod(int(source[2]), 3)  # as the investigation's cell derives it
        finding["data seed"] = f"none: sample seed {source[2]}" if rest else str(my_seed)
    parts = map(itemgetter("architecture", "recipe", "preprocessing"), record["candidates"])
    settings = [(shape or {}) | (recipe or {}) | {"features": how} for shape, recipe, how in parts]
    values = {key: [str(each.get(key)) for each in settings] for one in settings for key in one}
    differing = (f"{key}: {' or '.join(v)}" for key, v in values.items() if len(set(v)) > 1)
    finding |= {count: int(test[count]) for test in record["tests"][-1:] for count in COUNTS}
    finding |= {"what differs": "; ".join(differing) or "nothing"}
    finding |= {"seeds": len(set(record["seeds"])), "winner": str(record["selected"]["name"])}
    return finding | {"test openings": int(record["test_openings"])}


def _contradictions(record: Any) -> Iterator[str]:
    """What is wrong on any machine, since the record disagrees with itself."""
    losses = {each["name"]: losses_of(each) for each in record["candidates"]}
    name, seed = record["selected"]["name"], record["selected"]["seed"]
    if name not in losses or np.mean(losses[name]) > min(map(np.mean, losses.values())) + 1e-9:
        yield "The winner does not have the least mean loss."
    elif seed is not None:
        by_seed = dict(zip(record["seeds"], losses[name], strict=False))
        if by_seed.get(seed, math.inf) > min(losses[name]) + TOLERANCE:
            yield "The chosen seed does not have the winner's least loss."
    if record["test_openings"] != len(record["tests"]):
        yield "The number of openings is not the number of tests."
    for test in record["tests"]:
        tp, fp, fn, tn = (test[count] for count in COUNTS)
        if (tp + fp + fn + tn, tp + fn) != (test["data"]["cases"], test["data"]["positives"]):
            yield "The test counts do not add up to the test set."
            continue
        report = Report(tp, fp, fn, tn, test["loss"])
        for rate in ("accuracy", "precision", "recall"):
            given, right = test[rate], getattr(report, rate)
            if abs((given or 0) - (right or 0)) > TOLERANCE:
                yield f"The test {rate} is {given}, but the counts give {right}."
