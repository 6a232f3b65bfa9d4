"""Small neural networks for the XOR problem: data, training, evaluation and diagnosis."""

from xorcore.data import Dataset, digits, grid, opposite_sign, same_sign, sample
from xorcore.diagnosis import diagnose
from xorcore.metrics import evaluate, exact_interval
from xorcore.network import Architecture, Network, cross_entropy
from xorcore.sweeps import sweep
from xorcore.training import DivergedError, Recipe, fit

__version__ = "0.2.0"

__all__ = [
    "Architecture",
    "Dataset",
    "DivergedError",
    "Network",
    "Recipe",
    "cross_entropy",
    "diagnose",
    "digits",
    "evaluate",
    "exact_interval",
    "fit",
    "grid",
    "opposite_sign",
    "same_sign",
    "sample",
    "sweep",
]
