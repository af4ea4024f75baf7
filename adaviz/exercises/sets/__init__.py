"""The questions of each exercise notebook, a module for each."""

from collections.abc import Sequence
from functools import cache
from importlib import import_module

from adaviz.exercises.questions import Question

EXERCISES = (
    "problem_8_1",
    "write_adaboost",
    "numsteps_and_iterations",
    "roc_and_costs",
    "bagging_by_hand",
)


@cache
def questions_of(exercise: str) -> Sequence[Question]:
    return import_module(f"{__name__}.{exercise}").QUESTIONS
