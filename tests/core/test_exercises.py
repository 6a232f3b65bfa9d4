import re
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import torch

import xorcore as xc
from sources import CODE_BLOCK, SOLUTIONS, run_solution
from xorcore import exercises
from xorcore.exercises import _EXERCISES, check

DEAD = "(X @ W + b <= 0).all(axis=0)"
COPY = "{name: array.copy() for name, array in weights.items()}"
FROM_THE_START = "least, best_epoch, best = validation_loss(weights), 0, weights"
FIT = "xc.fit(xc.Architecture(2), xc.Recipe('sgd', 1, 1), xc.Dataset(X, y), seed=0)"

# exercise, a piece of its printed solution, what a reader writes instead, and the reply
SLIPS = [
    ("width_needed", "return h", "return h - 1", "one too few"),
    ("width_needed", "h = 3", "h = 4", "one too many"),
    ("width_needed", " + 8 / 4", " + 0 / 4", "one too many"),
    ("noisy_accuracy", " + (1 - true) * noise", "", "agrees with a flipped label"),
    ("noisy_accuracy", "true * (1 - noise) + (1 - true) * noise", "true - noise", "every flip"),
    ("parity_network", "c=-0.5", "c=0", "first wrong when 0"),
    ("parity_network", "2 * (-1) ** j", "(-1) ** j", "first wrong when 2"),
    ("parity_network", "v=v, c=-0.5", "v=-np.array(v), c=0.5", "swapped"),
    ("corner_accuracy", ") / 4", ")", "divide by the area"),
    ("corner_accuracy", "(triangle - tips) - tips", "triangle", "two tips have label 1"),
    ("corner_accuracy", "tips) - tips", "tips)", "right before the cut"),
    ("vector_features", "np.maximum(X @ W, 0)", "X @ W", "apply ReLU"),
    ("vector_features", "np.maximum(", "np.max(", "np.max reduces"),
    ("vector_features", "np.maximum(X @ W, 0)", "abs(X @ W)", "absolute value"),
    ("vector_features", "X @ W", "W @ X", "raised ValueError"),
    ("chance_of_success", "1 - (1 - rate) ** starts", "rate * starts", "adds the chances"),
    ("chance_of_success", "1 - (1 - rate) ** starts", "rate**starts", "every start succeeds"),
    ("dead_units", ".all(", ".any(", "only some cases"),
    ("dead_units", "np.flatnonzero", "", "True and False"),
    ("dead_units", " + b", "", "Did you add b"),
    ("chance_of_four", "k / 8", "k / 4", "ignores the sign"),
    ("chance_of_four", "range(5)", "range(2)", "stops too soon"),
    ("three_units", "c=2", "c=0", "off by a constant"),
    ("three_units", "b=[0, 0, 1]", "b=[0, 0, 0]", "active on the whole square"),
    ("three_units", '"relu"', '"tanh"', "relu"),
    ("stable_loss", "np.mean", "np.sum", "sum instead of average"),
    ("stable_loss", "mean(softplus", "mean(np.log(1 + np.exp(z))", "overflows"),
    ("stable_loss", "y * z", "(1 - y) * z", "labels swapped"),
    ("relu_gradients", "dA.sum(axis=0)", "len(y) * dA.sum(axis=0)", "for b is n times too large"),
    ("relu_gradients", " / len(y)", "", "sum instead of average"),
    ("relu_gradients", "dA.sum(axis=0)", "dA.mean(axis=0)", "n times too small"),
    ("relu_gradients", " * (A > 0)", "", "leaves out the slope"),
    ("relu_gradients", "(A > 0)", "(1 - H**2)", "slope of tanh"),
    ("relu_gradients", "/ len(y)", "/ -len(y)", "wrong sign"),
    ("relu_gradients", "X.T @ dA", "dA.T @ X", r"should have shape \(3, 5\)"),
    ("relu_gradients", ", dz.sum()", "", "Return 4 values"),
    (
        "precision_and_recall",
        "return precision, recall",
        "return recall, precision",
        "gives recall",
    ),
    ("precision_and_recall", "predicted.any() else None", "predicted.any() else 0", "undefined"),
    ("precision_and_recall", " if y.any() else None", "", "recall is undefined"),
    ("negatives_needed", "np.ceil", "np.floor", "round up"),
    ("negatives_needed", "np.log(0.05)", "np.log(0.025)", "two-sided"),
    ("negatives_needed", "np.log(0.05) / np.log(1 - rate)", "3 / rate", "rule of three"),
    ("negatives_needed", "return int(", "return 299 or int(", "Not yet"),
    ("chance_lower", "first[:, None] < second)", "first < second)", "not paired|The chance"),
    ("chance_lower", "np.mean", "np.sum", "is a count"),
    ("standardise", "train.", "new.", "own mean"),
    ("standardise", "train.", "np.vstack([train, new]).", "leak"),
    ("standardise", "axis=0", "", "each column needs its own"),
    ("standardise", "train.std", "new.std", "training spread"),
    ("standardise", "train.std", "train.var", "variance"),
    ("standardise", "std(axis=0", "std(ddof=1, axis=0", "n - 1"),
    ("standardise", "return ", "", "Is a return missing"),
    ("corner_accuracy", "return (2", "return 2 / 3 or (2", "Sketch"),
    ("vector_features", "np.maximum(X @ W, 0)", "np.clip(X @ W, 0, 6)", "is off"),
    ("vector_features", "X @ W, 0", "X @ W, 0.01 * X @ W", "is off"),
    ("chance_of_success", "** starts", "** (starts - 1)", "every start failing"),
    ("chance_of_four", "range(5)", "range(4)", "quadrants are all missed"),
    ("dead_units", DEAD, "b < 0", "bias alone"),
    ("dead_units", DEAD, "(X @ W + b).mean(axis=0) <= 0", "only some cases"),
    ("dead_units", DEAD, "(X @ W + b <= 0).mean(axis=0) > 0.95", "should be|some cases"),
    ("dead_units", DEAD, "abs(W).sum(axis=0) + b <= 0", "should be|goes by"),
    ("dead_units", DEAD, f"{DEAD} & (b < 0)", "should be"),
    ("dead_units", "<= 0", "< 0", "exactly 0"),
    ("dead_units", "<= 0", "<= 0.01", "should be"),
    ("dead_units", "axis=0))", "axis=0)) + 1", "counts from 1"),
    ("dead_units", "axis=0", "axis=1", "the columns that have no positive"),
    ("dead_units", "<= 0", "== 0", "should be"),
    ("dead_units", DEAD, "(X @ W + b).max(axis=0) == 0", "should be"),
    (
        "three_units",
        "1],\n        v=[2, -2, -2],\n        c=2",
        "0.999], v=[2, -2, -2], c=1.998",
        "active",
    ),
    ("stable_loss", "mean(softplus", "mean(np.logaddexp(0, z)", "logaddexp does the work"),
    ("stable_loss", "np.mean(softplus - y * z)", "xc.cross_entropy(y, logits=z)", "does the work"),
    (
        "stable_loss",
        "mean(softplus",
        "mean(np.log1p(np.exp(z.clip(-700, 700)))",
        "9..?, the loss is .* is right",
    ),
    (
        "stable_loss",
        "mean(softplus",
        "mean(np.where(abs(z) > 30, z, softplus)",
        "right. Work through",
    ),
    ("stable_loss", "mean(softplus", "mean(z + np.log1p(np.exp(-z))", "overflows"),
    ("stable_loss", "mean(softplus", "mean(np.where(z > 4, z, softplus)", "[Tt]he loss is"),
    (
        "precision_and_recall",
        "    return",
        "    if not predicted.any(): return None, None\n    return",
        "recall is 0, not None",
    ),
    (
        "precision_and_recall",
        "    return",
        "    if not y.any(): return None, None\n    return",
        "precision is 0, not None",
    ),
    (
        "precision_and_recall",
        "    return",
        "    if not predicted.any(): return None\n    return",
        "still return a pair",
    ),
    ("precision_and_recall", "if predicted.any()", "if tp", "precision is 0, not None"),
    ("precision_and_recall", "y.any() else None", "y.any() else np.nan", "put None"),
    ("negatives_needed", "np.ceil", "np.round", "round up"),
    ("negatives_needed", "int(np.ceil", "1 + int(np.round", "one too many"),
    ("negatives_needed", "int(np.ceil", "1 + int(np.ceil", "one too many"),
    ("negatives_needed", "int(np.ceil", "2 + int(np.ceil", "Solve"),
    ("standardise", "std(axis=0)", "std(axis=0).__add__(0.01)", "exactly the training mean"),
    ("width_needed", "return h", "return min(h, 14)", "too few|each width in turn"),
    ("chance_lower", "< second", "<= second", "tie as lower"),
    ("chance_lower", "np.mean(", "1 / len(first) ** 2 * np.sum(", r"len\(first\) squared"),
    ("chance_lower", "np.mean(", "1 / len(second) ** 2 * np.sum(", r"len\(second\) squared"),
    ("chance_lower", "first[:, None]", "np.unique(first)[:, None]", "The chance"),
    ("training_loop", "- rate", "+ rate", "climbs"),
    ("training_loop", "rate * ", "", "leaves out the learning rate"),
    ("training_loop", " / len(y)", "", "n times too large"),
    ("training_loop", "range(steps)", "range(1, steps)", "one step too few"),
    ("training_loop", "range(steps)", "range(steps + 1)", "one step too many"),
    ("training_loop", "    return W", "        return W", "only one step"),
    ("training_loop", " * (1 - H**2)", "", "slope of tanh"),
    ("training_loop", 'b - rate * d["b"]', "b", "b has not moved"),
    ("training_loop", 'c - rate * d["c"]', "c", "c has not moved"),
    (
        "training_loop",
        "        W, b = W -",
        "        H = forward(X, W, b, v, c)[0]\n"
        "        dz = (np.exp(-np.logaddexp(0, -H @ v - c)) - y) / len(y)\n"
        '        dA = np.outer(dz, v - rate * d["v"]) * (1 - H**2)\n'
        '        d |= {"W": X.T @ dA, "b": dA.sum(axis=0)}\n'
        "        W, b = W -",
        "moves v before",
    ),
    ("training_loop", "dA.sum(axis=0)", "dA.sum()", "After step 1, your b is off"),
    ("training_loop", "dz.sum()", "dz[:, None]", "shape|raised"),
    (
        "training_loop",
        "        d = gradients(X, y, W, b, v, c)\n",
        "        if _ == 0: H, z = forward(X, W, b, v, c)\n"
        "        dz = (np.exp(-np.logaddexp(0, -z)) - y) / len(y)\n"
        "        dA = np.outer(dz, v) * (1 - H**2)\n"
        '        d = {"W": X.T @ dA, "b": dA.sum(axis=0), "v": H.T @ dz, "c": dz.sum()}\n',
        "first forward pass",
    ),
    ("training_loop", "    return W", f"    {FIT}\n    return W", "fit does the work"),
    ("best_checkpoint", COPY, "weights", "weights are the last ones"),
    ("best_checkpoint", COPY, "weights.copy()", "weights are the last ones"),
    ("best_checkpoint", "    for ", f"    {FROM_THE_START}\n    for ", "is 0, the start"),
    ("best_checkpoint", "loss < least", "loss <= least", "tie"),
    ("best_checkpoint", "range(1, epochs + 1)", "range(epochs)", "Count from 1"),
    ("best_checkpoint", "epochs + 1", "epochs", "run all the epochs"),
    ("best_checkpoint", "least, best_epoch = loss, epoch", "best_epoch = epoch", "the last one"),
    ("best_checkpoint", "    return", "        least = loss\n    return", "one before it"),
    (
        "best_checkpoint",
        "    return",
        "        elif epoch > best_epoch + 10: break\n    return",
        "falls again",
    ),
    (
        "best_checkpoint",
        "        train_epoch(weights)",
        "        if epoch > 1: train_epoch(weights)",
        "after training",
    ),
    ("best_checkpoint", "return best_epoch, best", "return best, best_epoch", "epoch first"),
    ("deep_logits", "np.maximum(H @ W + b, 0)", "H @ W + b", "put ReLU between"),
    (
        "deep_logits",
        "(H @ W + b)[:, 0]",
        "np.maximum(H @ W + b, 0)[:, 0]",
        "last layer has no ReLU",
    ),
    ("deep_logits", "(H @ W + b)[:, 0]", "1 / (1 + np.exp(-(H @ W + b)))", "leave out the sigmoid"),
    ("deep_logits", "(H @ W + b)[:, 0]", "(H @ W)[:, 0]", "last layer's bias"),
    ("deep_logits", "H = X", "H = np.maximum(X, 0)", "applies ReLU to X"),
    ("deep_gradients", "found[::-1]", "found", "backwards"),
    ("deep_gradients", " / len(y)", "", "sum instead of average"),
    ("deep_gradients", " * (H > 0)", "", "leaves out the slope"),
    ("deep_gradients", "(H > 0)", "H", "multiplies by H"),
    ("deep_gradients", "(H > 0)", "(1 - H**2)", "slope of tanh"),
    ("deep_gradients", "(score - y[", "(A - y[", "logit minus the label"),
    ("deep_gradients", "found[::-1]", "found[:0:-1]", "each of the 3 layers"),
    ("deep_gradients", "dA.sum(axis=0)", "dA.mean(axis=0)", "divide by n only once"),
    ("deep_gradients", "score - y[:, None]", "y[:, None] - score", "wrong sign"),
    ("deep_gradients", "(H.T @ dA, dA.sum(axis=0))", "(dA.T @ H, dA.sum(axis=0))", "transposed"),
    (
        "deep_gradients",
        "(H.T @ dA, dA.sum(axis=0))",
        "(dA.sum(axis=0), H.T @ dA)",
        "comes before the bias",
    ),
]

# exercise, a piece of its printed solution, and another right way to write it
VARIANTS = [
    ("dead_units", "np.flatnonzero", "np.where"),
    ("dead_units", "np.flatnonzero", "np.argwhere"),
    ("dead_units", "axis=0))", "axis=0))[::-1]"),
    ("dead_units", f"np.flatnonzero({DEAD})", f"{{j for j, dead in enumerate({DEAD}) if dead}}"),
    ("dead_units", f"np.flatnonzero({DEAD})", f"(j for j, dead in enumerate({DEAD}) if dead)"),
    ("stable_loss", "    return", '    "No logaddexp here."\n    return'),
    ("stable_loss", "mean(softplus", "mean(np.where(z > 30, z, np.log1p(np.exp(z)))"),
    ("relu_gradients", "dA.sum(axis=0)", "dA.sum(axis=0, keepdims=True)"),
    (
        "relu_gradients",
        "X.T @ dA, dA.sum(axis=0), H.T @ dz, dz.sum()",
        "dict(c=dz.sum(), W=X.T @ dA, b=dA.sum(axis=0), v=H.T @ dz)",
    ),
    ("precision_and_recall", "return precision, recall", "return np.array([precision, recall])"),
    (
        "precision_and_recall",
        "tp / y.sum() if y.any() else None",
        "np.where(y.any(), tp / y.sum(), None)",
    ),
    ("negatives_needed", "int(np.ceil", "1 + int(np.floor"),
    ("standardise", "std(axis=0)", "std(axis=0).clip(1e-8)"),
    ("standardise", "train.std(axis=0)", "np.sqrt(train.var(axis=0) + 1e-5)"),
    ("vector_features", "X @ W", "[[x @ w for w in W.T] for x in X]"),
    ("best_checkpoint", COPY, '__import__("copy").deepcopy(weights)'),
    ("best_checkpoint", "    train_epoch(", "    weights = train_epoch("),
]

CONTAINERS = {
    "float32": lambda value: np.asarray(value, np.float32),
    "list": lambda value: np.asarray(value).tolist(),
    "tensor": lambda value: torch.tensor(np.asarray(value, np.float32), requires_grad=True),
    "pandas": lambda value: pd.DataFrame(value) if np.ndim(value) == 2 else pd.Series(value),
    "fraction": lambda value: value if np.ndim(value) else Fraction(float(value)),
}


def written(name, right="", other=""):
    """The printed solution's function, with one piece changed and without its demonstration."""
    assert right in SOLUTIONS[name]
    code = CODE_BLOCK.search(SOLUTIONS[name].replace(right, other))[2]
    names = {"np": np, "xc": xc}
    exec(re.match(rf"(?s).*?^def {name}.*?(?=^\S|\Z)", code, re.MULTILINE)[0], names)
    return names[name]


def each(convert, value):
    is_layers = isinstance(value, list) and value and isinstance(value[0], tuple)
    if isinstance(value, tuple) or is_layers:
        return type(value)(each(convert, item) for item in value)
    if isinstance(value, dict):
        return {key: each(convert, item) for key, item in value.items()}
    return value if value is None or isinstance(value, xc.Network) else convert(value)


def test_every_check_has_an_exercise_and_a_slip():
    assert set(SOLUTIONS) == set(_EXERCISES) == {slip[0] for slip in SLIPS}


@pytest.fixture(params=[exercises._SEED, 1, 2])
def seeded(request, monkeypatch):
    """Other draws too, so that no verdict rests on the luck of the check's own."""
    monkeypatch.setattr(exercises, "_SEED", request.param)


@pytest.mark.parametrize("name", SOLUTIONS)
def test_the_printed_solution_passes(name, seeded):
    verdict = check(name, run_solution(SOLUTIONS[name])[0][name])
    assert verdict.passed, verdict


@pytest.mark.parametrize(("name", "right", "wrong", "reply"), SLIPS)
def test_a_typical_slip_is_named(name, right, wrong, reply, seeded):
    verdict = check(name, written(name, right, wrong))
    assert not verdict.passed
    assert re.search(reply, verdict.message), verdict
    assert verdict.message.isascii()  # so that any terminal can print it


@pytest.mark.parametrize(("name", "right", "other"), VARIANTS)
def test_another_right_way_passes(name, right, other, seeded):
    verdict = check(name, written(name, right, other))
    assert verdict.passed, verdict


@pytest.mark.parametrize("container", CONTAINERS)
@pytest.mark.parametrize("name", SOLUTIONS)
def test_any_container_passes(name, container):
    solve = written(name)
    verdict = check(name, lambda *inputs: each(CONTAINERS[container], solve(*inputs)))
    assert verdict.passed, verdict


@pytest.mark.parametrize("name", SOLUTIONS)
def test_working_in_single_precision_passes(name, seeded):
    def single(value):
        return np.float32(value) if np.asarray(value).dtype == float else value

    solve = written(name)
    verdict = check(name, lambda *inputs: solve(*each(single, inputs)))
    assert verdict.passed, verdict


OWN_SOFTPLUS = "def softplus(z): return np.maximum(z, 0) + np.log1p(np.exp(-abs(z)))"


@pytest.mark.parametrize(
    ("helper", "softplus", "borrowed"),
    [
        ("from numpy import logaddexp as add", "add(0, z)", "logaddexp"),
        ("def f(z): return np.array([np.logaddexp(0, one) for one in z])", "f(z)", "logaddexp"),
        (
            "def f(z):\n    from scipy import special\n    return -special.log_expit(-z)",
            "f(z)",
            "log_expit",
        ),
        ("class A:\n    def f(self, z): return np.logaddexp(0, z)", "A().f(z)", "logaddexp"),
        ("", "torch.nn.functional.softplus(torch.tensor(z)).numpy()", "softplus"),
        ("", "np.vectorize(softplus)(z)", None),
        ("logaddexp = np.frompyfunc(softplus, 1, 1)", "logaddexp(z)", None),
        ("", "pd.DataFrame({'loss': softplus(z)}).loss", None),
        ("class A: logaddexp = staticmethod(softplus)", "A.logaddexp(z)", None),
        (
            "def f(z):\n    if z is None:\n        np.logaddexp(0, z)\n    return softplus(z)",
            "f(z)",
            None,
        ),
    ],
)
def test_a_shortcut_is_judged_by_what_is_called(helper, softplus, borrowed):
    names = {"np": np, "pd": pd, "torch": torch}
    exec(f"{OWN_SOFTPLUS}\n{helper}\ndef answer(y, z): return np.mean({softplus} - y * z)", names)
    reply = f"Here {borrowed} does the work" if borrowed else "Correct"
    assert reply in check("stable_loss", names["answer"]).message


@pytest.mark.parametrize("name", ["relu_gradients", "training_loop"])
def test_a_class_of_ones_own_may_use_a_librarys_names(name):
    solve = written(name)

    class Mine:
        def backward(self, *inputs):
            return solve(*inputs)

        def fit(self, *inputs):
            return self.backward(*inputs)

    assert check(name, lambda *inputs: Mine().fit(*inputs)).passed


def test_a_librarys_method_is_a_shortcut():
    def by_torch(X, y, *weights):
        W, b, v, c = weights = [torch.tensor(each, requires_grad=True) for each in weights]
        z = (torch.tensor(X) @ W + b).relu() @ v + c
        (z.exp().log1p() - torch.tensor(y) * z).mean().backward()
        return [each.grad for each in weights]

    def by_xorcore(X, y, W, b, v, c):
        return xc.Network(W=W, b=b, v=v, c=c, activation="relu").gradients(xc.Dataset(X, y))

    assert "backward does the work" in check("relu_gradients", by_torch).message
    assert "gradients does the work" in check("relu_gradients", by_xorcore).message


def test_a_crash_names_the_line_of_the_reader():
    verdict = check("vector_features", written("vector_features", "X @ W", "np.vstack([X, W])"))
    assert "raised ValueError on line 2: " in verdict.message


@pytest.mark.parametrize("name", SOLUTIONS)
def test_an_empty_or_nonsensical_answer_raises_nothing(name):
    assert check(name, lambda *_: None).message.startswith("Not attempted yet")
    for nonsense in ("0.5", {}, np.nan, 1j, 10**400, [[1], [2, 3]], [None] * 4, (1, {})):
        assert check(name, lambda *_, value=nonsense: value).message.startswith("Not yet")


def test_misuse_is_named():
    with pytest.raises(ValueError, match="'standardise'"):
        check("standardize", print)
    with pytest.raises(ValueError, match="function itself"):
        check("standardise", 3)
