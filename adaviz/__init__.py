"""See AdaBoost work, round by round.

import adaviz as av
av.explore(av.datasets.five_points())
"""

from importlib import import_module
from typing import Any

from adaviz import datasets
from adaviz.datasets import Dataset
from adaviz.errors import InputError
from adaviz.learn.boosting import adaboost
from adaviz.learn.run import Round, Run, StopReason
from adaviz.learn.stump import Stump

# Loaded on first use, so that training needs neither matplotlib, ipywidgets nor pandas.
_MODULE_OF = {
    "bagging": "learn.bagging",
    "decision_tree": "learn.bagging",
    "random_forest": "learn.bagging",
    "Tree": "learn.tree",
    "confusion": "learn.metrics",
    "roc_curve": "learn.metrics",
    "Costs": "learn.costs",
    "HORSE_COSTS": "learn.costs",
    "rebalance": "learn.sampling",
    "majority_error": "learn.voters",
    "from_sklearn": "learn.imported",
    "margins": "learn.theory",
    "plot_roc": "plot.figures",
    "explore_threshold": "widgets.threshold",
    "explore_sampling": "widgets.experiments",
    "explore_voters": "widgets.experiments",
    "explore_correlation": "widgets.experiments",
    "explore_noise": "widgets.experiments",
    "explore_sklearn": "widgets.library",
    "explore_regressor": "widgets.library",
    "upload": "widgets.upload",
    "compare": "widgets.tuning",
    "sandbox": "widgets.sandbox",
    "tuning_map": "widgets.tuning",
    "explore": "widgets.explore",
    "export": "plot.export",
    "plot_round": "plot.figures",
    "read_table": "datasets.tables",
}

__all__ = ["Dataset", "InputError", "Round", "Run", "StopReason", "Stump", "adaboost", "datasets"]
__all__ += list(_MODULE_OF)


def __getattr__(name: str) -> Any:
    if name in ("book", "exercises"):
        return import_module(f"adaviz.{name}")
    if name in _MODULE_OF:
        return getattr(import_module(f"adaviz.{_MODULE_OF[name]}"), name)
    raise AttributeError(f"module 'adaviz' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "book", "exercises"]
