"""`adaviz grade` on a class with every kind of hand-in."""

import contextlib
import csv
import io
import shutil
import signal
import threading
import time

import nbformat
import psutil
import pytest

from adaviz.classroom import course_folder
from adaviz.cli import main
from adaviz.exercises.marking import mark_notebook
from adaviz.kernels import Kernel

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


def waiting_for(mine, theirs):
    """A cell that leaves its process's id in one file, and ends only once another file exists."""
    return (
        f"import os, pathlib, time; pathlib.Path({str(mine)!r}).write_text(str(os.getpid()))\n"
        f"while not os.path.exists({str(theirs)!r}): time.sleep(0.01)"
    )


def test_notebooks_run_side_by_side_and_keep_their_order(tmp_path):
    folder, a, b, c = (tmp_path / name for name in ("class", "a", "b", "c"))
    write(folder / "a.ipynb", START, waiting_for(a, c), "error_1 = 0.2")  # it outlasts b
    write(folder / "b.ipynb", START, waiting_for(b, a), "error_1 = 0.2; alpha_1 = 0.693")
    write(folder / "c.ipynb", START, waiting_for(c, b), "alpha_1")  # b's names are gone
    assert main(["grade", str(folder), "--out", str(tmp_path / "out.csv"), "--jobs", "2"]) == 0
    lines = (tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines()[1:]
    assert [line.split(",")[:3] for line in lines] == [
        ["a", "ran", "1"],
        ["b", "ran", "2"],
        ["c", "ran with NameError in cell 3", "0"],
    ]


def test_ctrl_c_kills_the_kernels_and_starts_no_more(tmp_path, capsys):
    ids = [tmp_path / name for name in "abc"]
    for path in ids:
        write(tmp_path / "class" / f"{path.name}.ipynb", waiting_for(path, tmp_path / "never"))

    def interrupt():
        while not all(path.exists() and path.stat().st_size for path in ids[:2]):
            time.sleep(0.01)
        signal.raise_signal(signal.SIGINT)

    threading.Thread(target=interrupt, daemon=True).start()
    out = tmp_path / "out.csv"
    assert main(["grade", str(tmp_path / "class"), "--out", str(out), "--jobs", "2"]) == 130
    assert capsys.readouterr().err.endswith("adaviz: interrupted.\n")
    assert not any(psutil.pid_exists(int(path.read_text())) for path in ids[:2])
    assert not ids[2].exists()
    assert not out.exists()


@pytest.mark.parametrize(("failures", "status"), [(1, "ran"), (9, "could not be run")])
def test_a_kernel_that_does_not_start(tmp_path, monkeypatch, failures, status):
    start, problems = Kernel.start_new_kernel, [RuntimeError("Kernel died")] * failures

    def flaky(kernel, **options):
        if problems:
            raise problems.pop()
        start(kernel, **options)

    monkeypatch.setattr(Kernel, "start_new_kernel", flaky)
    assert mark_notebook(write(tmp_path / "a.ipynb", START), 60).status.startswith(status)


def test_a_right_answer_keeps_its_mark_when_its_list_is_reused(tmp_path):
    first = "D = [1 / 16] * 6 + [1 / 4] * 2 + [1 / 16] * 2; checker.check('weights_1', D)"
    marked = mark_notebook(write(tmp_path / "a.ipynb", START, first, "D[0] = 1 / 6"), 60)
    assert marked.marks["weights_1"].score == 1


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["missing"], "is not a folder"),
        (["empty"], "is empty"),
        (["class", "--out", "class/a.ipynb", "--overwrite"], "CSV"),
        (["class", "--out", "old.csv"], "--overwrite"),
        (["class", "--out", "missing/grades.csv"], "does not exist"),
        (["class", "--time-limit", "0"], "time limit"),
        (["class", "--jobs", "0"], "--jobs"),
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
