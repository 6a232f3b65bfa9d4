"""Self-checks for the coding exercises."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from xorcore import _checks
from xorcore.exercises import _deep_networks, _evaluation, _networks, _training
from xorcore.exercises._answer import Answer, Mistake, NotAttempted

__all__ = ["Verdict", "check"]

_EXERCISES = {
    name.removeprefix("check_"): function
    for module in (_networks, _training, _evaluation, _deep_networks)
    for name, function in vars(module).items()
    if name.startswith("check_")
}
_ROUNDS, _SEED = 8, 0
_BLANK = "Not attempted yet. Take your time, and return your answer."
_ERRATIC = (
    "Your function gives different results for the same inputs. "
    "It should neither draw random numbers nor keep anything from one call to the next."
)


@dataclass(frozen=True)
class Verdict:
    """The answer's `state`, and a `message` that says what to look at if it has not `passed`."""

    state: Literal["passed", "failed", "blank"]
    message: str

    @property
    def passed(self) -> bool:
        return self.state == "passed"

    def __repr__(self) -> str:
        return self.message


def check(exercise: str, answer: Callable[..., Any]) -> Verdict:
    """Try the function `answer` on a fixed set of inputs. A wrong answer raises nothing."""
    _checks.one_of("exercise", exercise, tuple(_EXERCISES))
    if not callable(answer):
        raise ValueError(f'Pass the function itself, as in check("{exercise}", {exercise}).')
    rng, tried = np.random.default_rng(_SEED), Answer(answer)
    with tried.fixed_chance():
        for round_number in range(_ROUNDS):
            try:
                _EXERCISES[exercise](tried, rng)
            except NotAttempted:
                return Verdict("blank", _BLANK)
            except Mistake as mistake:
                # Only the first round shows right values, so that copying them in cannot pass.
                reason = mistake.spoiler if round_number == 0 else mistake.reason
                return Verdict("failed", f"Not yet. {_ERRATIC if tried.is_erratic() else reason}")
    return Verdict("passed", "Correct. Well done.")
