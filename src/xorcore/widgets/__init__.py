"""Interactive figures for Jupyter. All but the panel also run in the built site, with no kernel."""

from xorcore.widgets._beat_the_line import BeatTheLine
from xorcore.widgets._build_the_logit import BuildTheLogit
from xorcore.widgets._draw_two_digits import DrawTwoDigits
from xorcore.widgets._feel_the_pull import FeelThePull
from xorcore.widgets._fold_the_square import FoldTheSquare
from xorcore.widgets._move_the_threshold import MoveTheThreshold
from xorcore.widgets._playground import Playground
from xorcore.widgets._retraining_panel import retraining_panel
from xorcore.widgets._trace_the_blame import TraceTheBlame
from xorcore.widgets._walk_downhill import WalkDownhill
from xorcore.widgets._watch_it_learn import WatchItLearn

__all__ = [
    "BeatTheLine",
    "BuildTheLogit",
    "DrawTwoDigits",
    "FeelThePull",
    "FoldTheSquare",
    "MoveTheThreshold",
    "Playground",
    "TraceTheBlame",
    "WalkDownhill",
    "WatchItLearn",
    "retraining_panel",
]
