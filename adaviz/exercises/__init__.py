"""Exercises that say what went wrong, worksheets to print, and grading for a class."""

from adaviz.exercises.checker import Checker
from adaviz.exercises.recipe import all_stumps

__all__ = ["Checker", "all_stumps"]
