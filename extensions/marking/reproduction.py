"""Run the experiment in a record again, and tell a changed number from one that rounding moved."""

import math
import re
from typing import Any

import numpy as np

import xorcore as xc
from xorcore.selection import Candidate, compare

COUNTS = "tp", "fp", "fn", "tn"
UNCHECKED = "could not be checked"
SOURCE = re.compile(r"sample\((\d+), seed=(\d+), rule=(\w+)(?:, noise=([\d.e-]+))?\)")
TOLERANCE = 1e-5

# A run is sensitive if moving its data by the first moves its last network's loss by the second.
_NUDGE, _SHAKEN = 1e-12, 1e-8

_Run = tuple[str, int]  # a candidate's name, and a seed


def ring(X: Any) -> Any:
    """The investigation's rule. A record has only its name."""
    return abs(np.hypot(X[:, 0], X[:, 1]) - 0.65) < 0.25


_RULES = {rule.__name__: rule for rule in (ring, xc.same_sign, xc.opposite_sign)}


def losses_of(candidate: Any) -> list[float]:
    return [math.inf if loss is None else float(loss) for loss in candidate["validation_losses"]]


def rerun(record: Any) -> tuple[str, str]:
    """One of "yes", "no" and `UNCHECKED`, with the reason."""
    again = _run_again(record)
    for ours, theirs in zip(_sets(again), _sets(record), strict=True):
        if ours["sha256"] != theirs["sha256"]:
            return UNCHECKED, f"Its data are not what {theirs['source']} gives here."
    given, found = _numbers(record), _numbers(again)
    if given.keys() != found.keys():
        return "no", "It does not have one loss for each seed."
    off = [k for k in given if not math.isclose(given[k][0], found[k][0], abs_tol=TOLERANCE)]
    if not off:
        return "yes", ""
    sensitive = _sensitive_runs(record)
    if not any(name.startswith("loss of test") for name in off):  # so it is the same network
        given |= {name: (given[name][0], []) for name in off if name.startswith(COUNTS)}
    if not (firm := [name for name in off if sensitive.isdisjoint(given[name][1])]):
        return UNCHECKED, f"Numbers differ ({len(off)}), but only in runs that rounding can change."
    named = (f"The {k} is {given[k][0]:.6g}, and {found[k][0]:.6g} here." for k in firm[:3])
    return "no", " ".join(named) + (f" {len(firm) - 3} more differ." if len(firm) > 3 else "")


def _run_again(record: Any) -> Any:
    train, validation, *tests = map(_sample, _sets(record))
    candidates = {each["name"]: _candidate(each) for each in record["candidates"]}
    again = compare(candidates.values(), train, validation, seeds=record["seeds"]).freeze().record()
    # The student's own choice is tested, since rounding can break a tie the other way.
    name, seed = record["selected"]["name"], record["selected"]["seed"]
    chosen = compare([candidates[name]], train, validation, seeds=[seed or 0])
    for test, data in zip(record["tests"], tests, strict=True):
        chosen.freeze(threshold=test["threshold"]).test(data)
    return again | {"tests": chosen.freeze().record()["tests"]}


def _sensitive_runs(record: Any) -> set[_Run]:
    """Judged at the last epoch: on another machine, any epoch of such a run may be its best."""
    train, validation = map(_sample, _sets(record)[:2])
    found = set()
    for each in map(_candidate, record["candidates"]):
        if not each.architecture or not each.recipe:
            continue
        losses = []
        for nudge in (0, _NUDGE, -_NUDGE):
            moved = xc.Dataset(train.X * (1 + nudge), train.y)
            runs = xc.sweep(each.architecture, each.recipe, moved, seeds=record["seeds"])
            losses.append([r.network.loss(validation) if r.network else math.inf for r in runs])
        for seed, first, *others in zip(record["seeds"], *losses, strict=True):
            if not np.allclose(others, first, 0, _SHAKEN):
                found.add((each.name, seed))
    return found


def _sets(record: Any) -> list[Any]:
    data = record["data"]
    return [data["train"], data["validation"], *(test["data"] for test in record["tests"])]


def _sample(described: Any) -> xc.Dataset:
    source = SOURCE.fullmatch(str(described["source"]))
    if not source or source[3] not in _RULES:
        raise ValueError(f"its data come from {described['source'] or 'the student'}.")
    n, seed, rule, noise = source.groups(default="0")
    return xc.sample(int(n), seed=int(seed), rule=_RULES[rule], noise=float(noise))


def _candidate(described: Any) -> Candidate:
    name, architecture, recipe = (described[key] for key in ("name", "architecture", "recipe"))
    if described["preprocessing"] != "none":
        raise ValueError(f"{name} has features of its own, and a record holds only their name.")
    shape = architecture and xc.Architecture(**architecture)  # which the majority rule lacks
    return Candidate(name, shape, recipe and xc.Recipe(**recipe))


def _numbers(record: Any) -> dict[str, tuple[float, list[_Run]]]:
    """Each result by name, with the runs that it comes from."""
    numbers = {}
    for each in record["candidates"]:
        name, runs = each["name"], [(each["name"], seed) for seed in record["seeds"]]
        for run, loss in zip(runs, losses_of(each), strict=False):
            numbers[f"loss of {name} with seed {run[1]}"] = loss, [run]
        numbers[f"validation accuracy of {name}"] = each["validation_accuracy"] or 0, runs
    chosen = record["selected"]["name"], record["selected"]["seed"]
    for place, test in enumerate(record["tests"], start=1):
        numbers |= {f"{key} of test {place}": (test[key], [chosen]) for key in (*COUNTS, "loss")}
    return numbers
