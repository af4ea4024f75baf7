"""Keys for the functions that make up AdaBoost, and the seeded inputs that they are tried on."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from adaviz.datasets import Dataset
from adaviz.exercises.answers import Step, as_list, as_number, as_rounds, as_stump, odd_answers
from adaviz.exercises.keys import Key, first_apart, numbers_key
from adaviz.exercises.mistakes import COUNTING, IN_CODE
from adaviz.exercises.questions import Trial
from adaviz.exercises.recipe import BOOK, Found, OneSided, Recipe
from adaviz.learn import describe
from adaviz.learn.stump import Stump
from adaviz.text import count, number

RIGHT_WAYS = (BOOK, OneSided())
ITERATIONS = 12
VANISHING = 1e-4  # below this error, α depends on how the student guards against dividing by 0


def made_up(seed: int) -> Dataset:
    """A small table with six evenly spaced values to a feature, so that the book's grid of ten
    steps and a search of midpoints find the same splits. Either class may be the rare one.
    """
    random = np.random.default_rng(seed)
    rows, features = 9 + 2 * seed, 2 + seed % 3
    levels = np.column_stack([random.permutation(rows) % 6 for _ in range(features)])
    y = np.where(random.permutation(rows) < rows // 3, 1, -1) * (-1) ** seed
    name = f"a made-up table of {rows} rows and {features} features"
    return Dataset(levels / 2 - seed % 4, y, name=name)


MADE_UP = [made_up(seed) for seed in range(5)]


def loop_trials(tables: Sequence[Dataset], negative: int = -1) -> list[Trial]:
    """Trials of `boost(X, y, iterations)`, with `negative` as the label of the −1 class."""
    return [
        Trial(data.name, (data.X, np.where(data.class_index, 1, negative), ITERATIONS))
        for data in tables
    ]


def _by_recipe(work: Callable[[Recipe], Any]) -> Key:
    wrong = [(mistake, work(recipe)) for mistake, recipe in IN_CODE]
    return numbers_key(work(BOOK), wrong, entry="row", telling=True)


def predict_key(stump: Stump, X: np.ndarray) -> Key:
    return _by_recipe(lambda recipe: recipe.predict(stump, X))


def error_key(h: np.ndarray, y: np.ndarray, D: np.ndarray) -> Key:
    key = _by_recipe(lambda recipe: recipe.error(h, y, D))
    return key._replace(wrong=[*key.wrong, (COUNTING, np.sum(h != y))])


def alpha_key(error: float) -> Key:
    return _by_recipe(lambda recipe: recipe.alpha(error))


def update_key(D: np.ndarray, alpha: float, h: np.ndarray, y: np.ndarray) -> Key:
    def work(recipe: Recipe) -> np.ndarray:
        return recipe.rescale(D * recipe.factors(alpha, recipe.labels(y), h, alpha * h))

    return _by_recipe(work)


def classify_key(rounds: list[Step], X: np.ndarray) -> Key:
    return _by_recipe(lambda recipe: recipe.classify(rounds, X))


def search_key(X: np.ndarray, y: np.ndarray, D: np.ndarray) -> Key:
    data = Dataset(X, y)

    def differs(answer: Any, recipe: Recipe) -> str:
        stump, error = as_list(answer, "a pair, `(stump, error)`", length=2)
        stump = as_stump(stump, data.feature_names)
        found = recipe.search(X, recipe.labels(y), D, stump)
        return _search_difference(stump, as_number(error), found, data, D)

    return Key(differs, [BOOK], IN_CODE)


def loop_key(X: np.ndarray, y: np.ndarray, iterations: int, named: Sequence[Dataset] = ()) -> Key:
    """If X is one of the `named` tables, messages use the names of its features."""
    data = next((table for table in named if table.X is X), None) or Dataset(X, y)

    def in_rounds(theirs: list[Step], recipe: Recipe) -> str:
        ours = recipe.rounds(X, y, [step.stump for step in theirs])
        for at, (given, expected) in enumerate(zip(theirs, ours, strict=False), 1):
            vanished = expected.error < VANISHING
            given = given._replace(alpha=expected.alpha) if vanished else given
            if difference := _round_difference(given, expected, data):
                return f"The first difference is in round {at}, in {difference}"
            if vanished:
                break
        return ""

    def differs(answer: Any, recipe: Recipe) -> str:
        theirs = as_rounds(answer, data.feature_names, len(y))
        if difference := in_rounds(theirs, recipe):
            return difference
        # A mistaken loop may stop anywhere, but no mistake explains right rounds cut short.
        rounds_are_right = any(not in_rounds(theirs, way) for way in RIGHT_WAYS)
        return _stop_difference(theirs, data, iterations) if rounds_are_right else ""

    return Key(differs, RIGHT_WAYS, IN_CODE)


def _search_difference(
    stump: Stump, error: float, found: Found | Step, data: Dataset, D: np.ndarray
) -> str:
    weighs = number(BOOK.error(stump.predict(data.X), BOOK.labels(data.class_index), D))
    yours = f"Your stump says {describe.rule(stump, data)}, and its mistakes weigh {weighs}."
    if stump != found.stump:
        return odd_answers(stump) or f"{yours} The best stump’s weigh {number(found.error)}."
    if first_apart(error, found.error) is not None:
        return f"{yours} You give its error as {number(error)}."
    return ""


def _round_difference(given: Step, expected: Step, data: Dataset) -> str:
    """The first quantity that differs, in the order that a round works them out."""
    if (row := first_apart(given.D, expected.D)) is not None:
        weights = f"{number(given.D[row])}, where {number(expected.D[row])} is right"
        return f"the weights D that it starts with. Row {row + 1} has {weights}."
    if difference := _search_difference(given.stump, given.error, expected, data, expected.D):
        return f"{'the stump' if given.stump != expected.stump else 'the error ε'}. {difference}"
    if first_apart(given.alpha, expected.alpha) is not None:
        return f"α. You have {number(given.alpha)}, where {number(expected.alpha)} is right."
    return ""


def rounds_needed(rounds: Sequence[Step], data: Dataset) -> int | None:
    """After how many of these rounds the vote first gets every row right."""
    y = BOOK.labels(data.class_index)
    numbers = range(1, len(rounds) + 1)
    return next((n for n in numbers if (BOOK.classify(rounds[:n], data.X) == y).all()), None)


def _stop_difference(rounds: list[Step], data: Dataset, iterations: int) -> str:
    due = min(rounds_needed(rounds, data) or iterations, iterations)
    if len(rounds) == due:
        return ""
    stops = f"Each round is right, but your loop stops after {count(len(rounds), 'round')}."
    if len(rounds) < due:
        return f"{stops} The vote still gets some rows wrong, and `iterations` is {iterations}."
    why = "`iterations` is used up" if due == iterations else "the vote gets every row right"
    return f"{stops} It should stop after {due}, when {why}."
