"""Questions, and how an answer to one is judged."""

import copy
import inspect
import linecache
import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from adaviz.errors import InputError
from adaviz.exercises.answers import unreadable
from adaviz.exercises.keys import Key, choice_key, diagnose
from adaviz.exercises.verdict import Mistake, Outcome, Verdict

Accepted = Mapping[str, Any]  # the right answers so far, by question


@dataclass(frozen=True)
class Question:
    """`name` is also the answer's variable in the notebook.

    `key` is given the right answers so far, so that it can follow a choice made in one of them.
    """

    name: str
    title: str
    key: Callable[..., Key]
    hints: Sequence[str]
    builds_on: Sequence[str] = ()
    praise: str = ""

    def judge(self, answer: Any, accepted: Accepted) -> Verdict:
        if answer is ... or answer is None:
            return self.verdict(Outcome.BLANK)
        try:
            return self.mark(answer, accepted)
        except InputError as problem:
            return self.verdict(Outcome.WRONG, str(problem))

    def mark(self, answer: Any, accepted: Accepted) -> Verdict:
        key = self.key(accepted)
        if difference := key.difference(answer):
            return self.diagnosed([difference], diagnose([(key, answer)]))
        return self.verdict(Outcome.RIGHT, key.shown)

    def solution(self, accepted: Accepted) -> str:
        """What comes after the last hint, if anything."""
        return self.key(accepted).shown

    def verdict(self, outcome: Outcome, *said: str, mistakes: Sequence[Mistake] = ()) -> Verdict:
        word = self.praise if self.praise and outcome is Outcome.RIGHT else outcome
        return Verdict(f"{self.title}: {word}.", (*filter(None, said),), outcome, (*mistakes,))

    def diagnosed(self, said: Sequence[str], mistakes: Sequence[Mistake]) -> Verdict:
        named = [
            f"{'It also' if position else 'This'} matches a known mistake: {name}. {advice}"
            for position, (name, advice) in enumerate(mistakes)
        ]
        return self.verdict(Outcome.WRONG, *said, *named, mistakes=mistakes)


def prediction(name: str, title: str, letters: str) -> Question:
    """A guess before an experiment. Any guess earns the mark."""
    key = choice_key(letters, dict.fromkeys(letters, ""))
    hints = ["Any guess counts. Commit to one, then see what happens."]
    return Question(name, title, lambda _: key, hints, praise="noted. Now find out")


@dataclass(frozen=True)
class Trial:
    """One call of the student's function, and what to call its input in a message."""

    about: str
    arguments: tuple[Any, ...]


@dataclass(frozen=True)
class FunctionQuestion(Question):
    """The answer is a function. Here `key` is given the arguments of each trial in turn."""

    trials: Sequence[Trial] = ()

    def mark(self, function: Any, accepted: Accepted) -> Verdict:
        if not callable(function):
            raise unreadable(function, "the function itself, with no brackets after its name")
        marked: list[tuple[Key, Any]] = []
        said: list[str] = []
        for trial in self.trials:
            result = self.call(function, trial)
            if isinstance(result, Verdict):
                if said:  # the earlier wrong result is the likelier cause
                    break
                return result
            key = self.key(*trial.arguments)
            marked.append((key, result))
            if not said and (difference := key.difference(result)):
                said = [f"Tried on {trial.about}.", difference]
        if not said:
            return self.verdict(Outcome.RIGHT, f"It passed on {len(marked)} different inputs.")
        return self.diagnosed(said, diagnose(marked))

    def call(self, function: Any, trial: Trial) -> Any:
        """What the function returns or, if it does not, a verdict that says why."""
        try:
            result = function(*copy.deepcopy(trial.arguments))
            return list(result) if inspect.isgenerator(result) else result
        except (Exception, SystemExit) as failure:
            return self._failed(function, trial, failure)

    def solution(self, accepted: Accepted) -> str:
        return ""

    def _failed(self, function: Any, trial: Trial, failure: BaseException) -> Verdict:
        # The student's lines are those that share the function's globals; the rest are libraries'.
        notebook = getattr(inspect.unwrap(function), "__globals__", None)
        frames = traceback.walk_tb(failure.__traceback__)
        own = [(frame.f_code, line) for frame, line in frames if frame.f_globals is notebook]
        problem = f"`{type(failure).__name__}: {failure}`"
        if not own:
            arguments = ", ".join([*inspect.signature(self.key).parameters][: len(trial.arguments)])
            return self.verdict(Outcome.FAILED, problem, f"It is called with `({arguments})`.")
        code, line = own[-1]
        if isinstance(failure, NotImplementedError):
            waiting = f"It needs `{code.co_name}`, which is not written yet."
            return self.verdict(Outcome.BLANK, waiting * (own[0][0] is not code))
        source = linecache.getline(code.co_filename, line).strip()
        place = f"In `{code.co_name}`, at line {line} of its cell" + f": `{source}`" * bool(source)
        return self.verdict(Outcome.FAILED, problem, place, f"Tried on {trial.about}.")
