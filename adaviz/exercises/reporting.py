"""The part of grading that runs inside the student's kernel. It imports little, to start fast."""

import json

from IPython.core.interactiveshell import InteractiveShell

from adaviz.exercises.checker import Checker
from adaviz.files import replacing


def report(path: str, afresh: bool) -> None:
    """Write down the marks so far or, at the end, those from judging every answer afresh."""
    variables = InteractiveShell.instance().user_ns
    if checkers := [value for value in variables.values() if isinstance(value, Checker)]:
        checker = max(checkers, key=lambda each: len(each.answers))
        verdicts = checker.regraded(variables) if afresh else checker.verdicts
        marks = {name: (bool(verdict), verdict.diagnosis) for name, verdict in verdicts.items()}
        with replacing(path) as draft:
            draft.write_text(json.dumps([checker.exercise, marks]), encoding="utf-8")
