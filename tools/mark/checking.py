"""Run a piece of a student's code, and check a function, without letting any error out."""

import __future__

import ast
from typing import Any

import numpy as np

import xorcore as xc
from xorcore.exercises import Verdict, check

NOT_ATTEMPTED = Verdict("blank", "Not attempted.")
LONGEST_MESSAGE = 500


def fresh_names() -> dict[str, Any]:
    return {"__name__": "__main__", "np": np, "xc": xc, "check": check}


def execute(code: str | ast.Module, names: dict[str, Any]) -> str:
    """What went wrong, if anything. Annotations are not evaluated, as from Python 3.14 on."""
    try:
        exec(compile(code, "answer", "exec", __future__.annotations.compiler_flag), names)
    except BaseException as error:
        return describe(error)
    return ""


def describe(error: BaseException) -> str:
    return f"The code raised {type(error).__name__}: {error}."[:LONGEST_MESSAGE]


def judge(exercise: str, answer: Any) -> Verdict:
    if not callable(answer):
        return Verdict("failed", f"There is no function called {exercise}.")
    try:
        verdict = check(exercise, answer)
    except BaseException as error:
        return Verdict("failed", describe(error))
    if verdict.message.startswith("Not attempted"):
        return NOT_ATTEMPTED
    return Verdict(verdict.state, verdict.message[:LONGEST_MESSAGE])


def merit(verdict: Verdict) -> tuple[bool, bool]:
    return verdict.passed, verdict != NOT_ATTEMPTED
