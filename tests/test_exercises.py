"""The checker on answers worked by hand. The expected values are worked here, not by adaviz."""

import math
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import adaviz as av
from adaviz.exercises import Checker, mistakes
from adaviz.exercises.by_hand import HandRound
from adaviz.exercises.sets import EXERCISES, questions_of
from adaviz.exercises.verdict import Outcome

pytestmark = pytest.mark.filterwarnings("ignore:the matrix subclass")  # the book uses it

WRONG_1 = np.isin(range(1, 11), [7, 8])
WRONG_2 = np.isin(range(1, 11), [1, 4, 6])
WEIGHTS_1 = np.where(WRONG_1, 1 / 4, 1 / 16)
ALPHA_1 = math.log(2)


def check(name, answer, exercise="problem_8_1"):
    return Checker(exercise).check(name, answer)


def reweighted(if_wrong, if_right):
    D = np.where(WRONG_1, if_wrong, if_right)
    return (D / D.sum()).round(3)


@pytest.mark.parametrize("cut", [math.floor, round, lambda x: math.floor(x + 0.5)])
def test_three_decimals_all_the_way_pass(cut):
    def rounded(values):
        return np.vectorize(lambda value: cut(round(1000 * value, 6)) / 1000)(values)

    checker, D = Checker("problem_8_1"), np.full(10, 0.1)
    for number, wrong in enumerate([WRONG_1, WRONG_2], 1):
        error = rounded(D[wrong].sum())
        alpha = rounded(0.5 * np.log((1 - error) / error))
        D = rounded(D * np.exp(np.where(wrong, alpha, -alpha)))
        D = rounded(D / D.sum())
        for part, answer in {"error": error, "alpha": alpha, "weights": D}.items():
            assert checker.check(f"{part}_{number}", answer), checker.verdicts


@pytest.mark.parametrize(
    "answer", [3 / 16, 0.188, "3/16", "18.75 %", Fraction(3, 16), [0.1875], np.array([[0.1875]])]
)
def test_a_number_in_any_form(answer):
    assert check("error_2", answer)


def test_a_fraction_may_hold_decimals():
    assert check("error_2", "1.5/8")


def test_unchanged_weights_are_called_that():
    assert check("weights_1", [0.1] * 10).mistakes == (mistakes.UNCHANGED,)


def test_text_as_any_keyboard_types_it():
    assert check("error_2", "３／１６")
    assert check("why_constant", "（Ｃ）")
    assert check("stump_1", ("body ", "−∞", 1, -1))
    assert not check("error_1", "0.1²")


@pytest.mark.parametrize(
    "form",
    [
        tuple,
        iter,
        pd.Series,
        lambda D: dict(enumerate(D)).values(),
        pd.DataFrame,
        np.matrix,
        lambda D: D[:, None].tolist(),
        lambda D: [str(Fraction(weight)) for weight in D],
    ],
)
def test_weights_in_any_form(form):
    assert check("weights_1", form(WEIGHTS_1))


@pytest.mark.parametrize(
    ("name", "stump"),
    [
        ("stump_1", ("potential", 3, -1, 1)),
        ("stump_1", (1, -np.inf, 1, -1)),
        ("stump_1", ("ability", 2, -1, -1)),
        ("stump_1", {"dim": 0, "thresh": -0.1, "ineq": "gt"}),
        ("stump_2", ["Ability", 1, "+1", "−1"]),
        ("stump_2", av.Stump(1, 1.99, 1, -1)),
        ("stump_2", {"feature": "ability", "threshold": "3/2", "left": 1, "right": -1}),
    ],
)
def test_equivalent_stumps(name, stump):
    assert check(name, stump)


@pytest.mark.parametrize(("first", "missed"), [((0, 1.5, -1, 1), 0), ((1, 1.05, -1, 1), 4)])
def test_a_tied_stump_is_followed_into_the_later_rounds(first, missed):
    rounds = (HandRound(av.datasets.five_points(), number, "point") for number in (1, 2))
    questions = {question.name: question for each in rounds for question in each.questions()}
    accepted, other = {"stump_1": first}, 4 - missed

    def passes(name, answer):
        return bool(questions[name].judge(answer, accepted))

    assert passes("stump_1", first)
    assert passes("weights_1", np.where(np.arange(5) == missed, 1 / 2, 1 / 8))
    assert not passes("weights_1", np.where(np.arange(5) == other, 1 / 2, 1 / 8))
    assert not passes("stump_2", first)
    assert passes("stump_2", (1, 1.05, -1, 1) if missed == 0 else (0, 1.5, -1, 1))


def test_problem_8_1_has_no_ties_so_its_final_classifier_is_unique():
    data = av.datasets.problem_8_1()
    for step in av.adaboost(data, num_steps=None).rounds:
        splits = {tuple(np.where(x <= t, 1, -1)) for x in data.X.T for t in x}
        errors = sorted(step.weights @ (s * np.array(h) != data.y) for h in splits for s in (1, -1))
        assert errors[1] - errors[0] > 1e-3


@pytest.mark.parametrize(
    ("name", "answer", "mistake"),
    [
        ("stump_1", ("ability", 1.5, 1, -1), mistakes.NO_CONSTANTS),
        ("stump_1", ("body", 5, 0, 1), mistakes.ZERO_ONE),
        ("stump_2", ("body", 5, -1, 1), mistakes.COUNTING),
        ("error_1", 2, mistakes.COUNTING),
        ("error_2", 0.3, mistakes.COUNTING),
        ("alpha_1", 1.386, mistakes.FULL_ALPHA),
        ("alpha_1", 0.301, mistakes.LOG_10),
        ("weights_1", np.where(WRONG_1, 0.2, 0.05), mistakes.NOT_RESCALED),
        ("weights_1", reweighted(1 / 2, 2), mistakes.FLIPPED),
        ("weights_1", reweighted(2, 1), mistakes.HALF_ONE_SIDED),
        ("weights_1", reweighted(4, 1 / 4), mistakes.FULL_ALPHA),
        ("weights_1", reweighted(np.exp(ALPHA_1**2), np.exp(-(ALPHA_1**2))), mistakes.ALPHA_TWICE),
        ("constant_rounds", [4, 0], mistakes.FROM_ZERO),
        ("new_score", 0, mistakes.EQUAL_VOTES),
    ],
)
def test_mistakes_by_hand(name, answer, mistake):
    assert check(name, answer).mistakes == (mistake,)


@pytest.mark.parametrize(
    ("name", "answer", "said"),
    [
        ("error_1", 0.203, "close"),
        ("alpha_1", 0.697, "close"),
        ("error_1", 20, "percentage"),
        ("error_1", (0, 2), "a point, not a comma"),
        ("stump_2", ("ability", 1, 1.5, -1), "must each be −1 or +1"),
        ("constant_rounds", 1, "You have 1 round,"),
        ("constant_rounds", [4, 1], "4 is the first wrong one"),
        ("error_1", math.nan, "You have"),
        ("error_1", "one fifth", "Expected numbers"),
        ("error_1", "1/0", "Expected numbers"),
        ("error_1", 10**400, "Expected numbers"),
        ("weights_1", [0.1] * 9, "Expected 10 numbers, but got 9"),
        ("weights_1", np.ones((10, 10)), "10 × 10"),
        ("weights_1", [[1, 2], [3]], "Expected numbers"),
        ("weights_1", [*WEIGHTS_1[:7], 0.3, 0.0625, 0.0625], "applicant 8"),
        ("stump_2", ("ability", 2, 1, -1), "+1 if ability ≤ 2, else −1"),
        ("stump_2", ("height", 2, 1, -1), "body, ability, potential"),
        ("stump_2", (3, 2, 1, -1), "from 0 to 2"),
        ("stump_2", "abcd", "Expected a stump"),
        ("why_constant", 3, "a letter in quotes"),
        ("why_constant", "(A)", "did not fail"),
        ("final_classifier", [(0.693, ("body", 5, -1, 1))], "For body 0, ability 1"),
    ],
)
def test_other_wrong_answers_are_explained_without_a_diagnosis(name, answer, said):
    verdict = check(name, answer)
    assert (verdict.outcome, verdict.mistakes) == (Outcome.WRONG, ())
    assert said in repr(verdict)


def test_the_final_classifier_may_merge_and_reorder_its_terms():
    terms = [(0.545, (2, 2, 1, -1)), (0.582, (0, 0, -1, 1)), (0.499, (2, 1, 1, -1))]
    terms += [(-0.733, (1, 1, -1, 1)), (1.225, (0, 1, -1, 1))]
    assert check("final_classifier", terms)
    assert not check("final_classifier", terms[:-1])


def test_a_wrong_answer_points_to_the_first_one_that_went_wrong():
    checker = Checker("problem_8_1")
    checker.check("alpha_1", 0.5)
    checker.check("weights_1", [0.1] * 10)
    assert "builds on `alpha_1`" in repr(checker.check("error_2", 0.25))


def test_hints_come_one_at_a_time_before_the_answer():
    checker = Checker("problem_8_1")
    said = [repr(checker.check("alpha_2", 0.1)), *(repr(checker.hint("alpha_2")) for _ in range(3))]
    assert ["0.733" in words for words in said] == [False, False, False, True]
    assert "hint 1 of 2" in said[1]
    assert "hint 2 of 2" in said[2]
    assert "last hint" in [repr(checker.hint("boost")) for _ in range(9)][-1]


@pytest.mark.parametrize("exercise", EXERCISES)
def test_every_question_takes_a_blank_and_survives_nonsense(exercise):
    checker = Checker(exercise)
    for name, question in checker.questions.items():
        assert set(question.builds_on) < set(checker.questions)
        assert "hint 1 of" in repr(checker.hint(name))
        for nonsense in ("?", [], {}, [[]], [None, ...], object(), np.array(7j), lambda *_: "?"):
            assert checker.check(name, nonsense).outcome is Outcome.WRONG
        assert "not attempted yet" in repr(checker.check(name, ...))
    assert repr(checker.progress()).startswith(f"0 of {len(questions_of(exercise))} ")


def test_progress_and_after_follow_the_latest_answers(capsys):
    checker = Checker("problem_8_1")
    checker.check("error_1", 0.2)
    checker.check("alpha_1", 1.386)
    assert "1 of 16" in repr(checker.progress())
    assert mistakes.FULL_ALPHA.name in repr(checker.progress())
    assert checker.after("error_1")
    assert not checker.after("alpha_1")
    assert "Finish alpha_1" in capsys.readouterr().out


def test_a_students_text_stays_text():
    html = check("error_1", "<b>$x$</b>")._repr_html_()
    assert "<b>$" not in html
    assert "&lt;b&gt;" in html


def test_unknown_names_list_the_known_ones():
    with pytest.raises(av.InputError, match="problem_8_1"):
        Checker("problem")
    with pytest.raises(av.InputError, match="alpha_1"):
        check("alpha", 1)
