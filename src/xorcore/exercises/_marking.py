"""Compare what a reader returned with the right value and the usual wrong ones."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from xorcore._checks import Floats
from xorcore.exercises._answer import Mistake
from xorcore.network import Network

# Lets single precision pass, so a check must pick inputs on which a wrong rule is further off.
_TOLERANCE = 1e-4


def expect(name: str, given: Any, right: Any, usual: Mapping[str, Any], advice: str) -> None:
    """Raise unless `given` is `right`. `usual` maps a remark to the wrong value that earns it."""
    given = numbers(name, given)
    if same(given, right):
        return
    for remark, wrong in usual.items():
        if same(given, wrong):
            raise Mistake(f"{name} {remark}")
    if np.ndim(right) == 0 and given.size != 1:
        raise Mistake(f"{name} should be a single number, but you return {given.size}.")
    if given.squeeze().shape != np.squeeze(right).shape:
        raise Mistake(f"{name} has shape {given.shape}, but should have shape {np.shape(right)}.")
    reason = f"{name} is {'off' if np.isfinite(given).all() else 'not finite'}. {advice}"
    if np.ndim(right) > 0:
        raise Mistake(reason)
    # Digits beyond these depend on the processor. Adding 0 turns -0 into 0.
    found, wanted = (f"{round(float(value), 5) + 0:.5g}" for value in (given.item(), right))
    raise Mistake(reason.strip(), f"{name} is {found} where {wanted} is right. {advice}".strip())


def numbers(name: str, given: Any) -> Floats:
    try:  # None, text and complex numbers would convert
        if given is not None and np.asarray(given).dtype.kind not in "USc":
            return np.asarray(given, dtype=float)
    except (TypeError, ValueError, OverflowError):
        pass
    kind = "None" if given is None else f"your {type(given).__name__}"
    raise Mistake(f"{name} should be a real number or a regular array of them, and {kind} is not.")


def relu_network(given: Any) -> tuple[Network, Floats]:
    """The network, and its W."""
    if not isinstance(given, Network) or given.W is None or given.activation != "relu":
        raise Mistake('Return an xc.Network with activation="relu".')
    return given, given.W


def same(given: Floats, other: Any) -> bool:
    """Whether the values agree. An axis of length 1, as `keepdims` leaves, does not count."""
    given, other = given.squeeze(), np.squeeze(other)
    return given.shape == other.shape and np.allclose(given, other, _TOLERANCE, _TOLERANCE)


def unpack(given: Any, *names: str, ask: str = "Return") -> list[Any]:
    """The values of a sequence, or of a dictionary with these names (where W may stand for dW)."""
    if isinstance(given, dict):
        keys = [name if name in given else name.removeprefix("d") for name in names]
        given = [given[key] for key in keys if key in given]
    elif hasattr(given, "tolist"):
        given = given.tolist()
    if not isinstance(given, list) or len(given) != len(names):
        raise Mistake(f"{ask} {len(names)} values, in this order: {', '.join(names)}.")
    return given
