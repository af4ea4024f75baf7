"""The committed notebooks. nbval shows that their saved outputs are what they really give."""

import ast
import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from adaviz import InputError
from adaviz.classroom import course_folder, course_notebooks
from adaviz.exercises.applicants import APPLICANTS
from adaviz.exercises.sets import EXERCISES, bagging_by_hand, questions_of, roc_and_costs
from tools.student_copy import REGION, blanked, student_copy

NAMES = {f"{number}_{name}.ipynb": name for number, name in enumerate(EXERCISES, 1)}
each_exercise = pytest.mark.parametrize("name", NAMES)


def read(folder, name):
    return nbformat.read(course_folder() / folder / name, as_version=4)


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def text_of(output):
    return output.get("text") or output.get("data", {}).get("text/plain", "")


@pytest.mark.parametrize("folder", ["exercises", "solutions"])
def test_every_exercise_has_its_notebook(folder):
    assert {path.name for path in (course_folder() / folder).glob("*.ipynb")} == set(NAMES)


@each_exercise
def test_the_student_copy_is_not_stale(name):
    fresh, saved = student_copy(read("solutions", name)), read("exercises", name)
    assert [c.source for c in saved.cells] == [c.source for c in fresh.cells], "run make notebooks"


@each_exercise
def test_solutions_pass_every_check_and_student_copies_none(name):
    total = len(questions_of(NAMES[name]))
    for folder, sign, done in [("solutions", "✓", total), ("exercises", "○", 0)]:
        *said, progress = map(text_of, outputs(read(folder, name)))
        assert sum(words.startswith(sign) for words in said) >= total
        assert not any(words.startswith(("✗", "!")) for words in said)
        assert progress.startswith(f"{done} of {total} questions")


@each_exercise
def test_the_student_copy_leaks_no_answer(name):
    solution, copy = read("solutions", name), read("exercises", name)
    everything = "\n".join([*(c.source for c in copy.cells), *map(text_of, outputs(copy))])
    bodies = [region["body"] for cell in solution.cells for region in REGION.finditer(cell.source)]
    secrets = [line.strip() for body in bodies for line in body.splitlines()[1:-1]]
    questions = questions_of(NAMES[name])
    shown = [question.solution({}) for question in questions]
    # A short answer such as "3" is bound to occur by chance; one with three decimals is not.
    secrets += [*shown, *re.findall(r"\d\.\d{3}", " ".join(shown))]
    assert [s for s in secrets if (len(s) > 8 or s[1:2] == ".") and s in everything] == []
    assert not any("image/png" in output.get("data", {}) for output in outputs(copy))

    code = ast.parse("\n".join(cell.source for cell in copy.cells if cell.cell_type == "code"))
    blanks = {
        node.name for node in code.body if isinstance(node, ast.FunctionDef) and _raises(node)
    }
    blanks |= set(re.findall(r"^(\w+) = \.\.\.$", ast.unparse(code), re.MULTILINE))
    assert blanks == {question.name for question in questions}


@pytest.mark.parametrize("name", course_notebooks(), ids=str)
def test_formulas_are_plain_unicode_since_the_offline_site_has_no_typesetter(name):
    prose = [cell.source for cell in read(".", name).cells if cell.cell_type == "markdown"]
    assert not [text for text in prose if re.search(r"\$.+\$", text)]


def _raises(function):
    return [type(statement) for statement in function.body] == [ast.Expr, ast.Raise]


@pytest.mark.parametrize(
    ("number", "columns"),
    [
        (0, [range(1, 11), *APPLICANTS.X.T, APPLICANTS.y]),
        (3, [roc_and_costs.SCORES, roc_and_costs.Y]),
        (4, [bagging_by_hand.DATA.X[:, 0], bagging_by_hand.DATA.y]),
    ],
)
def test_the_tables_in_the_prose_are_the_checkers_data(number, columns):
    prose = "\n".join(cell.source for cell in read("exercises", [*NAMES][number]).cells)
    rows = re.findall(r"^\|[^|\n]+((?:\| [-+\d.]+ )+)\|$", prose.replace("−", "-"), re.MULTILINE)
    assert [[*map(float, row.split("|")[1:])] for row in rows] == [[*each] for each in columns]


def test_each_kind_of_region_is_blanked():
    value = 'a = 1\n### BEGIN SOLUTION\nb = 2\nc = b\n### END SOLUTION\nchecker.check("c", c)'
    assert blanked(new_code_cell(value)) == 'a = 1\nc = ...  # your answer\nchecker.check("c", c)'
    body = "    ### BEGIN SOLUTION\n    x = 7\n    ### END SOLUTION\n"
    function = blanked(new_code_cell(f"def f():\n{body}    keep = 1\n{body}"))
    assert (function.count("    raise"), "7" in function, "keep" in function) == (2, False, True)
    prose = "Why?\n<!-- BEGIN SOLUTION -->\nBecause.\n<!-- END SOLUTION -->"
    assert "Because" not in blanked(new_markdown_cell(prose))


@pytest.mark.parametrize(
    "source",
    [
        "### BEGIN SOLUTION\nx = 1",
        "x = 1\n### END SOLUTION",
        "### BEGIN SOLUTION\n### BEGIN SOLUTION\nx = 1\n### END SOLUTION",
        "### begin solution\nx = 1\n### end solution",
    ],
)
def test_a_broken_marker_stops_the_copy(source):
    with pytest.raises(InputError, match="Pair each"):
        blanked(new_code_cell(source))
