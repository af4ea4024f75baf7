"""The `adaviz` command."""

import argparse
import codecs
import io
import sys
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from adaviz import classroom, report
from adaviz.datasets import BUILT_IN
from adaviz.errors import InputError
from adaviz.learn.boosting import adaboost
from adaviz.text import count

READING_OPTIONS = ("label", "features", "categories", "header", "decimal", "encoding", "sheet")
PLAIN = {"α": "alpha", "ε": "e", "−": "-", "≤": "<=", "…": "...", "’": "'", "±": "+/-", "∞": "inf"}


def _in_plain_letters(error: UnicodeError) -> tuple[str, int]:
    """What to print where the terminal's encoding lacks a letter."""
    assert isinstance(error, UnicodeEncodeError)
    return "".join(PLAIN.get(c, "?") for c in error.object[error.start : error.end]), error.end


def _show_warning(
    message: Any, category: Any, filename: str, lineno: int, *_: Any, **__: Any
) -> None:
    """One that is meant for users needs no place in the source."""
    source = "adaviz" if category is UserWarning else f"{filename}:{lineno}"
    print(f"{source}: {message}", file=sys.stderr)


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See {self.prog} --help.")


def lab(arguments: argparse.Namespace) -> None:
    folder = Path(arguments.folder).expanduser()
    copied, kept = classroom.hand_out(folder, arguments.solutions)
    print(f"Copied {count(len(copied), 'notebook')} to {folder}.", end=" ")
    print(f"Left {len(kept)} as they were; delete one to get it afresh." * bool(kept), flush=True)
    if not arguments.copy_only:
        classroom.open_lab(folder, arguments.passed_on)


def run(arguments: argparse.Namespace) -> None:
    if arguments.out:
        from adaviz.plot.export import export, format_of

        format_of(arguments.out)  # before the training, which may be long
    reading = {option: getattr(arguments, option) for option in READING_OPTIONS}
    train, test = report.load(arguments.file, **reading)
    trained = adaboost(
        train,
        test=arguments.test or test,
        positive=arguments.positive,
        iterations=arguments.iterations,
        num_steps=arguments.num_steps,
    )
    print(trained.train, trained, "\n".join(report.results(trained)), sep="\n\n")
    if arguments.out:
        print(f"Wrote {export(trained, arguments.out)}")


def site(arguments: argparse.Namespace) -> None:
    from adaviz.site.pages import build_site

    print(f"Open {build_site(Path(arguments.folder))}")


def worksheet(arguments: argparse.Namespace) -> None:
    from adaviz.exercises.printing import write_worksheets

    folder = Path(arguments.folder).expanduser()
    sheet, key, *more = write_worksheets(
        folder, arguments.seed, arguments.count, arguments.overwrite
    )
    others = f", and {len(more):,} more files" * bool(more)
    print(f"Wrote {sheet} and {key}{others}. Print them from a browser.")


def grade(arguments: argparse.Namespace) -> None:
    from adaviz.exercises.gradebook import grade

    folder, out = Path(arguments.folder).expanduser(), Path(arguments.out).expanduser()
    print(grade(folder, out, arguments.time_limit, arguments.overwrite, arguments.jobs))


def _steps(text: str) -> int | None:
    if text.lower() != "exact" and not text.isdecimal():
        raise argparse.ArgumentTypeError(f"give a whole number or exact, not {text!r}")
    return int(text) if text.isdecimal() else None


def parser() -> Parser:
    top = Parser(prog="adaviz", description="See AdaBoost work, round by round.")
    commands = top.add_subparsers(title="commands", required=True, metavar="COMMAND")

    def command(action: object, name: str, summary: str, more: str = "") -> argparse.ArgumentParser:
        description = f"{summary[0].upper()}{summary[1:]}. {more}"
        added = commands.add_parser(name, help=summary, description=description, allow_abbrev=False)
        added.set_defaults(action=action)
        return added

    add = command(
        lab,
        "lab",
        "copy the course into a folder and open it in JupyterLab",
        "Files already there are never overwritten. Further options, after DIR, go to JupyterLab.",
    ).add_argument
    add("folder", metavar="DIR", nargs="?", default="adaviz-course", help="default: %(default)s")
    add("--solutions", action="store_true", help="add the worked solutions")
    add("--copy-only", action="store_true", help="do not start JupyterLab")

    add = command(run, "run", "train AdaBoost on a table and report on it").add_argument
    add("file", metavar="FILE", help=f"CSV, text or xlsx; or one of {', '.join(BUILT_IN)}")
    add("--test", metavar="FILE", help="a table to score, with the same columns")
    add("--label", metavar="COLUMN", help="a name, or a position from 0; default: the last")
    add("--positive", metavar="CLASS", help="which of two classes is +1")
    add("--iterations", metavar="N", type=int, default=40, help="default: %(default)s")
    add("--num-steps", metavar="N|exact", type=_steps, default=10, help="default: %(default)s")
    add("--out", metavar="FILE", help="export the run as .html, .gif or .pdf")
    add("--features", metavar="COLUMN", nargs="+", help="use these columns and no others")
    add("--categories", metavar="COLUMN", nargs="+", help="read these columns as categories")
    add("--header", action=argparse.BooleanOptionalAction, help="whether row 1 names the columns")
    add("--decimal", choices=[".", ","], metavar=".|,", help="the decimal mark")
    add("--encoding", metavar="NAME", help="such as gbk or shift_jis")
    add("--sheet", metavar="NAME", help="which sheet of a workbook")

    add = command(site, "site", "build the lessons as web pages that work offline").add_argument
    add("folder", metavar="DIR", nargs="?", default="adaviz-site", help="default: %(default)s")

    summary = "make an AdaBoost problem to work by hand, and its worked key"
    add = command(worksheet, "worksheet", summary).add_argument
    add("folder", metavar="DIR", nargs="?", default=".", help="default: the current folder")
    add("--seed", metavar="N", type=int, default=1, help="which problem; default: %(default)s")
    add("--count", metavar="N", type=int, default=1, help="make N, from that seed upwards")
    add("--overwrite", action="store_true", help="replace files that have other contents")

    add = command(
        grade,
        "grade",
        "mark a folder of handed-in exercise notebooks",
        "This runs the students' code, with your permissions and no sandbox. "
        "Use an account or a container that holds nothing private.",
    ).add_argument
    add("folder", metavar="DIR", help="holds a notebook, or a folder of them, for each student")
    add("--out", metavar="FILE", default="grades.csv", help="default: %(default)s")
    add("--time-limit", metavar="SECONDS", type=int, default=120, help="a notebook's; default: 120")
    add("--jobs", metavar="N", type=int, help="notebooks to run at once; default: one per core")
    add("--overwrite", action="store_true", help="replace FILE if it exists")
    return top


def parse(words: list[str]) -> argparse.Namespace:
    if words[:1] != ["lab"]:
        return parser().parse_args(words)
    # In "lab --port 8900", 8900 is JupyterLab's and not the folder: ours end at its first option.
    flags = ("--solutions", "--copy-only", "--help", "-h")
    first = next((i for i, w in enumerate(words) if w[:1] == "-" and w not in flags), len(words))
    arguments = parser().parse_args([*words[:first], *(w for w in words[first:] if w in flags)])
    arguments.passed_on = [word for word in words[first:] if word not in flags]
    return arguments


def main(words: Sequence[str] | None = None) -> int:
    codecs.register_error("plain", _in_plain_letters)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="plain")
    try:
        arguments = parse(list(sys.argv[1:] if words is None else words))
        with warnings.catch_warnings():
            warnings.showwarning = _show_warning
            arguments.action(arguments)
    except (InputError, OSError) as problem:
        print(f"adaviz: {' '.join(str(problem).splitlines())}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("adaviz: interrupted.", file=sys.stderr)
        return 130
    return 0
