"""The same code gets the same verdict, and fixed inputs give nothing away."""

import contextlib
import random
import re

import numpy as np
import pytest

from sources import SOLUTIONS, run_solution
from xorcore.exercises import check


def solution(name):
    return run_solution(SOLUTIONS[name])[0][name]


def arrays(value):
    if isinstance(value, list | tuple):
        return [array for item in value for array in arrays(item)]
    return [value] if isinstance(value, np.ndarray) else []


def inputs_of(name):
    calls = []

    def spy(*inputs):
        calls.append(repr([value for value in inputs if not callable(value)]))
        return solution(name)(*inputs)

    assert check(name, spy).passed
    return calls


@pytest.mark.parametrize("name", SOLUTIONS)
def test_every_check_asks_the_same_questions_each_time(name):
    assert inputs_of(name) == inputs_of(name)


@pytest.mark.parametrize(
    "noise",
    [
        "np.random.normal()",
        "random.gauss()",
        "rng.normal()",
        "np.random.default_rng().normal()",
        "np.random.RandomState().normal()",
    ],
)
def test_an_answer_that_draws_random_numbers_has_one_verdict(noise):
    def run():
        names = {"np": np, "random": random, "rng": np.random.default_rng(), "drawn": []}
        body = f"drawn.append({noise}); return a * (1 - b) + (1 - a) * b + drawn[-1]"
        exec(f"def answer(a, b): {body}", names)
        return check("noisy_accuracy", names["answer"]).message, names["drawn"]

    assert run() == run()
    assert "different results for the same inputs" in run()[0]


def test_a_check_leaves_the_readers_random_numbers_alone():
    names = {"rng": np.random.default_rng(5)}
    exec("def answer(a, b): return rng.random()", names)
    before = random.getstate()
    check("noisy_accuracy", names["answer"])
    assert random.getstate() == before
    assert names["rng"].random() == np.random.default_rng(5).random()
    drawn = []
    for _ in range(2):
        check("noisy_accuracy", names["answer"])
        drawn.append((np.random.default_rng().random(), np.random.random()))  # noqa: NPY002
    assert all(first != second for first, second in zip(*drawn, strict=True))


def test_an_answer_that_keeps_state_is_told_so_on_every_check():
    found = []

    def deep_gradients(*inputs):
        found.extend(solution("deep_gradients")(*inputs))
        return found

    messages = {check("deep_gradients", deep_gradients).message for _ in range(3)}
    assert len(messages) == 1
    assert "keep anything from one call to the next" in messages.pop()


@pytest.mark.parametrize(
    "name",
    [
        "corner_accuracy",
        "chance_of_success",
        "chance_of_four",
        "negatives_needed",
        "width_needed",
        "noisy_accuracy",
        "chance_lower",
        "stable_loss",
    ],
)
def test_copying_in_the_values_that_messages_show_never_passes(name):
    copied, asked = {}, []

    def answer(*inputs):
        asked.append(repr(inputs))
        return copied.get(asked[-1], -7.0)

    while shown := re.search(r"where (\S+) is right", (verdict := check(name, answer)).message):
        assert asked[-1] not in copied
        copied[asked[-1]] = float(shown[1])
    assert copied
    assert verdict.state == "failed"


def test_a_message_holds_nothing_of_the_machine():
    def complain(t):
        raise ValueError(f"{complain} {np.arange(3).dtype}")

    assert check("corner_accuracy", complain).message.endswith("complain> int")
    assert "your function is not" in check("corner_accuracy", lambda t: complain).message
    assert " is 0 where " in check("corner_accuracy", lambda t: -1e-17 * t).message


@pytest.mark.parametrize("name", SOLUTIONS)
def test_an_answer_that_alters_any_of_its_arrays_is_refused(name):
    for place in range(9):
        altered = []

        def answer(*inputs, place=place, altered=altered):
            result = solution(name)(*inputs)
            with contextlib.suppress(IndexError):
                arrays(inputs)[place].flat[0] += 1
                altered.append(place)
            return result

        message = check(name, answer).message
        assert ("changes its argument" if altered else "Correct") in message


def test_the_altered_argument_is_named():
    def standardise(train, new):
        new -= train.mean(axis=0)
        return new / train.std(axis=0)

    def deep_logits(layers, X):
        logits = solution("deep_logits")(layers, X)
        layers.pop()
        return logits

    assert "changes its argument new," in check("standardise", standardise).message
    assert "changes its argument layers," in check("deep_logits", deep_logits).message


def test_two_values_in_place_of_one_are_counted():
    verdict = check("chance_of_success", lambda rate, starts: (1 - (1 - rate) ** starts, 5))
    assert verdict.message == "Not yet. The chance should be a single number, but you return 2."
