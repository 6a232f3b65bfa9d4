"""Fold the square, against the features and the network that it pictures."""

import numpy as np
from playwright.sync_api import expect

import xorcore as xc
from worked import OPPOSITE_TRAIN

from .widget_reader import open_own_page, outlines

BY_HAND = xc.Network(W=[[1, 1, -1, -1], [1, -1, 1, -1]], v=[-1, 1, 1, -1], activation="relu")


def middles(reader, style):
    return np.array([shape.mean(axis=0) for shape in outlines(reader.figure.locator(style))])


def test_the_folds_carry_each_point_to_its_paired_features_and_back(visit, served):
    reader = open_own_page(visit, served, "fold-the-square")
    H = BY_HAND.hidden(OPPOSITE_TRAIN.X)
    paired = np.column_stack([H[:, 0] + H[:, 3], H[:, 1] + H[:, 2]])
    for stage, places in [(0, OPPOSITE_TRAIN.X), (3, paired - 1), (4, OPPOSITE_TRAIN.X)]:
        reader.slide("Fold", stage)
        for label in (0, 1):
            drawn = middles(reader, f".plot .label-{label}")
            gaps = np.linalg.norm(drawn[:, None] - places[OPPOSITE_TRAIN.y == label], axis=2)
            # Within the radius of an enlarged marker, since a crease may run through one.
            assert max(gaps.min(axis=0).max(), gaps.min(axis=1).max()) < 0.033 * np.sqrt(2)
    expect(reader.figure.get_by_text("200 of 200 points")).to_be_visible()


def test_each_opened_fold_shows_what_one_more_layer_predicts(visit, served):
    reader = open_own_page(visit, served, "fold-again")
    for folds in range(4):
        reader.slide("Open", folds)
        for label in (0, 1):
            X = middles(reader, f".tint-{label}")
            assert len(X) >= (2**folds + 1) ** 2 // 2
            for _ in range(folds):
                X = 2 * np.abs(X) - 1
            assert set(BY_HAND.predict(X)) == {label}
        assert reader.value("Open")[-2:] == [4 * folds + 4, 2**folds]


def test_play_folds_the_paper_unless_motion_is_reduced(visit, served):
    reader = open_own_page(visit, served, "fold-the-square")
    reader.press("Play")
    expect(reader.figure.locator(".shadow path")).not_to_have_attribute("d", "")
    reader.press("Pause")
    reader.page.emulate_media(reduced_motion="reduce")
    reader.press("Play")
    assert reader.control("slider", "Fold").input_value() == "4"
