"""Worksheets are solved here from the printed page, in fractions and with rounded numbers."""

import math
import re
from fractions import Fraction
from itertools import product

import pytest

from adaviz.cli import main
from adaviz.exercises.printing import key, sheet
from adaviz.exercises.worksheet import make_problem

SPLITS = [(0, 9), (0, 0.5), (1, 1.5), (1, 2.5), (2, 1.5), (2, 2.5)]
STUMPS = [(feature, t, left) for (feature, t), left in product(SPLITS, (-1, 1))]


@pytest.fixture(scope="module")
def problems():
    return [make_problem(seed) for seed in range(60)]


def answer(stump, x):
    feature, threshold, left = stump
    return left if x[feature] <= threshold else -left


def printed_row(page, name):
    row = re.search(f"<tr><th>{name}</th>(.*)</tr>", page)[1]
    return [Fraction(cell.replace("−", "-")) for cell in re.findall("<td>(.*?)</td>", row)]


def solve(page, keep):
    """Each round's stump, its lead over the next best, and its alpha."""
    X = list(zip(*(printed_row(page, n) for n in ("body", "ability", "potential")), strict=True))
    y, D = printed_row(page, "label y"), printed_row(page, "starting weight D")
    assert sum(D) == 1
    rounds, D = [], list(map(keep, D))
    while any(
        sum(a * answer(s, x) for s, _, a in rounds) * t <= 0 for x, t in zip(X, y, strict=True)
    ):
        wrong = {s: [answer(s, x) != t for x, t in zip(X, y, strict=True)] for s in STUMPS}
        errors = [(sum(d for d, w in zip(D, wrong[s], strict=True) if w), s) for s in STUMPS]
        (error, stump), (second, _) = sorted(errors)[:2]
        rounds.append((stump, second - error, 0.5 * math.log((1 - error) / error)))
        D = [
            keep(d / 2 / (error if w else 1 - error)) for d, w in zip(D, wrong[stump], strict=True)
        ]
        assert len(rounds) <= 4
    return rounds


def test_each_sheet_takes_three_or_four_rounds_without_a_tie_and_its_key_agrees(problems):
    for problem in problems:
        page, answers = sheet(problem), key(problem)
        rounds = solve(page, keep=lambda weight: weight)
        assert len(rounds) in (3, 4)
        assert min(lead for _, lead, _ in rounds) > 0.01
        alphas = [f"{alpha:.4f}" for _, _, alpha in rounds]
        assert re.findall(r"\) = <b>(.*?)</b>", answers) == alphas
        newcomer = re.search(r"has body (\d), ability (\d), potential (\d)", page).groups()
        score = sum(alpha * answer(stump, [*map(int, newcomer)]) for stump, _, alpha in rounds)
        verdict = "qualified" if score > 0 else "unqualified"
        assert f"<b>{score:.4f}</b>: <b>{verdict}".replace("-", "−") in answers
        assert not any(alpha[:5] in page for alpha in alphas)


def test_three_decimals_lead_to_the_same_stumps(problems):
    for page in map(sheet, problems):
        exact, rounded = solve(page, lambda d: d), solve(page, lambda d: round(d, 3))
        assert [step[0] for step in rounded] == [step[0] for step in exact]
        assert [step[2] for step in rounded] == pytest.approx([s[2] for s in exact], abs=0.03)


def test_a_class_gets_different_answers(problems):
    assert len({tuple(problem.run.alphas.round(3)) for problem in problems}) >= 58
    assert len({len(problem.shares) for problem in problems}) >= 4
    assert {len(problem.run) for problem in problems} == {3, 4}


def test_the_command_repeats_itself_and_keeps_an_edited_file(tmp_path, capsys):
    words = ["worksheet", str(tmp_path / "课"), "--seed", "7"]
    page, answers = tmp_path / "课" / "worksheet-7.html", tmp_path / "课" / "key-7.html"
    assert main(words) == main(words) == 0
    assert page.read_text(encoding="utf-8") == sheet(make_problem(7))
    answers.write_text("my notes", encoding="utf-8")
    page.unlink()
    assert main(words) == 2
    assert "--overwrite" in capsys.readouterr().err
    assert (answers.read_text(encoding="utf-8"), page.exists()) == ("my notes", False)
    assert main([*words, "--overwrite", "--count", "3"]) == 0
    assert answers.read_text(encoding="utf-8") == key(make_problem(7))
    assert len(list(page.parent.iterdir())) == 6


@pytest.mark.parametrize("options", [["--seed", "-1"], ["--seed", "x"], ["--count", "0"]])
def test_bad_options_write_nothing(tmp_path, capsys, options):
    assert main(["worksheet", str(tmp_path / "new"), *options]) == 2
    assert capsys.readouterr().err.startswith("adaviz: ")
    assert not list(tmp_path.iterdir())
