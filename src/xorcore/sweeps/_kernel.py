"""The loop of `training.fit`, compiled. Every number in it is eight numbers, one for each seed.

The weights are one flat array: the columns of W in turn, then b, v and c.
"""

import math
from typing import Any, NamedTuple

from xorcore._checks import Floats
from xorcore.sweeps._functions import Lanes, relu, sigmoid, softplus, tanh
from xorcore.sweeps._jit import entry_point, inlined, internal
from xorcore.sweeps._lanes import LANES, absolute, if_less, spread, sqrt, view, zeros

BLOCK = 40  # cases worked on at a time, so that their features stay in the fastest cache


class Settings(NamedTuple):
    features: int
    width: int  # 0 for logistic regression
    tanh: bool
    hidden_bias: bool
    adam: bool
    rate: float
    weight_decay: float
    adam_constants: tuple[float, float, float]
    batches: int
    safe_size: float  # while the weights' sizes sum to less, the training loss cannot overflow


class State(NamedTuple):
    """Arrays from `_lanes.zeros` that carry eight runs from one call to the next."""

    weights: Floats
    gradient: Floats
    mean: Floats
    square: Floats
    kept: Floats  # the weights of the best epoch
    outcome: Floats  # its validation loss, its number, and 0 or (once diverged) NaN
    powers: Floats  # beta1 and beta2 to the power of the steps taken
    cases: Floats  # a block of cases, one in each column: the features, then the label
    hidden: Floats
    logits: Floats


def new_state(settings: Settings) -> State:
    p, h = settings.features, settings.width
    like_weights = [zeros(h * p + h + (h or p) + 1) for _ in range(5)]
    outcome, powers = zeros(3), zeros(2)
    outcome[0], powers[:] = math.inf, 1
    blocks = zeros(p + 1, BLOCK), zeros(h, BLOCK), zeros(BLOCK)
    return State._make([*like_weights, outcome, powers, *blocks])


@internal
def _load(state: State, table: Floats, first: int, count: int) -> None:
    """Copy `count` rows into the block, the same for every seed."""
    cases = view(state.cases)
    for k in range(table.shape[1]):
        for i in range(count):
            cases[k, i] = spread(table[first + i, k])


@internal
def _load_shuffled(state: State, table: Floats, first: int, count: int, order: Any) -> None:
    for lane in range(len(order)):
        for i in range(count):
            row = order[lane, first + i]
            for k in range(table.shape[1]):
                state.cases[k, i, lane] = table[row, k]


@inlined
def _affine(out: Lanes, bias: Lanes, weights: Lanes, rows: Lanes, terms: int, count: int) -> None:
    """out = bias + the sum of weights[k]·rows[k]. Taking two rows a pass halves the stores."""
    odd = terms % 2
    first, second = weights[0], weights[1 - odd]
    for i in range(count):
        total = bias + first * rows[0, i]
        out[i] = total if odd else total + second * rows[1, i]
    for k in range(2 - odd, terms, 2):
        first, second = weights[k], weights[k + 1]
        for i in range(count):
            out[i] += first * rows[k, i] + second * rows[k + 1, i]


@inlined
def _add_products(out: Lanes, rows: Lanes, first: int, last: int, by: Lanes, count: int) -> None:
    """out[k] += rows[k]·by, for k from `first` up to `last`, two rows a pass."""
    for k in range(first, last, 2):
        other = min(k + 1, last - 1)
        total, other_total = out[k], out[other]
        for i in range(count):
            total += rows[k, i] * by[i]
            other_total += rows[other, i] * by[i]
        out[k], out[other] = total, other_total


@internal
def _forward(settings: Settings, state: State, count: int) -> None:
    p, h = settings.features, settings.width
    w, X, z = view(state.weights), view(state.cases), view(state.logits)
    H, units = (view(state.hidden), h) if h else (X, p)
    b, v = w[h * p :], w[h * p + h :]
    for j in range(h):
        if p == 2 and not settings.tanh:  # the book's usual case, in one pass instead of two
            bias, w1, w2 = b[j], w[2 * j], w[2 * j + 1]
            for i in range(count):
                H[j, i] = relu(bias + w1 * X[0, i] + w2 * X[1, i])
        else:
            _affine(H[j], b[j], w[j * p :], X, p, count)
            for i in range(count):
                H[j, i] = tanh(H[j, i]) if settings.tanh else relu(H[j, i])
    _affine(z, v[units], v, H, units, count)


@internal
def _backward(settings: Settings, state: State, count: int, batch_size: int) -> None:
    """Add the block's share to the gradient. It overwrites z with dz, and H with dA."""
    p, h = settings.features, settings.width
    g, X, H, dz = view(state.gradient), view(state.cases), view(state.hidden), view(state.logits)
    v, db, dv = view(state.weights)[h * p + h :], g[h * p :], g[h * p + h :]
    dc = spread(0.0)
    for i in range(count):
        dz[i] = (sigmoid(dz[i]) - X[p, i]) * (1 / batch_size)
        dc += dz[i]
    g[-1] += dc
    if h == 0:
        _add_products(dv, X, 0, p, dz, count)
    for j in range(h):
        # Four sums share this pass, so that none waits for its own last addition.
        dW, weight, second = g[j * p :], v[j], min(1, p - 1)
        sum_v, sum_b, sum_1, sum_2 = dv[j], db[j], dW[0], dW[second]
        for i in range(count):
            output, dH = H[j, i], dz[i] * weight
            dA = dH * (1.0 - output * output) if settings.tanh else if_less(0.0, output, dH, 0.0)
            sum_v += output * dz[i]
            sum_b += dA
            sum_1 += X[0, i] * dA
            sum_2 += X[second, i] * dA
            H[j, i] = dA
        dv[j], dW[0], dW[second] = sum_v, sum_1, sum_2
        if settings.hidden_bias:
            db[j] = sum_b
        _add_products(dW, X, 2, p, H[j], count)


@internal
def _step(settings: Settings, state: State) -> None:
    w, g, powers = view(state.weights), view(state.gradient), view(state.powers)
    mean, square = view(state.mean), view(state.square)
    beta1, beta2, epsilon = settings.adam_constants
    powers[0] *= beta1
    powers[1] *= beta2
    first_bias = settings.width * settings.features
    for k in range(len(w)):
        is_bias = first_bias <= k < first_bias + settings.width or k == len(w) - 1
        if settings.weight_decay > 0 and not is_bias:
            g[k] += settings.weight_decay * w[k]
        direction = g[k]
        if settings.adam:
            mean[k] = beta1 * mean[k] + (1 - beta1) * g[k]
            square[k] = beta2 * square[k] + (1 - beta2) * (g[k] * g[k])
            typical_size = sqrt(square[k] / (1.0 - powers[1])) + epsilon
            direction = mean[k] / (1.0 - powers[0]) / typical_size
        w[k] -= settings.rate * direction
        g[k] = spread(0.0)


@internal
def _loss(settings: Settings, state: State, table: Floats) -> Lanes:
    X, z, total = view(state.cases), view(state.logits), spread(0.0)
    for first in range(0, len(table), BLOCK):
        count = min(BLOCK, len(table) - first)
        _load(state, table, first, count)
        _forward(settings, state, count)
        for i in range(count):
            total += softplus(z[i] * (1.0 - 2.0 * X[settings.features, i]))
    return total / len(table)


@internal
def _judge(settings: Settings, state: State, train: Floats, validation: Floats, epoch: int) -> None:
    """Note divergence, and keep the weights if this epoch is the best so far."""
    w, kept, outcome = view(state.weights), view(state.kept), view(state.outcome)
    sizes = view(state.logits)
    sizes[0] = spread(0.0)
    for k in range(len(w)):
        sizes[0] += absolute(w[k])
        outcome[2] += 0.0 * w[k]  # 0 times a number that is not finite is NaN
    for lane in range(LANES):
        if state.logits[0, lane] >= settings.safe_size:
            outcome[2] += 0.0 * _loss(settings, state, train)
            break
    if len(validation):
        loss = _loss(settings, state, validation)
        outcome[2] += 0.0 * loss
        if epoch > 0:
            for k in range(len(w)):
                kept[k] = if_less(loss, outcome[0], w[k], kept[k])
            outcome[1] = if_less(loss, outcome[0], epoch, outcome[1])
            outcome[0] = if_less(loss, outcome[0], loss, outcome[0])


@entry_point
def train_epochs(
    settings: Settings, state: State, train: Floats, validation: Floats, orders: Any, done: int
) -> None:
    """Run the epochs after the first `done`. `orders[e, lane]` is a shuffle, or is empty.

    `train` and `validation` have the label as their last column.
    """
    if done == 0:
        _judge(settings, state, train, validation, done)
    small_size, larger_batches = divmod(len(train), settings.batches)  # as np.array_split cuts
    for epoch in range(len(orders)):
        start = 0
        for batch in range(settings.batches):
            size = small_size + (batch < larger_batches)
            for first in range(start, start + size, BLOCK):
                count = min(BLOCK, start + size - first)
                if orders.size:
                    _load_shuffled(state, train, first, count, orders[epoch])
                else:
                    _load(state, train, first, count)
                _forward(settings, state, count)
                _backward(settings, state, count, size)
            _step(settings, state)
            start += size
        _judge(settings, state, train, validation, done + epoch + 1)
