"""Growing trees. Start with grower.py; cuts.py finds the splits, by a sweep or a histogram."""

from adaviz.learn.growing.grower import Grower

__all__ = ["Grower"]
