"""Exercise 1: Li Hang's Problem 8.1, by hand and then in code."""

from functools import partial
from typing import Any

import numpy as np

from adaviz.exercises.answers import as_list, as_number, as_stump
from adaviz.exercises.applicants import APPLICANTS, EVERY_APPLICANT, marks_of
from adaviz.exercises.by_hand import HandRound
from adaviz.exercises.in_code import MADE_UP, loop_key, loop_trials
from adaviz.exercises.keys import SLACK, Key, choice_key, first_apart, numbers_key, set_key
from adaviz.exercises.mistakes import EQUAL_VOTES, FROM_ZERO
from adaviz.exercises.questions import Accepted, FunctionQuestion, Question
from adaviz.learn import describe
from adaviz.learn.boosting import adaboost
from adaviz.text import fixed, number

RUN = adaboost(APPLICANTS, num_steps=None)
NEWCOMER = np.array([[1, 2, 1]])
SUM_SLACK = SLACK * len(RUN)  # each α in a score may have been rounded


def final_classifier(_: Accepted) -> Key:
    """Judged by its scores, so terms may come in any order, merged, or at scikit-learn's scale."""

    def differs(answer: Any, scores: np.ndarray) -> str:
        terms = as_list(answer, "a list with an `(alpha, stump)` for each round")
        pairs = [as_list(term, "each term as `(alpha, stump)`", length=2) for term in terms]
        given = sum(
            as_number(alpha) * as_stump(stump, APPLICANTS.feature_names).predict(EVERY_APPLICANT)
            for alpha, stump in pairs
        )
        if (at := first_apart(given, scores, SUM_SLACK)) is None:
            return ""
        who = marks_of(EVERY_APPLICANT[at])
        return f"For {who}, it gives f(x) = {number(np.asarray(given)[at])}, which is not right."

    scores = RUN.decision_function(EVERY_APPLICANT)
    terms = [f"{fixed(s.alpha)} × [{describe.rule(s.learner, APPLICANTS)}]" for s in RUN.rounds]
    wrong = [(EQUAL_VOTES, sum(stump.predict(EVERY_APPLICANT) for stump in RUN.learners))]
    return Key(differs, [scores, 2 * scores], wrong, f"f(x) = {' + '.join(terms)}")


def new_score(_: Accepted) -> Key:
    score = RUN.decision_function(NEWCOMER)
    unweighted = sum(stump.predict(NEWCOMER) for stump in RUN.learners)
    wrong = [(EQUAL_VOTES, unweighted)]
    return numbers_key(score, wrong, also=[2 * score], slack=SUM_SLACK / 2)


def new_class(_: Accepted) -> Key:
    return numbers_key(RUN.predict(NEWCOMER))


def constant_rounds(_: Accepted) -> Key:
    numbers = np.array([step.number for step in RUN.rounds if not np.ptp(step.answers)])
    return set_key(numbers, [(FROM_ZERO, numbers - 1)], "round")


def sklearn_parts_at(_: Accepted) -> Key:
    from sklearn.ensemble import AdaBoostClassifier

    model = AdaBoostClassifier(n_estimators=len(RUN), random_state=0).fit(
        APPLICANTS.X, APPLICANTS.y
    )
    pairs = zip(RUN.rounds, model.estimators_, strict=False)
    return numbers_key(
        next(s.number for s, tree in pairs if any(tree.predict(APPLICANTS.X) != s.answers))
    )


WHY_CONSTANT = {
    "a": "The search tried every stump, and none had lighter mistakes. It did not fail.",
    "b": "Look at the weights in the second of those rounds: they are far from equal.",
    "c": "A constant stump adds the same amount to every score, like the intercept of a line. "
    "Here it lowers them all, so an applicant needs several good marks to get above 0.",
    "d": "A constant stump is right about most applicants, so its α is well above 0.",
}
WHY_DIFFERENT = {
    "a": "Doubling every α doubles every score and changes no sign. With its own update it also "
    "gives the same weights, so it cannot change which stump wins.",
    "b": "Its trees choose a split by Gini impurity, a measure of how mixed each side is, and not "
    "by weighted error. The two usually agree, but not always. Both runs are sound.",
    "c": "Its trees get all the rows, with their weights. Try another `random_state` and see.",
    "d": "Both runs end with no training mistakes, and each follows its own rules correctly.",
}

QUESTIONS = [
    *HandRound(APPLICANTS, 1, "applicant").questions(),
    *HandRound(APPLICANTS, 2, "applicant").questions(),
    FunctionQuestion(
        "boost",
        "The loop",
        partial(loop_key, named=[APPLICANTS]),
        [
            "Keep two arrays between rounds: the weights D, and the scores f, which start at 0.",
            "A stump’s error is `D[stump.predict(X) != y].sum()`. Find the stump with the least.",
            "Record the round, then update D with this stump’s answers h, then add α h to f.",
            "Stop when `np.sign(f)` equals y in every row.",
            "`av.adaboost(data)` lists the right rounds. Compare yours with them.",
        ],
        trials=loop_trials([APPLICANTS, *MADE_UP]),
    ),
    Question(
        "final_classifier",
        "The final classifier",
        final_classifier,
        ["Each round gives one term: its α and its stump.", "Include the constant stumps."],
        ["boost"],
    ),
    Question(
        "new_score",
        "The new applicant’s score",
        new_score,
        [
            "Ask each stump about the new applicant. Each answers −1 or +1.",
            "Multiply each answer by that stump’s α, and add them up.",
        ],
        ["final_classifier"],
    ),
    Question(
        "new_class",
        "The new applicant’s class",
        new_class,
        ["The class is the sign of the score: +1 above 0, otherwise −1."],
        ["new_score"],
    ),
    Question(
        "constant_rounds",
        "The constant stumps",
        constant_rounds,
        ["Step through the viewer and read the sentence above the picture."],
        ["boost"],
    ),
    Question(
        "why_constant",
        "Why they are there",
        lambda _: choice_key("c", WHY_CONSTANT),
        ["Leave the constant terms out of f(x). What happens to every applicant’s score?"],
    ),
    Question(
        "sklearn_parts_at",
        "Where scikit-learn goes its own way",
        sklearn_parts_at,
        ["Find the first row in which its ε is not yours."],
    ),
    Question(
        "why_different",
        "Why scikit-learn differs",
        lambda _: choice_key("b", WHY_DIFFERENT),
        ["In that round, whose stump has the lighter mistakes? What does that say of the search?"],
    ),
]
