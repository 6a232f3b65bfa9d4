"""The checks on networks with any number of layers, against an independent gradient."""

import numpy as np
import torch

from sources import CODE_BLOCK, SOLUTIONS
from xorcore.exercises import check
from xorcore.exercises._deep_networks import _backward, _problems


def by_autograd(layers, X, y):
    tensors = [[torch.tensor(array, requires_grad=True) for array in layer] for layer in layers]
    H = torch.tensor(X)
    for W, b in tensors:
        A = H @ W + b
        H = torch.relu(A)
    torch.nn.BCEWithLogitsLoss()(A[:, 0], torch.tensor(y).double()).backward()
    return [(W.grad.numpy(), b.grad.numpy()) for W, b in tensors]


def reply(right, wrong):
    code = CODE_BLOCK.search(SOLUTIONS["deep_gradients"])[2]
    assert right in code
    names = {"np": np}
    exec(code.replace(right, wrong), names)
    return check("deep_gradients", names["deep_gradients"]).message


def test_a_column_minus_flat_labels_is_explained_and_no_other_crash_is_blamed_on_it():
    assert "subtract y[:, None]" in reply("y[:, None]", "y")
    for right, wrong in [("np.maximum", "np.max"), ("W.T", "W"), ("H.T @ dA", "H @ dA")]:
        assert "ValueError" in reply(right, wrong)
        assert "y[:, None]" not in reply(right, wrong)


def test_dividing_by_a_rounded_score_is_named():
    slope = "(score * (1 - score))"
    message = reply("/ len(y)", f"/ {slope} * {slope} / len(y)")
    assert "rounds to exactly 1, so never divide by 1 - s" in message


def test_the_check_expects_pytorchs_gradients_but_not_pytorch_itself():
    assert "does the work" in check("deep_gradients", by_autograd).message
    rng = np.random.default_rng(0)
    for layers, X, y in _problems(rng):
        by_pytorch = [part for pair in by_autograd(layers, X, y) for part in pair]
        for ours, theirs in zip(_backward(layers, X, y), by_pytorch, strict=True):
            np.testing.assert_allclose(ours, theirs, atol=1e-12)
