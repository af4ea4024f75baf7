"""The README's animation: `make picture`."""

from pathlib import Path

import adaviz as av

run = av.adaboost(av.datasets.moons(150), iterations=20, test=av.datasets.moons(1000, seed=1))
av.export(run, Path(__file__).parents[1] / "docs" / "adaboost.gif")
