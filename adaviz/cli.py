"""The `adaviz` command."""

import argparse
import codecs
import io
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from adaviz import classroom
from adaviz.errors import InputError
from adaviz.text import count

PLAIN = {"α": "alpha", "ε": "e", "−": "-", "≤": "<=", "…": "...", "’": "'", "±": "+/-", "∞": "inf"}


def _in_plain_letters(error: UnicodeError) -> tuple[str, int]:
    """What to print where the terminal's encoding lacks a letter."""
    assert isinstance(error, UnicodeEncodeError)
    return "".join(PLAIN.get(c, "?") for c in error.object[error.start : error.end]), error.end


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
        arguments.action(arguments)
    except (InputError, OSError) as problem:
        print(f"adaviz: {' '.join(str(problem).splitlines())}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("adaviz: interrupted.", file=sys.stderr)
        return 130
    return 0
