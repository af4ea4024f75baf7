"""A student's notebook, made from the solution by blanking what lies between nbgrader's markers."""

import re
from typing import Any

import nbformat

from adaviz.errors import InputError

BEGIN, END = "BEGIN SOLUTION", "END SOLUTION"
REGION = re.compile(rf"^(?P<indent> *).*{BEGIN}(?P<body>(?s:.*?)){END}.*$", re.MULTILINE)
CHECKED = re.compile(r"""\.check\(\s*["'](\w+)["']""")


def blanked(cell: Any) -> str:
    """Blanks that run. A function raises NotImplementedError, and a checked variable is `...`."""

    def blank(region: re.Match[str]) -> str:
        if BEGIN in region["body"]:
            return region[0]
        if cell.cell_type != "code":
            return "*Double-click here and write your answer.*"
        if region["indent"]:
            return f"{region['indent']}raise NotImplementedError  # your code here"
        answers = [f"{name} = ...  # your answer" for name in CHECKED.findall(cell.source)]
        return "\n".join(answers) or "# your code here"

    source = REGION.sub(blank, cell.source)
    if re.search(r"(BEGIN|END)\W*SOLUTION", source, re.IGNORECASE):
        raise InputError(f"Pair each {BEGIN} with an {END}, in this cell:\n{cell.source}")
    return source


def student_copy(solution: Any) -> Any:
    """Built from the cells' text alone, so that no output or attachment can carry an answer."""
    new = nbformat.v4
    makers = {"code": new.new_code_cell, "markdown": new.new_markdown_cell, "raw": new.new_raw_cell}
    return new.new_notebook(cells=[makers[c.cell_type](blanked(c)) for c in solution.cells])
