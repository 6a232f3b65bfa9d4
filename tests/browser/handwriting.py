"""Made-up drawings of digits: plain strokes, shaken, slanted, and put anywhere on a pad."""

import numpy as np


def arc(x, y, across, up, first, last):
    angles = np.radians(np.linspace(first, last, 12))
    return np.column_stack([x + across * np.cos(angles), y + up * np.sin(angles)]).tolist()


SHAPES = [
    [arc(0, 0, 0.55, 1, 90, 450)],
    [[[-0.25, 0.6], [0.05, 1], [0.05, -1]]],
    [[*arc(0, 0.5, 0.5, 0.5, 160, -30), [-0.55, -1], [0.6, -1]]],
    [[*arc(0, 0.52, 0.5, 0.48, 150, -90), *arc(0, -0.48, 0.58, 0.52, 90, -150)]],
    [[[0, 1], [-0.6, -0.3], [0.65, -0.3]], [[0.35, 0.45], [0.2, -1]]],
    [[[0.55, 1], [-0.4, 1], *arc(0, -0.38, 0.55, 0.62, 140, -140)]],
    [[*arc(0.3, -0.3, 0.8, 1.3, 95, 180), *arc(0, -0.5, 0.5, 0.5, 180, 520)]],
    [[[-0.55, 1], [0.55, 1], [-0.15, -1]], [[-0.3, 0], [0.55, 0]]],
    [arc(0, 0.53, 0.43, 0.47, -90, 270), arc(0, -0.47, 0.5, 0.53, 90, 450)],
    [[*arc(0, 0.52, 0.48, 0.48, 0, 360), *arc(0, -0.45, 0.52, 0.55, 0, -140)]],
]


def drawing(digit, rng):
    size = rng.uniform(0.4, 0.8)
    bend = size * np.array([[rng.uniform(0.8, 1.2), 0], [rng.normal(0.05, 0.1), 1]])
    middle = rng.uniform(size - 0.9, 0.9 - size, 2)
    return [(rng.normal(stroke, 0.04) @ bend + middle).tolist() for stroke in SHAPES[digit]]
