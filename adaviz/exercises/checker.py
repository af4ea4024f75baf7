"""The teaching assistant in an exercise notebook."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from adaviz.datasets.dataset import training_set
from adaviz.errors import InputError, one_of, whole_number
from adaviz.exercises.questions import FunctionQuestion, Trial
from adaviz.exercises.sets import EXERCISES, questions_of
from adaviz.exercises.verdict import LOOKS, Outcome, Verdict
from adaviz.text import Table


class Checker:
    """Checks the answers to one exercise, gives hints, and keeps the score."""

    def __init__(self, exercise: str) -> None:
        self.exercise = one_of("The exercise", exercise, EXERCISES)
        self.questions = {question.name: question for question in questions_of(exercise)}
        self.answers: dict[str, Any] = {}
        self.verdicts = {name: q.verdict(Outcome.BLANK) for name, q in self.questions.items()}
        self._hints_given: Counter[str] = Counter()

    def __repr__(self) -> str:
        return f"<adaviz Checker for {self.exercise}>"

    def check(self, name: str, answer: Any) -> Verdict:
        """Judge a number, a list, a stump, a letter or a function. `...` is a blank."""
        question = self.questions[self._known(name)]
        answer = list(answer) if isinstance(answer, Iterator) else answer
        verdict = question.judge(answer, self._accepted())
        self.answers[name], self.verdicts[name] = answer, verdict
        if verdict.outcome in (Outcome.RIGHT, Outcome.BLANK):
            return verdict
        shaky = [
            earlier
            for earlier in question.builds_on
            if self.verdicts[earlier].outcome in (Outcome.WRONG, Outcome.FAILED)
        ]
        if shaky:
            advice = f"This builds on `{shaky[0]}`, which is not right yet. Start there."
        else:
            advice = f'For a hint, run `checker.hint("{name}")`.'
        return replace(verdict, paragraphs=(*verdict.paragraphs, advice))

    def hint(self, name: str) -> Verdict:
        """The next hint, each time it is called. After the last one, the answer."""
        question = self.questions[self._known(name)]
        hints, solution = question.hints, question.solution(self._accepted())
        self._hints_given[name] += 1
        if self._hints_given[name] > len(hints) and solution:
            return Verdict(f"{question.title}: the answer.", (solution,))
        given = min(self._hints_given[name], len(hints))
        if given < len(hints):
            more = "Run this again for the next hint."
        else:
            more = "Run this again to see the answer." if solution else "That is the last hint."
        heading = f"{question.title}: hint {given} of {len(hints)}."
        return Verdict(heading, (hints[given - 1], more))

    def after(self, name: str) -> bool:
        """Is this question done? It guards a cell whose output would give the answer away."""
        done = bool(self.verdicts[self._known(name)])
        if not done:
            print(f"Finish {name} first, then run this cell again.")
        return done

    def compare(self, name: str, data: Any, iterations: int = 20) -> Any:
        """A viewer with the rounds of the student's loop, right or wrong, beside the reference."""
        from adaviz.exercises.own_run import beside_reference

        question, data = self.questions[self._known(name)], training_set(data)
        if not isinstance(question, FunctionQuestion) or len(data.classes) != 2:
            raise InputError("compare takes the name of a boosting loop, and two-class data.")
        if not callable(self.answers.get(name)):
            return question.verdict(Outcome.BLANK, f"Check `{name}` first.")
        iterations = whole_number("iterations", iterations, 1, 1000)
        trial = Trial(data.name, (data.X, 2.0 * data.class_index - 1, iterations))
        rounds = question.call(self.answers[name], trial)
        if isinstance(rounds, Verdict):
            return rounds
        try:
            return beside_reference(rounds, data, iterations)
        except InputError as problem:
            return question.verdict(Outcome.WRONG, str(problem))

    def progress(self) -> Table:
        """How each question stood when it was last checked."""
        rows = [
            [self.questions[name].title, name, _in_brief(verdict)]
            for name, verdict in self.verdicts.items()
        ]
        score = f"{len(self._accepted())} of {len(rows)} questions done."
        return Table(["question", "name", "result"], rows, above=[score])

    def check_the_rest(self, variables: Mapping[str, Any]) -> None:
        """Judge again what is not right yet. An answer never checked is read from its variable."""
        for name in [name for name, verdict in self.verdicts.items() if not verdict]:
            checked = self.answers.get(name, ...)
            self.check(name, variables.get(name) if checked is ... else checked)

    def _known(self, name: str) -> str:
        return one_of("The question's name", name, self.questions)

    def _accepted(self) -> dict[str, Any]:
        return {name: self.answers[name] for name, verdict in self.verdicts.items() if verdict}


def _in_brief(verdict: Verdict) -> str:
    result = f"{LOOKS[verdict.outcome][0]} {'done' if verdict else verdict.outcome}"
    return f"{result}: {verdict.diagnosis}" if verdict.mistakes else result
