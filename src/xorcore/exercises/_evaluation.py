"""Checks for the exercises on rates, metrics and preprocessing."""

import math
from itertools import count

import numpy as np
from numpy.random import Generator

from xorcore.exercises._answer import Answer, Mistake
from xorcore.exercises._marking import expect, unpack


def check_chance_of_success(answer: Answer, rng: Generator) -> None:
    for rate, starts in [(rng.uniform(0.1, 0.2), int(rng.integers(3, 5))), (rng.random(), 1)]:
        usual = {
            "is the chance that every start succeeds, but one is enough.": rate**starts,
            "is the chance that every start fails.": (1 - rate) ** starts,
            "adds the chances, which counts two successes twice.": rate * starts,
            "is the chance that some start fails.": 1 - rate**starts,
            "is that of exactly one success.": starts * rate * (1 - rate) ** (starts - 1),
        }
        right = 1 - (1 - rate) ** starts
        expect("The chance", answer(rate, starts), right, usual, "Begin with every start failing.")


def check_chance_of_four(answer: Answer, rng: Generator) -> None:
    def covered(chance: float, width: int) -> float:
        return sum((-1) ** k * math.comb(4, k) * (1 - k * chance) ** width for k in range(5))

    for width in (int(rng.integers(5, 9)), 4, 30, int(rng.integers(9, 30))):
        usual = {
            "ignores the sign of the output weight, right half the time.": covered(1 / 4, width),
            "treats the four quadrants as independent.": (1 - (7 / 8) ** width) ** 4,
            "stops too soon: add back the pairs of empty quadrants.": 1 - 4 * (7 / 8) ** width,
        }
        advice = "A given k quadrants are all missed with chance (1 - k/8)^width."
        expect(f"The chance at width {width}", answer(width), covered(1 / 8, width), usual, advice)


def check_width_needed(answer: Answer, rng: Generator) -> None:
    def chance(h: int) -> float:
        return 1 - 6 / 2.0**h + 8 / 4.0**h

    for width in range(3, 16):  # from 4**16 on, the page's integers overflow
        target = chance(width) - rng.uniform(0.03, 0.06) * (chance(width) - chance(width - 1))
        wide = (h for h in count(4) if 1 - 4 * 0.75**h + 6 * 0.5**h - 4 * 0.25**h >= target)
        usual = {
            "is one too few: its chance is still short of the target.": width - 1,
            "is one too many: a narrower network already reaches the target.": width + 1,
            "is that for all four diagonals, but three are enough.": next(wide),
            "is a chance: return the width that has it.": chance(width),
        }
        advice = "Try each width in turn."
        expect(f"For a target of {target:.5f}, the width", answer(target), width, usual, advice)


def check_noisy_accuracy(answer: Answer, rng: Generator) -> None:
    true, noise = rng.uniform(0.6, 0.9), rng.uniform(0.05, 0.3)
    right = true * (1 - noise) + (1 - true) * noise
    usual = {
        "forgets that a wrong prediction agrees with a flipped label.": true * (1 - noise),
        "counts every flip as a loss, but some turn a mistake into a match.": true - noise,
        "is that of the rule itself, which the model does not always follow.": 1 - noise,
        "is the share that is marked wrong.": 1 - right,
    }
    advice = "A match is right and not flipped, or wrong and flipped."
    expect("The accuracy", answer(true, noise), right, usual, advice)


def check_precision_and_recall(answer: Answer, rng: Generator) -> None:
    answer.forbid("evaluate", "precision_score", "recall_score", "precision_recall_fscore_support")
    tp, fp, fn, tn = counts = rng.choice(np.arange(1, 20), 4, replace=False)
    y, predicted = rng.permutation(np.repeat([[1, 1], [0, 1], [1, 0], [0, 0]], counts, axis=0)).T
    precision, recall = unpack(answer(y, predicted), "precision", "recall")
    formulas = {
        "divides by the predicted positives, which gives precision.": tp / (tp + fp),
        "divides by the actual positives, which gives recall.": tp / (tp + fn),
        "is the accuracy.": (tp + tn) / len(y),
    }
    expect("Precision", precision, tp / (tp + fp), formulas, "It is TP / (TP + FP).")
    expect("Recall", recall, tp / (tp + fn), formulas, "It is TP / (TP + FN).")

    edges = {
        "With no case predicted positive": (y, 0 * y, None, 0),
        "With no positive case": (0 * y, predicted, 0, None),
        "With no positive case and none predicted": (0 * y, 0 * y, None, None),
        "With every prediction wrong": (y, 1 - y, 0, 0),
        "With every prediction right": (y, y, 1, 1),
        "With every case positive and predicted so": (1 + 0 * y, 1 + 0 * y, 1, 1),
    }
    names = ("precision", "recall")
    for case, (labels, predictions, *rights) in edges.items():
        reminder = f"{case}, still return a pair: None stands only for an undefined value."
        pair = answer(labels, predictions, if_none=reminder)
        for name, given, right in zip(names, unpack(pair, *names), rights, strict=True):
            if right is None and given is not None:
                raise Mistake(f"{case}, {name} is undefined: put None in its place in the pair.")
            if right is not None and given is None:
                raise Mistake(f"{case}, {name} is {right}, not None: its denominator is not zero.")
            if right is not None:
                expect(f"{case}, {name}", given, right, {}, "Count TP, FP and FN for that case.")


def check_negatives_needed(answer: Answer, rng: Generator) -> None:
    # Solutions just above and just below a whole number, but clear of rounding error. At the first,
    # the rule of three is too far out to be taken for a slip of one.
    for exact in (rng.integers(1200, 1500) + 0.4, 298.07, rng.integers(5, 900) + 0.7):
        rate = float(1 - 0.05 ** (1 / exact))
        usual = {
            "is one too few: round up.": math.floor(exact),
            "is one too many: the n before it is already enough.": math.ceil(exact) + 1,
            "is not a whole number: round up.": exact,
            "is two-sided; use all 5% on one side.": math.ceil(math.log(0.025, 1 - rate)),
            "comes from the rule of three, which is only close.": math.ceil(3 / rate),
        }
        advice = "Solve (1 - rate)^n < 0.05 for n."
        expect(f"For a rate of {rate:.3g}, n", answer(rate), math.ceil(exact), usual, advice)


def check_chance_lower(answer: Answer, rng: Generator) -> None:
    advice = "Compare each of the first with each of the second."
    # Equal lengths come first, so that pairing the runs is named and does not just crash.
    for m, n in [(31, 31), (12, 19), (23, 9)]:
        first, second = rng.integers(0, 12, m) / 16, rng.integers(3, 15, n) / 16
        second[0] = first[-1]
        lower, ties = (first[:, None] < second).sum(), (first[:, None] == second).sum()
        pairs = m * n
        usual = {
            "counts a tie as lower.": (lower + ties) / pairs,
            "counts a tie as half, but a tie is not lower.": (lower + ties / 2) / pairs,
            "is the chance that the first is higher.": 1 - (lower + ties) / pairs,
            "is the chance that the first is not lower.": 1 - lower / pairs,
            "is a count: divide by the number of pairs.": lower,
            "divides by len(first) squared, but the lengths can differ.": lower / m**2,
            "divides by len(second) squared, but the lengths can differ.": lower / n**2,
        }
        if m == n:
            paired = (first < second).mean()
            usual["compares the runs position by position, but they are not paired."] = paired
        expect("The chance", answer(first, second), lower / pairs, usual, advice)


def check_standardise(answer: Answer, rng: Generator) -> None:
    for rows, columns in [(4, 3), (1, 2)]:
        train = rng.normal(size=(8, 3))
        # Exact spreads, so that a guard such as sqrt(var + 1e-5) stays within the tolerance.
        train = ([5, -40, 900] + train / train.std(axis=0) * [0.5, 9, 80])[:, :columns]
        new = rng.normal(0, 50, (rows, columns))
        mean, spread, both = train.mean(axis=0), train.std(axis=0), np.vstack([train, new])
        with np.errstate(invalid="ignore"):  # one row has no spread of its own
            own = (new - new.mean(axis=0)) / new.std(axis=0)
        leaked = (new - both.mean(axis=0)) / both.std(axis=0)
        pooled = (new - train.mean()) / train.std()
        usual = {
            "uses the new rows' own mean and spread; use the training rows'.": own,
            "lets the new rows leak into the mean and spread.": leaked,
            "uses one mean for the whole table; each column needs its own.": pooled,
            "divides by n - 1, where np.std divides by n.": (new - mean) / train.std(0, ddof=1),
            "divides by the variance, not by its square root.": (new - mean) / spread**2,
            "is the training rows, not the new ones.": (train - mean) / spread,
        }
        advice = "It takes exactly the training mean and the training spread, and nothing else."
        expect("The result", answer(train, new), (new - mean) / spread, usual, advice)
