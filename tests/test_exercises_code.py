"""The checker on students' functions: each mistake is planted in plain code and must be named."""

from contextlib import closing

import numpy as np
import pytest

import adaviz as av
from adaviz.exercises import Checker, mistakes
from adaviz.exercises.in_code import ITERATIONS, MADE_UP
from adaviz.exercises.verdict import Outcome

pytestmark = pytest.mark.filterwarnings("ignore:the matrix subclass")  # the book uses it

STUDENT = """
import numpy as np

def stump_predict(stump, X):
    feature, t, left, right = stump
    x = X[:, feature]
    return np.where(x <= t, left, right)

def weighted_error(h, y, D):
    return D[h != y].sum()

def best_stump(X, y, D):
    least = np.inf
    for feature in range(X.shape[1]):
        for t in np.unique(X[:, feature]):
            for left in (-1, 1):
                error = weighted_error(stump_predict((feature, t, left, -left), X), y, D)
                if error < least - 1e-12:
                    least, best = error, (feature, t, left, -left)
    return best, least

def alpha_for(error):
    return 0.5 * np.log((1 - error) / max(error, 1e-16))

def update(D, alpha, h, y):
    D = D * np.exp(-alpha * y * h)
    return D / D.sum()

def classify(rounds, X):
    return np.sign(sum(alpha * stump_predict(stump, X) for stump, _, alpha, _ in rounds))

def boost(X, y, iterations):
    D, rounds = np.ones(len(y)) / len(y), []
    for _ in range(iterations):
        stump, error = best_stump(X, y, D)
        alpha, h = alpha_for(error), stump_predict(stump, X)
        rounds.append((stump, error, alpha, D))
        if (classify(rounds, X) == y).all():
            break
        D = update(D, alpha, h, y)
    return rounds
"""
PIECES = ("stump_predict", "weighted_error", "best_stump", "alpha_for", "update", "classify")
WHERE, FACTOR = "np.where(x <= t, left, right)", "np.exp(-alpha * y * h)"
VALUES, UPDATE = "np.unique(X[:, feature]):", "update(D, alpha, h, y)\n"
BY_VOTE = {UPDATE: "update(D, alpha, classify(rounds, X), y)\n"}
TWICE = {FACTOR: "np.exp(-alpha * y * alpha * h)"}
FLIPPED = {FACTOR: "np.exp(alpha * y * h)"}
ONE_SIDED = {FACTOR: "np.exp(alpha * (h != y))"}
NO_CONSTANTS = {VALUES: "np.unique(X[:, feature])[:-1]:"}
LAST = {"return best, least": "return (*best[:2], left, -left), least"}
PROBLEM = av.datasets.problem_8_1()

# The mistake, the edits that plant it, and the one function that it shows in alone.
PLANTED = [
    (mistakes.BY_THE_VOTE, BY_VOTE, None),
    (mistakes.ALPHA_TWICE, TWICE, "update"),
    (mistakes.COUNTING, {"D[h != y].sum()": "(h != y).mean()"}, "weighted_error"),
    (mistakes.NOT_RESCALED, {"return D / D.sum()": "return D"}, "update"),
    (mistakes.HALF_ONE_SIDED, ONE_SIDED, "update"),
    (mistakes.FULL_ALPHA, {"0.5 * np.log": "np.log"}, "alpha_for"),
    (mistakes.FULL_ALPHA, {FACTOR: "np.exp(-2 * alpha * y * h)"}, "update"),
    (mistakes.FLIPPED, FLIPPED, "update"),
    (mistakes.LOG_10, {"np.log": "np.log10"}, "alpha_for"),
    (mistakes.ZERO_ONE, {"    D, rounds =": "    y = (y + 1) // 2\n    D, rounds ="}, None),
    (mistakes.NOT_COMPLEMENTS, {WHERE: f"np.where(x == t, -1, {WHERE})"}, "stump_predict"),
    (mistakes.NOT_COMPLEMENTS, {WHERE: f"np.where(x == t, 1, {WHERE})"}, "stump_predict"),
    (
        mistakes.NOT_COMPLEMENTS,
        {WHERE: "left * (x < t) + right * (x > t)", "D[h != y]": "D[h * y < 0]"},
        "best_stump",
    ),
    (mistakes.STRICT, {"x <= t": "x < t"}, "stump_predict"),
    (mistakes.LAST_DIRECTION, LAST, "best_stump"),
    (mistakes.LAST_DIRECTION, LAST | {"in (-1, 1)": "in (1, -1)"}, "best_stump"),
    (mistakes.NO_CONSTANTS, NO_CONSTANTS, "best_stump"),
    (mistakes.IN_PLACE, {"D = D * np.exp": "D *= np.exp"}, None),
    (mistakes.RECORDED_LATE, {"error, alpha, D))": "error, alpha, update(D, alpha, h, y)))"}, None),
]
RIGHT_STYLES = [
    {},
    {"error < least - 1e-12": "error <= least + 1e-12"},  # the last of the tied stumps
    {VALUES: "np.unique(X[:, feature]) - 0.25:"},  # midpoints
    {VALUES: "X[:, feature].min() + np.ptp(X[:, feature]) / 10 * np.arange(-1, 11):"},
    {"return best, least": "return [av.Stump(*best), np.matrix(least).item()]"},
    {"return D / D.sum()": "return np.where(h == y, D / D[h == y].sum(), D / D[h != y].sum()) / 2"},
    {"error, alpha, D))": "str(error), round(alpha, 3) + 0, np.matrix(D).T))"},
    {"max(error, 1e-16)": "(error + 1e-10)", "    return rounds": "    yield from rounds"},
    {"D = D * np.exp": "D *= np.exp", "alpha, D))": "alpha, D.copy()))"},
    {"max(error, 1e-16)": "(error + 1e-5)"},
    {"return 0.5 * np.log(": "return round(0.5 * np.log(", "1e-16))": "1e-16)), 3)"},
]


def student(edits):
    source, variables = STUDENT, {"av": av}
    for old, new in edits.items():
        assert old in source
        source = source.replace(old, new)
    exec(source, variables)
    return variables


def verdict(edits, name="boost", exercise="write_adaboost"):
    return Checker(exercise).check(name, student(edits)[name])


@pytest.mark.parametrize(("mistake", "edits", "piece"), PLANTED, ids=[p[0].name for p in PLANTED])
def test_a_planted_mistake_gets_its_diagnosis_and_no_other(mistake, edits, piece):
    assert verdict(edits).mistakes == (mistake,)
    assert verdict(edits, exercise="problem_8_1").mistakes == (mistake,)
    if piece:
        assert verdict(edits, piece).mistakes == (mistake,)


@pytest.mark.parametrize("edits", RIGHT_STYLES)
def test_right_code_in_any_style_passes(edits):
    for name in (*PIECES, "boost"):
        found = verdict(edits, name)
        assert found, found
        assert not found.mistakes
    assert verdict(edits, exercise="problem_8_1")


def test_the_trials_hold_ties_that_the_styles_break_differently():
    first, last = (student(edits)["boost"] for edits in RIGHT_STYLES[:2])
    alphas = [[[r[2] for r in f(d.X, d.y, ITERATIONS)] for d in MADE_UP] for f in (first, last)]
    assert any(a != pytest.approx(b) for a, b in zip(*alphas, strict=True))


def test_scikit_learns_form_and_the_books_dictionaries_pass():
    assert verdict(ONE_SIDED | {"0.5 * np.log": "np.log"})
    checker = Checker("write_adaboost")
    assert checker.check("best_stump", lambda X, y, D: av.book.buildStump(X, y, D)[:2])


@pytest.mark.parametrize(
    ("edits", "rounds", "alphas", "place"),
    [
        (BY_VOTE, 8, [0.6931, 0.7332, 0.4993, 0.6236], "round 4, in the weights"),
        (TWICE, 5, [0.6931, 0.6133, 0.4032], "round 2, in the weights"),
    ],
)
def test_the_two_public_solutions_are_told_where_they_go_wrong(edits, rounds, alphas, place):
    theirs = student(edits)["boost"](PROBLEM.X, PROBLEM.y, 30)
    assert len(theirs) == rounds
    assert [step[2] for step in theirs[: len(alphas)]] == pytest.approx(alphas, abs=1e-4)
    assert place in repr(verdict(edits, exercise="problem_8_1"))


def test_without_constant_stumps_problem_8_1_is_never_solved():
    assert len(student(NO_CONSTANTS)["boost"](PROBLEM.X, PROBLEM.y, 100)) == 100


def test_labels_of_0_and_1_left_as_they_are():
    boost, checker = student({})["boost"], Checker("write_adaboost")
    assert checker.check("boost_zero_one", boost).mistakes == (mistakes.ZERO_ONE,)
    assert checker.check("boost_zero_one", lambda X, y, n: boost(X, 2 * y - 1, n))


def test_an_unweighted_vote():
    edits = {"sum(alpha * stump_predict": "sum(stump_predict"}
    assert verdict(edits, "classify").mistakes == (mistakes.EQUAL_VOTES,)


@pytest.mark.parametrize(
    ("edits", "said"),
    [
        ({"0.5 * np.log": "0.4 * np.log"}, "round 1, in α"),
        ({"range(X.shape[1])": "range(1)"}, "in the stump"),
        ({"in (-1, 1)": "in (-1,)"}, "in the stump"),
        ({"(stump, error, alpha, D))": "(stump, 2 * error, alpha, D))"}, "round 1, in the error"),
        ({"    return rounds": "        return rounds"}, "stops after 1 round."),
        ({"            break": "            pass"}, "It should stop after"),
        ({"range(iterations)": "range(99)"}, "`iterations` is used up"),
        ({"    return rounds": "    pass"}, "`return` missing"),
        ({"D = D * np.exp": "D *= np.exp", "return D / D.sum()": "D /= D.sum(); return D"}, "copy"),
        (TWICE | {"0.5 * np.log": "0.7 * np.log"}, "round 1, in α"),
    ],
)
def test_an_unknown_mistake_is_located_but_not_named(edits, said):
    found = verdict(edits)
    assert found.outcome is Outcome.WRONG
    assert said in repr(found)
    assert not found.mistakes


@pytest.mark.parametrize(
    "edits",
    [
        *({"range(X.shape[1])": f"range(X.shape[1])[{cut}]"} for cut in (":2", ":3", "1:")),
        *({VALUES: f"np.delete(np.unique(X[:, feature]), {gap}):"} for gap in (0, -2)),
    ],
)
def test_a_search_that_skips_a_feature_or_a_gap_does_not_pass(edits):
    assert not verdict(edits, "best_stump")
    assert not verdict(edits, exercise="problem_8_1")


def test_returning_the_books_numbers_does_not_pass():
    rounds = [(s.learner, s.error, s.alpha, s.weights) for s in av.adaboost(PROBLEM).rounds]
    assert not Checker("problem_8_1").check("boost", lambda X, y, iterations: rounds)
    assert not Checker("write_adaboost").check("alpha_for", lambda error: 0.6931)


def test_an_exception_is_shown_with_the_students_line():
    def alpha_for(error):
        return np.stack([error, [1, 2]])

    found = Checker("write_adaboost").check("alpha_for", alpha_for)
    assert found.outcome is Outcome.FAILED
    assert "ValueError" in repr(found)
    assert f"line {alpha_for.__code__.co_firstlineno + 1} " in repr(found)
    assert "`return np.stack([error, [1, 2]])`" in repr(found)


def test_wrong_arguments_and_a_called_function_are_explained():
    checker = Checker("problem_8_1")
    assert "called with `(X, y, iterations)`" in repr(checker.check("boost", lambda X: []))
    assert "the function itself" in repr(checker.check("boost", [1, 2]))


def test_an_unwritten_function_is_not_attempted_and_nor_is_one_that_needs_it():
    edits = {"    return D[h != y].sum()": "    raise NotImplementedError"}
    assert verdict(edits, "weighted_error").outcome is Outcome.BLANK
    assert verdict(edits).outcome is Outcome.BLANK
    assert "needs `weighted_error`" in repr(verdict(edits))


@pytest.mark.parametrize(("mistake", "edits", "piece"), PLANTED, ids=[p[0].name for p in PLANTED])
def test_the_viewer_holds_the_students_own_rounds(mistake, edits, piece):
    data, checker = av.datasets.example_8_1(), Checker("write_adaboost")
    checker.answers["boost"] = boost = student(edits)["boost"]
    with closing(checker.compare("boost", data, iterations=4)) as viewer:
        own, reference = viewer.runs
        viewer.round = viewer.steps()
    theirs = boost(data.X, data.y, 4)
    for step, (stump, error, alpha, D) in zip(own.rounds, theirs, strict=True):
        assert (step.learner, step.error, step.alpha) == (stump, error, alpha)
        assert step.weights == pytest.approx(D)
    scores = sum(a * np.where(data.X[:, 0] <= s[1], s[2], s[3]) for s, _, a, _ in theirs)
    assert own.rounds[-1].train_mistakes == np.sum((scores > 1e-9) != (data.y > 0))
    assert reference.errors[0] == pytest.approx(0.3)
    assert reference.train_mistakes[-1] == 0


def test_the_viewer_says_why_it_has_nothing_to_show():
    data, checker = av.datasets.five_points(), Checker("write_adaboost")
    assert checker.compare("boost", data).outcome is Outcome.BLANK
    checker.check("boost", lambda X, y, n: [((0, 1, -1, 1), 0.2, np.inf, np.ones(len(y)))])
    assert "infinity" in repr(checker.compare("boost", data))
    checker.check("boost", lambda X, y, n: 1 / 0)
    assert checker.compare("boost", data).outcome is Outcome.FAILED
