"""Stands in for `xorcore.plots` in the page, which has no matplotlib. js/pictures.ts draws."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

import xorcore as xc
from extensions.python_in_page.judging import Send
from xorcore import _checks
from xorcore.training import Run

_MESH = np.dstack(np.meshgrid(np.linspace(-1, 1, 97), np.linspace(1, -1, 97))).reshape(-1, 2)

send: Send = print  # the lesson puts its own here


def points(data: xc.Dataset) -> None:
    send({"picture": [_square("", data)]})


def regions(networks: Any, data: Any = None, *, vectors: Any = False, errors: Any = False) -> None:
    panels, kind = [], xc.Network if vectors else object
    for title, network in _checks.titled("networks", networks, kind).items():
        panel = _square(title, data)
        mesh = panel["reach"] * _MESH
        is_ours = isinstance(network, xc.Network)
        panel["logits"] = _finite(network.logits(mesh) if is_ours else network.predict(mesh) - 0.5)
        if errors and data is not None:
            panel["predicted"] = _finite(network.predict(data.X))
        if vectors and network.W is not None:
            panel["tips"] = _finite(network.W.T / (np.linalg.norm(network.W, axis=0).max() or 1))
        panels.append(panel)
    send({"picture": panels})


def curves(functions: Mapping[str, Any], *, xlabel: str, ylabel: str = "", at: Any = None) -> None:
    u = np.linspace(-3, 3, 601) if at is None else np.asarray(at)
    lines = [_line(name, u, f(u)) for name, f in _checks.titled("functions", functions).items()]
    send({"picture": [{"title": "", "xlabel": str(xlabel), "ylabel": str(ylabel), "lines": lines}]})


def loss_curves(runs: Mapping[str, Run]) -> None:
    panels = []
    for title, run in _checks.titled("runs", runs, Run).items():
        training, validation = run.history.training_loss, run.history.validation_loss
        lines = [_line("training", range(len(training)), training)]
        if validation is not None:
            lines.append(_line("validation", range(len(validation)), validation))
            lines.append(_line("checkpoint", [run.best_epoch], [run.validation_loss]))
        panels.append({"title": title, "xlabel": "epoch", "ylabel": "loss", "lines": lines})
    send({"picture": panels})


def __getattr__(name: str) -> Callable[..., object]:
    if name.startswith("_"):
        raise AttributeError(name)
    return lambda *arguments, **options: send({"undrawn": name})


def _square(title: str, data: xc.Dataset | None) -> dict[str, Any]:
    if data is None:
        return {"title": title, "reach": 1, "X": [], "y": []}
    _checks.instance("data", data, xc.Dataset)
    if data.X.shape[1] != 2:
        raise ValueError(f"The figure draws two features, but data has {data.X.shape[1]}.")
    reach = float(np.ceil(max(1, np.abs(data.X).max())))
    return {"title": title, "reach": reach, "X": _finite(data.X / reach), "y": _finite(data.y)}


def _line(name: str, x: Any, y: Any) -> dict[str, Any]:
    if np.size(x) != np.size(y):
        raise ValueError(f"{name!r} has {np.size(y)} values for {np.size(x)} places.")
    return {"name": name, "x": _finite(np.ravel(x)), "y": _finite(np.ravel(y))}


def _finite(values: Any) -> Any:
    """As lists, with None for what JSON has no number for."""
    values = np.asarray(values, float)
    return np.where(np.isfinite(values), values.astype(object), np.array(None)).tolist()
