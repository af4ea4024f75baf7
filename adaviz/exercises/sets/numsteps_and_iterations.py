"""Exercise 3: what the two settings do, and how to choose them honestly."""

from functools import cache
from typing import Any

import numpy as np

from adaviz.datasets import Dataset, horse_colic, moons
from adaviz.exercises.answers import as_list, as_number, as_word
from adaviz.exercises.keys import Key, choice_key, numbers_key, set_key
from adaviz.exercises.questions import Accepted, Question, prediction
from adaviz.exercises.verdict import Mistake
from adaviz.learn.boosting import adaboost
from adaviz.learn.splits import grid_thresholds
from adaviz.learn.tuning import ErrorMap, error_map

Setting = tuple[int | None, int]  # numSteps and iterations

MOONS, _ = moons(600, noise=0.3, seed=0).split(0.5, seed=0)
HORSES, TEST = horse_colic()
TRAIN, VALIDATION = HORSES.split(0.3, seed=0)

NONE_BELOW = Mistake("no threshold below the minimum", "The grid starts one step lower: j = −1.")
ALWAYS_FALLS = Mistake(
    "expecting the training error to fall in every round",
    "Only an upper bound on it must fall. The error itself can go up for a round.",
)
BY_TRAINING = Mistake(
    "choosing by training error", "That rewards memorising. Choose by the validation error."
)
BY_TEST = Mistake(
    "choosing on the test set",
    "Then the test error flatters the choice. Choose by the validation error.",
)
NOT_THE_TEST = Mistake(
    "reporting the validation error",
    "The settings were picked to make that one small. Report the error on the test horses.",
)


def grid(_: Accepted) -> Key:
    thresholds = grid_thresholds(np.array([[0.0], [8.0]]), num_steps=4)[0]
    return set_key(thresholds, [(NONE_BELOW, thresholds[1:])], "threshold")


def moons_errors(_: Accepted) -> Key:
    runs = [adaboost(MOONS, iterations=100, num_steps=steps) for steps in (2, 50)]
    errors = [run.train_errors[-1] for run in runs]
    return numbers_key(errors)._replace(shown="{:.1%} and {:.1%}.".format(*errors))


def rises(_: Accepted) -> Key:
    mistakes = adaboost(TRAIN, iterations=50).train_mistakes
    return numbers_key(np.count_nonzero(np.diff(mistakes) > 0), [(ALWAYS_FALLS, 0)])


@cache
def _errors_on(held_out: Dataset) -> ErrorMap:
    return error_map(TRAIN, held_out)


def _least(found: ErrorMap, errors: np.ndarray) -> list[Setting]:
    """Every setting that ties for the least error."""
    cells = np.argwhere(errors == errors.min())
    return [(found.num_steps[row], found.iterations[column]) for row, column in cells]


def _as_setting(answer: Any) -> tuple[float | None, float]:
    steps, iterations = as_list(answer, "a pair, `(num_steps, iterations)`", length=2)
    is_exact = steps is None or as_word(steps) in ("exact", "none")
    return None if is_exact else as_number(steps), as_number(iterations)


def _best_settings() -> list[Setting]:
    return _least(_errors_on(VALIDATION), _errors_on(VALIDATION).test_errors)


def settings(_: Accepted) -> Key:
    def differs(answer: Any, setting: Setting) -> str:
        is_same = _as_setting(answer) == setting
        return "" if is_same else "That is not the cell of the map with the least validation error."

    found, best = _errors_on(TEST), _best_settings()
    wrong = [(BY_TEST, setting) for setting in _least(found, found.test_errors)]
    wrong += [(BY_TRAINING, setting) for setting in _least(found, found.train_errors)]
    shown = " or ".join(f"numSteps = {s or 'exact'} and iterations = {n}" for s, n in best)
    return Key(differs, best, wrong, f"{shown}.")


def final_error(accepted: Accepted) -> Key:
    """Training again with the validation horses put back is good practice, so it passes too."""
    best = _best_settings()
    chosen = _as_setting(accepted.get("settings", best[0]))
    steps, rounds = next(setting for setting in best if setting == chosen)

    def error(train: Dataset, held_out: Dataset) -> float:
        run = adaboost(train, num_steps=steps, iterations=rounds)
        return float(np.mean(run.predict(held_out) != held_out.y))

    wrong = [(NOT_THE_TEST, error(TRAIN, VALIDATION))]
    return numbers_key(error(TRAIN, TEST), wrong, also=[error(HORSES, TEST)])


WHY_STEPS = {
    "a": "Its curve has long been flat. Try `iterations=1000` and see.",
    "b": "More rounds only change how much say the same few cuts have. They cannot add a cut.",
    "c": "Overfitting means a low training error and a high error on new points. Is it low?",
}
WHY_ROUNDS = {
    "a": "Late stumps mend a few odd training horses, with rules that do not hold for others. "
    "That is overfitting.",
    "b": "Compare the training errors early and late: on those horses the vote keeps improving.",
    "c": "The validation horses have no weights. They take no part in training.",
}
WHY_NOT_TEST = {
    "a": "It can be computed: `av.tuning_map(train, test=test)` does so.",
    "b": "The rule holds for a test set of any size, though a small one makes the harm greater.",
    "c": "The best of many tries is partly luck, and the luck does not carry over to new horses.",
}

QUESTIONS = [
    Question(
        "grid",
        "The grid of thresholds",
        grid,
        ["The step is (max − min) / numSteps.", "j runs from −1 up to numSteps, both included."],
    ),
    prediction("guess_steps", "Your prediction about numSteps", "abc"),
    Question(
        "moons_errors",
        "The two training errors",
        moons_errors,
        ["Move the slider to the last round, and read the sentence above the picture."],
    ),
    Question(
        "why_steps",
        "Your explanation of the coarse grid",
        lambda _: choice_key("b", WHY_STEPS),
        ["Play the run and watch where the left boundary can lie."],
    ),
    prediction("guess_rounds", "Your prediction about iterations", "abc"),
    Question(
        "rises",
        "Rounds in which the training error rises",
        rises,
        [
            "`run.train_errors[:50]` holds the training error after each of the first 50 rounds.",
            "`np.diff` gives the change from each to the next. Count the changes above 0.",
        ],
    ),
    Question(
        "why_rounds",
        "Your explanation of the long run",
        lambda _: choice_key("a", WHY_ROUNDS),
        ["Choose the view “hard points”. Which horses hold the weight in late rounds?"],
    ),
    Question(
        "settings",
        "The settings",
        settings,
        [
            "Run `av.tuning_map(train, validation=validation)`.",
            "Look for the ring on the right-hand map. Its row is numSteps, its column iterations.",
        ],
    ),
    Question(
        "final_error",
        "The test error",
        final_error,
        [
            "Train with `av.adaboost(train, num_steps=…, iterations=…, test=test)`.",
            "The last entry of the run’s `test_errors` is the one to report.",
        ],
        ["settings"],
    ),
    Question(
        "why_not_test",
        "Why not choose on the test set",
        lambda _: choice_key("c", WHY_NOT_TEST),
        ["Imagine many classifiers that only guess. How does the best of them look on one set?"],
    ),
]
