"""The plain JSON values in the record of an experiment."""

import copy
import hashlib
import json
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from xorcore.data import Dataset

FORMAT = 1

Openings = list[dict[str, Any]]  # every look at a test set
# It lasts as long as the process, so that splitting a table again does not make its test rows new.
_TEST_SETS: list[tuple[str, set[str], Openings]] = []


def shared_openings(source: str, columns: set[str]) -> Openings:
    """Those of the rows with this source, or with most of these columns."""
    for known_source, known, openings in _TEST_SETS:
        if source == known_source or 2 * len(columns & known) > min(len(columns), len(known)):
            return openings
    _TEST_SETS.append((source, columns, []))
    return _TEST_SETS[-1][2]


def needs_fitting(features: object) -> bool:
    return hasattr(features, "fit") and hasattr(features, "transform")


def describe_data(data: Dataset) -> dict[str, Any]:
    digest = hashlib.sha256(data.X.astype("<f8").tobytes() + data.y.astype("u1").tobytes())
    counts = {"cases": len(data), "features": data.X.shape[1], "positives": int(data.y.sum())}
    return {"source": data.source, **counts, "sha256": digest.hexdigest()}


def describe_openings(openings: Openings) -> dict[str, Any]:
    return {"test_openings": len(openings), "tests": copy.deepcopy(openings)}


def describe_features(features: object) -> str:
    if features is None:
        return "none"
    if needs_fitting(features):
        return f"{type(features).__name__}, fitted to the training set"
    return f"{getattr(features, '__name__', type(features).__name__)}, not fitted"


def write(record: dict[str, Any], path: Path) -> None:
    text = json.dumps(record, indent=2, ensure_ascii=False, allow_nan=False)
    # A file name that is not valid text holds lone surrogates, which this writes as JSON escapes.
    content = f"{text}\n".encode(errors="backslashreplace")
    if path.exists() and not path.is_file():  # a pipe or a device is never replaced
        path.write_bytes(content)
        return
    target = path.resolve()
    with TemporaryDirectory(dir=target.parent) as folder:
        draft = Path(folder, "record.json")
        draft.write_bytes(content)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
