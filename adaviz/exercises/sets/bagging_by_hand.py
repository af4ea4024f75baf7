"""Exercise 5: a bootstrap sample, the vote, and the out-of-bag error."""

from typing import Any

import numpy as np

from adaviz.datasets import Dataset
from adaviz.exercises.answers import as_stump, odd_answers
from adaviz.exercises.keys import Key, numbers_key, set_key
from adaviz.exercises.mistakes import FROM_ZERO
from adaviz.exercises.questions import Accepted, FunctionQuestion, Question, Trial
from adaviz.exercises.recipe import BOOK
from adaviz.exercises.verdict import Mistake
from adaviz.learn import describe
from adaviz.learn.bagging import Forest, bagging
from adaviz.text import count

DATA = Dataset(range(1, 7), [-1, -1, 1, -1, 1, 1], name="six points")
ROLLS = np.array([[3, 4, 2, 5, 4, 2], [6, 2, 5, 3, 5, 2], [1, 6, 3, 4, 4, 6]])
FOREST = bagging(DATA, samples=ROLLS - 1, max_depth=1, criterion="entropy")

REPEATS_DROPPED = Mistake(
    "repeats counted once", "A point that was drawn twice counts twice, in everything."
)
NEVER_LEFT_OUT = Mistake(
    "scoring points that no tree left out",
    "Such a point has no out-of-bag vote. Leave it out of both the mistakes and the total.",
)
EVERY_TREE = Mistake(
    "letting trees vote on points that they were trained on",
    "That gives the training error. A tree may vote only on the points that it never drew.",
)
THE_LIMIT = Mistake(
    "the limit for a large set", "1/e is where the chance ends up with very many points."
)
DRAWN_NOT_MISSED = Mistake("the chance of being drawn", "The question asks for the opposite.")


def answers_of(forest: Forest) -> np.ndarray:
    """A row per tree and a column per training point."""
    return np.array([tree.predict(forest.train.X) for tree in forest.trees], int)


def times_drawn(_: Accepted) -> Key:
    draws = FOREST.draws[0]
    return numbers_key(draws, [(REPEATS_DROPPED, draws > 0)], entry="point")


def left_out(_: Accepted) -> Key:
    points = DATA.X[FOREST.draws[0] == 0, 0]
    return set_key(points, [(FROM_ZERO, points - 1)], "point")


def chance_left_out(_: Accepted) -> Key:
    chance = (1 - 1 / len(DATA)) ** len(DATA)
    return numbers_key(chance, [(THE_LIMIT, np.exp(-1)), (DRAWN_NOT_MISSED, 1 - chance)])


def first_stump(_: Accepted) -> Key:
    def differs(answer: Any, draws: np.ndarray) -> str:
        stump = as_stump(answer, DATA.feature_names)
        if BOOK.search(DATA.X, DATA.y, draws, stump).stump == stump:
            return ""
        wrong = count(int(BOOK.error(stump.predict(DATA.X), DATA.y, draws)), "mistake")
        return odd_answers(stump) or f"Your stump makes {wrong} on the sample. Another makes fewer."

    draws = FOREST.draws[0]
    rule = describe.rule(BOOK.search(DATA.X, DATA.y, draws, None).stump, DATA)
    return Key(differs, [draws], [(REPEATS_DROPPED, np.sign(draws))], f"It says {rule}.")


def vote_sums(_: Accepted) -> Key:
    return numbers_key(FOREST.decision_function(DATA), entry="point")


def oob_sums(_: Accepted) -> Key:
    answers = answers_of(FOREST)
    sums = (answers * (FOREST.draws == 0)).sum(axis=0)
    return numbers_key(sums, [(EVERY_TREE, answers.sum(axis=0))], entry="point")


def oob_key(forest: Forest, telling: bool = False) -> Key:
    """Points with no vote may have been called −1 or +1, or all right, or all wrong."""
    rows = len(forest.train)
    covered, mistakes = (counts[-1] for counts in forest.out_of_bag)
    unjudged = forest.train.y[forest.draws.all(axis=0)]
    extras = [np.sum(unjudged > 0), np.sum(unjudged < 0), 0, rows - covered]
    wrong = [(NEVER_LEFT_OUT, (mistakes + extra) / rows) for extra in extras]
    wrong.append((EVERY_TREE, forest.train_errors[-1]))
    return numbers_key(forest.oob_error, wrong, telling=telling)


def small_forest(rows: int) -> Forest:
    """With so few trees, some points are in every sample."""
    random = np.random.default_rng(rows)
    y = np.where(random.permutation(rows) % 2, 1, -1)
    return bagging(range(rows), y, samples=random.integers(rows, size=(3, rows)), max_depth=1)


FOREST_OF_SIZE = {rows: small_forest(rows) for rows in range(12, 27, 3)}


def oob_in_code(answers: np.ndarray, draws: np.ndarray, y: np.ndarray) -> Key:
    return oob_key(FOREST_OF_SIZE[len(y)], telling=True)


QUESTIONS = [
    Question(
        "times_drawn",
        "The first sample",
        times_drawn,
        ["Count the 1s in the first row of rolls, then the 2s, and so on. The counts add up to 6."],
    ),
    Question(
        "left_out",
        "The points it leaves out",
        left_out,
        ["Which numbers never came up in the first row of rolls?"],
        ["times_drawn"],
    ),
    Question(
        "chance_left_out",
        "The chance of being left out",
        chance_left_out,
        [
            "What is the chance that one roll misses a given point?",
            "All six rolls must miss it, and they are independent, so multiply.",
        ],
    ),
    Question(
        "first_stump",
        "The first stump",
        first_stump,
        [
            "Write the sample out in order, repeats included, with each label underneath.",
            "Try a threshold in each gap, and count the mistakes.",
        ],
        ["times_drawn"],
    ),
    Question(
        "vote_sums",
        "The vote",
        vote_sums,
        ["Make a table with a row per stump and a column per point, then add up each column."],
        ["first_stump"],
    ),
    Question(
        "oob_sums",
        "The out-of-bag vote",
        oob_sums,
        [
            "In your table, cross out each answer where that stump’s sample holds the point.",
            "Add up what is left in each column.",
        ],
        ["first_stump", "vote_sums"],
    ),
    Question(
        "oob_error",
        "The out-of-bag error",
        lambda _: oob_key(FOREST),
        [
            "Compare the sign of each out-of-bag sum with that point’s label.",
            "Does every point have an out-of-bag vote?",
        ],
        ["oob_sums"],
    ),
    FunctionQuestion(
        "out_of_bag_error",
        "The out-of-bag error in code",
        oob_in_code,
        [
            "`draws == 0` is True where a tree left a point out. Multiply the answers by it.",
            "A sum of 0 can be a tie or no vote at all. `(draws == 0).any(axis=0)` tells which.",
        ],
        trials=[
            Trial(f"{len(f)} trees and {rows} made-up points", (answers_of(f), f.draws, f.train.y))
            for rows, f in FOREST_OF_SIZE.items()
        ],
    ),
]
