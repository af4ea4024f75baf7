import os
import subprocess
import sys

import pytest

import adaviz as av
from adaviz import classroom
from adaviz.cli import main


def test_run_on_a_built_in_set(capsys, tmp_path):
    assert (
        main(["run", "horse_colic", "--iterations", "10", "--out", str(tmp_path / "a.html")]) == 0
    )
    printed = capsys.readouterr().out
    assert "299 rows, 21 features" in printed
    assert "Training error 23.1% (69 of 299), AUC 0.8587" in printed
    assert "Test error 23.9% (16 of 67), AUC 0.8069" in printed
    assert (tmp_path / "a.html").exists()


def test_run_on_files(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.csv").write_text("ok;size\nno;1,5\nno;2,5\nyes;7,5\nyes;4,5\n")
    (tmp_path / "b.csv").write_text("size,ok\n1,NO\n9,no\n8,yes\n")
    assert (
        main(
            [
                "run",
                "a.csv",
                "--test",
                "b.csv",
                "--label",
                "ok",
                "--positive",
                "no",
                "--num-steps",
                "exact",
            ]
        )
        == 0
    )
    printed = capsys.readouterr().out
    assert "+1 if size ≤ 3.5, else −1" in printed
    assert "Test error 33.3% (1 of 3)" in printed


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("run nowhere.csv", "no file 'nowhere.csv'"),
        ("run moons --iterations 0", "iterations must be"),
        ("run moons --iterations many", "invalid int"),
        ("run moons --num-steps 1.5", "whole number or exact"),
        ("run moons --positive cat", "not a class"),
        ("run moons --label x0", "for files"),
        ("run moons --out a.doc", ".html, .gif or .pdf"),
        ("run moons --test nowhere.csv", "nowhere.csv"),
        ("run .", "Give the path of a file"),
        ("", "required"),
    ],
)
def test_bad_input_is_one_line(capsys, words, message):
    assert main(words.split()) == 2
    printed = capsys.readouterr()
    assert message in printed.err
    assert (printed.out, printed.err.count("\n")) == ("", 1)


def test_a_terminal_without_utf_8(tmp_path):
    folder = tmp_path / "课程 1"
    folder.mkdir()
    av.datasets.five_points().replace(feature_names=["身高", "b"]).save(folder / "数据.csv")
    plain = {
        "LC_ALL": "C",
        "PYTHONUTF8": "0",
        "PYTHONCOERCECLOCALE": "0",
        "PYTHONIOENCODING": "ascii",
    }
    command = [
        sys.executable,
        "-X",
        "warn_default_encoding",
        "-m",
        "adaviz",
        "run",
        folder / "数据.csv",
    ]
    done = subprocess.run(
        [*command, "--out", folder / "页.html"],
        env=os.environ | plain,
        capture_output=True,
        check=True,
    )
    assert b"-1 if ?? <= 1.3, else +1" in done.stdout
    assert not [
        line
        for line in done.stderr.splitlines()
        if b"adaviz" in line.split(b":")[0].split(b"site-packages")[-1]
    ]
    assert "\\u8eab\\u9ad8" in (folder / "页.html").read_text("utf-8")


def test_lab_never_overwrites_and_holds_back_the_solutions(tmp_path):
    folder = tmp_path / "我的 course"
    main(["lab", str(folder), "--copy-only"])
    assert len(list(folder.glob("*.ipynb"))) == 10
    assert len(list(folder.glob("exercises/*.ipynb"))) == 5
    assert not (folder / "solutions").exists()
    (folder / classroom.FIRST_LESSON).write_text("my notes")
    main(["lab", "--copy-only", "--solutions", str(folder)])
    assert (folder / classroom.FIRST_LESSON).read_text() == "my notes"
    assert len(list(folder.glob("solutions/*.ipynb"))) == 5


def test_lab_passes_options_on_and_keeps_jupyterlabs_defaults(tmp_path, monkeypatch):
    started = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", started.extend)
    main(["lab", "--port", "8900", "--solutions"])
    assert started[0] == f"--ServerApp.root_dir={tmp_path.resolve() / 'adaviz-course'}"
    assert started[1].endswith(classroom.FIRST_LESSON)
    assert [option for option in started[2:] if option != "--allow-root"] == ["--port", "8900"]


@pytest.mark.filterwarnings("default")
def test_a_warning_is_one_plain_line(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.csv").write_text("colour,ok\nred,no\nred,no\ngreen,yes\ngreen,yes\n")
    (tmp_path / "b.csv").write_text("colour,ok\nred,no\nblue,no\ngreen,yes\n")
    assert main(["run", "a.csv", "--test", "b.csv"]) == 0
    (line,) = capsys.readouterr().err.splitlines()
    assert line.startswith("adaviz: b.csv") and "'blue'" in line
