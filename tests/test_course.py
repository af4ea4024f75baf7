"""The notebooks and docs as documents, and the viewer in a real kernel."""

import re
import subprocess
import sys
import zipfile
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from adaviz.classroom import course_folder, course_notebooks

ROOT = Path(__file__).parents[1]
NOTEBOOKS = [course_folder() / name for name in course_notebooks(solutions=True)]
DOCS = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def prose(path):
    if path.suffix == ".md":
        return path.read_text("utf-8")
    return "\n".join(c.source for c in nbformat.read(path, 4).cells if c.cell_type == "markdown")


@pytest.mark.parametrize(
    "path", NOTEBOOKS + DOCS, ids=lambda path: f"{path.parent.name}/{path.name}"
)
def test_links_lead_somewhere(path):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", prose(path))
    assert [link for link in links if not (path.parent / link).exists()] == []


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_committed_notebooks_are_clean(path):
    unclean = r'vnd\.jupyter\.widget|"output_type": "error"|"name": "stderr"|site-packages'
    assert not re.search(unclean, path.read_text("utf-8"))


@pytest.mark.parametrize(
    "path", [p for p in DOCS if "```python" in prose(p)], ids=lambda path: path.name
)
def test_examples_in_the_docs_run(path, tmp_path, monkeypatch):
    """They run in order, and their own assert statements check the results."""
    monkeypatch.chdir(tmp_path)
    names = {}
    for example in re.findall(r"```python\n(.*?)```", prose(path), re.DOTALL):
        exec(example, names)
    assert len(names) > 1


def test_running_a_cell_50_times_adds_under_50_mb():
    cell = "av.explore(av.datasets.moons())"
    memory = "gc.collect(); print(psutil.Process().memory_info().rss, len(_instances))"
    imports = "import gc, psutil, adaviz as av; from ipywidgets.widgets.widget import _instances"
    sources = [imports, cell, memory, *[cell] * 50, memory]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    NotebookClient(notebook, store_widget_state=False).execute()
    before, after = (list(map(int, notebook.cells[i].outputs[0].text.split())) for i in (2, -1))
    assert after[0] - before[0] < 50_000_000
    assert after[1] == before[1]


def test_the_wheel_holds_the_course_and_works_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path)

    def adaviz(*words):
        return subprocess.check_output([sys.executable, "-m", "adaviz", *words], cwd=tmp_path)

    (tmp_path / "adaviz" / "course" / "99_only_in_this_wheel.ipynb").touch()
    assert b"Copied 16 notebooks" in adaviz("lab", "--copy-only")
    assert b"13 of 67" in adaviz("run", "horse_colic", "--out", "horses.html")
