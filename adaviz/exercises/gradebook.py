"""Grading a folder of handed-in notebooks into one spreadsheet."""

import csv
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

from adaviz.errors import InputError, whole_number
from adaviz.exercises.marking import RAN, Mark, Marked, mark_notebook
from adaviz.exercises.sets import EXERCISES, questions_of
from adaviz.files import replacing
from adaviz.kernels import in_parallel
from adaviz.text import Table, count, spreadsheet_text

Work = Mapping[str, Marked]  # one student's, by file name
MOST_SHOWN = 10


def grade(
    folder: Path, output: Path, seconds: int, overwrite: bool = False, jobs: int | None = None
) -> Table:
    """Run every notebook in `folder`, write the CSV file `output`, and sum the class up."""
    whole_number("The time limit", seconds, 1, 86_400)
    if jobs is not None:
        whole_number("--jobs", jobs, 1, 1000)
    _check_output(output, overwrite)
    students = handed_in(folder, output)
    paths = [path for files in students.values() for path in files.values()]
    marked = iter(in_parallel(partial(mark_notebook, seconds=seconds), paths, "Grading", jobs))
    work = {student: {name: next(marked) for name in files} for student, files in students.items()}
    # The mark at the start tells Excel that the names are in UTF-8.
    with (
        replacing(output) as draft,
        draft.open("w", encoding="utf-8-sig", errors="replace", newline="") as file,
    ):
        csv.writer(file).writerows(map(spreadsheet_text, row) for row in _rows(work))
    return _summary(work, output)


def handed_in(folder: Path, output: Path) -> dict[str, dict[str, Path]]:
    """Each file in `folder` is a student, and so is each folder, with the notebooks inside it."""
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder. Name the one that holds the notebooks.")
    entries = [
        entry
        for entry in sorted(folder.iterdir())
        if not _is_hidden(entry.relative_to(folder)) and entry.resolve() != output.resolve()
    ]
    if not entries:
        raise InputError(f"{folder} is empty. Put a notebook or a folder in it for each student.")
    names, students = {entry.name for entry in entries}, {}
    for entry in entries:
        if entry.is_dir():
            inside = (path.relative_to(entry) for path in sorted(entry.rglob("*.ipynb")))
            students[entry.name] = {p.as_posix(): entry / p for p in inside if not _is_hidden(p)}
        else:
            short = entry.name.removesuffix(".ipynb")
            students[entry.name if short in names else short] = {entry.name: entry}
    return students


def _is_hidden(path: Path) -> bool:
    """Jupyter's checkpoints, and what archives and editors leave behind."""
    return any(part.startswith((".", "__")) for part in path.parts)


def _check_output(output: Path, overwrite: bool) -> None:
    """Before any notebook runs, so that an hour's grading is not lost at the end."""
    if output.resolve().suffix.lower() != ".csv" or output.is_dir():
        raise InputError(f"The grades go in a CSV file, and {output} is not one. Try grades.csv.")
    if not output.parent.is_dir():
        raise InputError(f"Cannot write {output}: its folder does not exist. Create it first.")
    if output.exists() and not overwrite:
        raise InputError(f"{output} exists. Choose another --out, or add --overwrite.")


def _marks(work: Work) -> dict[tuple[str, str], Mark]:
    """By exercise and question. Of two notebooks for one exercise, the better one counts."""
    ranked = sorted(work.values(), key=lambda each: sum(mark.score for mark in each.marks.values()))
    return {(each.exercise, name): mark for each in ranked for name, mark in each.marks.items()}


def _rows(students: Mapping[str, Work]) -> Iterator[list[object]]:
    found = {marked.exercise for work in students.values() for marked in work.values()}
    columns = [(e, q.name) for e in EXERCISES if e in found for q in questions_of(e)]

    def title(exercise: str, question: str) -> str:
        return f"{exercise}.{question}" if len(found - {""}) > 1 else question

    yield ["student", "status", "score", "out of", *(title(*c) for c in columns), "mistakes"]
    for student, work in students.items():
        marks = _marks(work)
        statuses = [f"{name}: " * (len(work) > 1) + each.status for name, each in work.items()]
        yield [
            student,
            "; ".join(statuses) or "no notebook",
            sum(mark.score for mark in marks.values()) if marks else "",
            len(columns),
            *(marks[column].score if column in marks else "" for column in columns),
            "; ".join(f"{title(*c)}: {m.diagnosis}" for c, m in marks.items() if m.diagnosis),
        ]


def _summary(students: Mapping[str, Work], output: Path) -> Table:
    marks = [_marks(work) for work in students.values()]
    made = Counter(
        mistake for each in marks for mistake in sorted({m.diagnosis for m in each.values()} - {""})
    )
    above = [f"Graded {sum(map(bool, marks))} of {count(len(marks), 'student')} into {output}."]
    statuses = [each.status for work in students.values() for each in work.values()]
    if troubled := len(statuses) - statuses.count(RAN):
        above.append(f"{count(troubled, 'file')} did not run cleanly: see the status column.")
    above.append("The commonest mistakes:" if made else "No known mistakes were found.")
    rows = [(times, mistake) for mistake, times in made.most_common(MOST_SHOWN)]
    return Table(["students", "mistake"], rows, above)
