"""Draw the picture on the front page and in the README."""

from pathlib import Path

import xorcore as xc
from xorcore import plots

if __name__ == "__main__":
    train = xc.sample(200, seed=1, rule=xc.opposite_sign)
    adam = xc.Recipe("adam", learning_rate=0.01, epochs=2000, init="small_normal")
    line = xc.fit(xc.Architecture.logistic(), xc.Recipe("sgd", 1, 1000), train, seed=0).network
    units = xc.fit(xc.Architecture(4, "relu", False), adam, train, seed=2).network
    networks = {"a line": line, "four learned units": units}
    titled = {f"{k}: {xc.evaluate(v, train).accuracy:.0%} right": v for k, v in networks.items()}
    figure, path = plots.regions(titled, train), Path(__file__).parents[1] / "chapters/cover.png"
    figure.savefig(path, dpi=160, bbox_inches="tight", metadata={"Software": None})
