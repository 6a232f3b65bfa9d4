"""Draw the picture on the front page and in the README."""

from pathlib import Path

import xorcore as xc
from xorcore import plots


def main() -> None:
    train = xc.sample(200, seed=1, rule=xc.opposite_sign)
    line = xc.fit(xc.Architecture.logistic(), xc.Recipe("sgd", 1, 1000), train, seed=0).network
    recipe = xc.Recipe("adam", learning_rate=0.01, epochs=2000, init="small_normal")
    networks = {
        "a line": line,
        "four learned units": xc.fit(
            xc.Architecture(4, "relu", False), recipe, train, seed=2
        ).network,
    }
    titled = {
        f"{name}: {xc.evaluate(network, train).accuracy:.0%} right": network
        for name, network in networks.items()
    }
    path = Path(__file__).parent.parent / "chapters" / "cover.png"
    plots.regions(titled, train).savefig(
        path, dpi=160, bbox_inches="tight", metadata={"Software": None}
    )


if __name__ == "__main__":
    main()
