"""Figures in one style. Each function returns a matplotlib `Figure`, which a notebook shows.

A figure of rates or means also prints them as its text.
"""

from ._diagrams import activations, array_shapes, confusion, curves, wiring
from ._images import image_scatter, images
from ._pull import pull
from ._square import feature_space, folds, points, regions, units
from ._statistics import accuracy_by_width, dots, estimates, histograms, interval_ends, rates
from ._training import learning, loss_curves
from ._trends import mean_curves, rate_curves

__all__ = [
    "accuracy_by_width",
    "activations",
    "array_shapes",
    "confusion",
    "curves",
    "dots",
    "estimates",
    "feature_space",
    "folds",
    "histograms",
    "image_scatter",
    "images",
    "interval_ends",
    "learning",
    "loss_curves",
    "mean_curves",
    "points",
    "pull",
    "rate_curves",
    "rates",
    "regions",
    "units",
    "wiring",
]
