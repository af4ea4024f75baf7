"""`adaviz grade` on a class with every kind of hand-in."""

import contextlib
import csv
import io
import shutil

import nbformat
import psutil
import pytest

from adaviz.classroom import course_folder
from adaviz.cli import main
from adaviz.exercises.marking import mark_notebook

START = "from adaviz.exercises import Checker\nchecker = Checker('problem_8_1')"
SOLUTION = course_folder() / "solutions" / "5_bagging_by_hand.ipynb"
FORMULA = "=1+1 李雷"


def write(path, *cells):
    path.parent.mkdir(parents=True, exist_ok=True)
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    notebook.metadata.kernelspec = {"name": "not-installed", "display_name": "Theirs"}
    nbformat.write(notebook, path)
    return path


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder, out = tmp_path_factory.mktemp("class"), tmp_path_factory.mktemp("out") / "grades.csv"
    write(
        folder / f"{FORMULA}.ipynb",
        START,
        "error_1 = 0.2  # never checked",
        "vars = json = None",
        "open('litter.txt', 'w').close(); input()",
        "checker.check('alpha_1', 1.386)",
        "alpha_2 = 1.466",
    )
    write(folder / "both" / "first.ipynb", START, "alpha_1 = 1.386; error_2 = 0.3")
    write(folder / "both" / ".ipynb_checkpoints" / "first.ipynb", START, "alpha_1 = 0.693")
    shutil.copy(SOLUTION, folder / "both")
    write(folder / "crash.ipynb", START, "checker.check('error_1', 0.2)", "import os; os._exit(1)")
    write(folder / "other.ipynb", "1 + 1")
    forged = nbformat.read(SOLUTION, as_version=4)
    for cell in forged.cells:
        cell.source = cell.source.replace("oob_error = 2 / 5", "oob_error = 3 / 6")
    nbformat.write(forged, folder / "forged.ipynb")
    (folder / "essay.docx").write_bytes(b"PK\x03\x04\xff")
    (folder / "list.ipynb").write_text("[1, 2]", encoding="utf-8")
    (folder / "nothing").mkdir()
    before = contents(folder)
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        assert main(["grade", str(folder), "--out", str(out)]) == 0
    assert contents(folder) == before
    with out.open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}, printed.getvalue()


def test_a_row_per_student_whatever_they_handed_in(graded):
    assert {student: (row["status"], row["score"]) for student, row in graded[0].items()} == {
        f"'{FORMULA}": ("ran with StdinNotImplementedError in cell 4", "1"),
        "both": ("5_bagging_by_hand.ipynb: ran; first.ipynb: ran", "8"),
        "crash": ("crashed in cell 3", "1"),
        "essay.docx": ("not a notebook", ""),
        "forged": ("ran", "7"),
        "list": ("not a notebook", ""),
        "nothing": ("no notebook", ""),
        "other": ("ran, but no Checker was made", ""),
    }


def test_scores_and_diagnoses_come_from_running_the_code(graded):
    forged, first = graded[0]["forged"], graded[0][f"'{FORMULA}"]
    assert (forged["bagging_by_hand.oob_error"], forged["bagging_by_hand.oob_sums"]) == ("0", "1")
    assert "oob_error: scoring points that no tree left out" in forged["mistakes"]
    assert (first["problem_8_1.error_1"], first["problem_8_1.alpha_1"]) == ("1", "0")
    assert first["bagging_by_hand.oob_error"] == ""


def test_the_commonest_mistake_comes_first_and_counts_students(graded):
    lines = graded[1].splitlines()
    assert lines[0].startswith("Graded 4 of 8 students")
    assert lines[4].split(maxsplit=1) == ["2", "twice the book’s α"]
    assert len(lines) == 7


@pytest.mark.parametrize("for_ever", ["pass", "print('again' * 1000)"])
def test_a_hung_kernel_is_killed(tmp_path, for_ever):
    pid_file = tmp_path / "pid"
    hang = (
        "import os, pathlib, signal; signal.signal(signal.SIGINT, signal.SIG_IGN)\n"
        f"pathlib.Path({str(pid_file)!r}).write_text(str(os.getpid()))\n"
        f"while True: {for_ever}"
    )
    marked = mark_notebook(write(tmp_path / "hang.ipynb", hang), seconds=2)
    assert marked.status == "timed out after 2 s in cell 1"
    assert not psutil.pid_exists(int(pid_file.read_text()))


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["missing"], "is not a folder"),
        (["empty"], "is empty"),
        (["class", "--out", "class/a.ipynb", "--overwrite"], "CSV"),
        (["class", "--out", "old.csv"], "--overwrite"),
        (["class", "--out", "missing/grades.csv"], "does not exist"),
        (["class", "--time-limit", "0"], "time limit"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(tmp_path, monkeypatch, capsys, words, said):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "class" / "a.ipynb", START)
    (tmp_path / "empty").mkdir()
    (tmp_path / "old.csv").write_text("kept", encoding="utf-8")
    before = contents(tmp_path)
    assert main(["grade", *words]) == 2
    assert said in capsys.readouterr().err
    assert contents(tmp_path) == before


def test_the_help_says_that_it_runs_their_code(capsys):
    with pytest.raises(SystemExit):
        main(["grade", "--help"])
    assert "runs the students' code" in " ".join(capsys.readouterr().out.split())
