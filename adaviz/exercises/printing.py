"""A worksheet and its worked key, as pages that any browser prints."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from adaviz.errors import InputError, whole_number
from adaviz.exercises.applicants import marks_of
from adaviz.exercises.worksheet import ROUNDS, STUMPS, Problem, errors_of_stumps, make_problem
from adaviz.files import replacing
from adaviz.learn import describe
from adaviz.learn.run import Round
from adaviz.progress import progress
from adaviz.text import count, fixed, html_text, number

CSS = Path(__file__).with_name("printing.css").read_text(encoding="utf-8")
MOST_SHEETS = 5000
PLACES = 4  # one more than the students keep
BLANK = '<span class="blank"></span>'

RULES = """
<p>A company marks each applicant on <b>body</b> (1 pass, 0 fail), <b>ability</b> and
<b>potential</b> (1 high, 2 middle, 3 low). The label <i>y</i> is +1 for qualified and −1 for not.
Some applicants matter more than others, so the starting weights <i>D</i> differ.</p>"""
METHOD = """
<p>Run AdaBoost until the vote gets every applicant right. Keep three decimals. In each round:</p>
<ol>
<li>Find the <b>stump</b> <i>h</i> whose mistakes weigh least, and call that weight ε. A stump
compares one mark with a threshold and answers −1 on one side and +1 on the other. Answering the
same for everyone counts as a stump too.</li>
<li>Give it the say α = ½ ln((1 − ε) / ε), and add α <i>h</i>(<i>x</i>) to each applicant’s score
<i>f</i>(<i>x</i>), which starts at 0. The vote is +1 where the score is above 0, otherwise −1.</li>
<li>Multiply each weight by exp(−α <i>y</i> <i>h</i>(<i>x</i>)), then divide them all by their sum
<i>Z</i>.</li>
</ol>"""
ROUND_ROWS = ("answer h(x)", "score f(x)", "D × exp(−α y h(x))", "new weight D")


def sheet(problem: Problem) -> str:
    rows = len(problem.shares)
    # Always the most rounds, so that the blank tables do not say how many are needed.
    rounds = [
        _section(
            f"Round {at}" + " (if you need it)" * (at > min(ROUNDS)),
            f'<p>Stump: <span class="blank long"></span> ε = {BLANK} α = {BLANK} Z = {BLANK}</p>',
            _by_applicant([(name, [""] * rows) for name in ROUND_ROWS], "fill"),
        )
        for at in range(1, max(ROUNDS) + 1)
    ]
    ending = _section(
        "The result",
        '<p>Write out the final score: f(x) = <span class="blank longer"></span></p>',
        f"<p>A new applicant has {marks_of(problem.newcomer)}. "
        f"Score: {BLANK} Qualified? {BLANK}</p>",
    )
    name = '<p>Name: <span class="blank long"></span></p>'
    title = f"AdaBoost by hand: worksheet {problem.seed}"
    return _page(title, name, RULES, _applicants(problem), METHOD, *rounds, ending)


def key(problem: Problem) -> str:
    run = problem.run
    votes = [step.alpha * step.learner.predict([problem.newcomer])[0] for step in run.rounds]
    total = " + ".join(_decimals(np.array(votes))).replace("+ −", "− ")
    verdict = run.train.class_titles[int(sum(votes) > 0)]
    ending = _section(
        "The result",
        f"<p>{html_text(run.formula().above[0])}</p>",
        f"<p>The new applicant has {marks_of(problem.newcomer)}.<br>The score is {total} = "
        f"<b>{fixed(sum(votes), PLACES)}</b>: <b>{verdict}</b>.</p>",
    )
    note = (
        f"<p>It takes {count(len(run), 'round')}. These values are not rounded along the way, so a "
        "student’s α may differ in the second decimal. Any threshold in the same gap will do.</p>"
    )
    title = f"AdaBoost by hand: key to worksheet {problem.seed}"
    rounds = map(_worked, run.rounds)
    return _page(title, note, _applicants(problem), _search(problem), *rounds, ending)


def write_worksheets(
    folder: Path, first_seed: int, how_many: int = 1, overwrite: bool = False
) -> list[Path]:
    """Write a sheet and a key for each seed. If any would replace other contents, write none."""
    seeds = range(first_seed, first_seed + whole_number("The count", how_many, 1, MOST_SHEETS))
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Name a folder for the worksheets.")
    pages = {
        folder / f"{name}-{problem.seed}.html": page(problem).encode("utf-8")
        for problem in map(make_problem, progress(seeds, "Making worksheets"))
        for name, page in (("worksheet", sheet), ("key", key))
    }
    for path, contents in pages.items():
        if path.exists() and not overwrite and path.read_bytes() != contents:
            raise InputError(f"{path} exists with other contents. Move it, or add --overwrite.")
    folder.mkdir(parents=True, exist_ok=True)
    for path, contents in pages.items():
        with replacing(path) as draft:
            draft.write_bytes(contents)
    return list(pages)


def _applicants(problem: Problem) -> str:
    data, total = problem.run.train, problem.shares.sum()
    marks = [(name, map(number, x)) for name, x in zip(data.feature_names, data.X.T, strict=True)]
    weights = [f"{share}/{total}" for share in problem.shares]
    return _by_applicant([*marks, ("label y", _signs(data.y)), ("starting weight D", weights)])


def _search(problem: Problem) -> str:
    """Every stump's error in every round, so that a teacher can see where a student went astray."""
    run = problem.run
    errors = np.array([errors_of_stumps(run, step.weights) for step in run.rounds])
    cells = [
        [f"<b>{fixed(e, PLACES)} ✓</b>" if e == row.min() else fixed(e, PLACES) for e in row]
        for row in errors
    ]
    rules = [html_text(describe.rule(stump, run.train)) for stump in STUMPS]
    header = ["stump", *(f"round {step.number}" for step in run.rounds)]
    table = _table(header, zip(rules, zip(*cells, strict=True), strict=True), "search")
    return _section("The weighted error of every stump", table)


def _worked(step: Round) -> str:
    data = step.run.train
    wrong = np.flatnonzero(step.wrong)
    error = " + ".join(_decimals(step.weights[wrong]))
    error += f" = {fixed(step.error, PLACES)}" * (len(wrong) > 1)
    still = np.flatnonzero(np.sign(step.scores) != data.y)
    values = [_signs(step.answers), _decimals(step.scores), _decimals(step.next_weights * step.Z)]
    return _section(
        f"Round {step.number}: h{step.number}(x) is {html_text(describe.rule(step.learner, data))}",
        f"<p>It is wrong on {_who(wrong)}, so ε = {error}.<br>"
        f"α = ½ ln({fixed(1 - step.error, PLACES)} / {fixed(step.error, PLACES)}) = "
        f"<b>{fixed(step.alpha, PLACES)}</b>. Z = {fixed(step.Z, PLACES)}.<br>"
        f"The vote is now wrong on {_who(still)}.</p>",
        _by_applicant(list(zip(ROUND_ROWS, [*values, _decimals(step.next_weights)], strict=True))),
    )


def _who(rows: np.ndarray) -> str:
    numbers = ", ".join(str(row + 1) for row in rows)
    return f"applicant{'s' * (len(rows) > 1)} {numbers}" if numbers else "nobody"


def _signs(values: np.ndarray) -> list[str]:
    return [fixed(value, 0, "+") for value in values]


def _decimals(values: np.ndarray) -> list[str]:
    return [fixed(value, PLACES) for value in values]


def _by_applicant(rows: Sequence[tuple[str, Iterable[str]]], kind: str = "") -> str:
    header = ["applicant", *(str(at) for at, _ in enumerate(rows[-1][1], 1))]
    return _table(header, rows, kind)


def _table(header: Sequence[str], rows: Iterable[tuple[str, Iterable[str]]], kind: str) -> str:
    head = "".join(f"<th>{cell}</th>" for cell in header)
    body = "\n".join(
        f"<tr><th>{name}</th>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"
        for name, cells in rows
    )
    return f'<table class="{kind}">\n<tr>{head}</tr>\n{body}\n</table>'


def _section(heading: str, *parts: str) -> str:
    return "\n".join([f"<section><h2>{heading}</h2>", *parts, "</section>"])


def _page(title: str, *parts: str) -> str:
    head = f'<meta charset="utf-8"><title>{title}</title>\n<style>\n{CSS}</style>'
    return "\n".join(['<!doctype html><html lang="en">', head, f"<h1>{title}</h1>", *parts, ""])
