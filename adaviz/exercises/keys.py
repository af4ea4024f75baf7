"""Answer keys: what is right, and what each known mistake would give instead."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from adaviz.exercises.answers import as_numbers, as_vector, as_word, unreadable
from adaviz.exercises.verdict import Mistake
from adaviz.text import count, fraction, number

SLACK = 0.001  # one in the third decimal place, so both rounding and cutting off pass


class Key(NamedTuple):
    """`differs(answer, candidate)` says how the two differ, or "" if they agree.

    An answer is right if it agrees with a candidate in `right`. It is diagnosed only if it
    agrees with a candidate in `wrong`, by the same test. `shown` is the answer in words.
    """

    differs: Callable[[Any, Any], str]
    right: Sequence[Any]
    wrong: Sequence[tuple[Mistake, Any]] = ()
    shown: str = ""

    def difference(self, answer: Any) -> str:
        differences = [self.differs(answer, candidate) for candidate in self.right]
        return differences[0] if all(differences) else ""


def diagnose(marked: Sequence[tuple[Key, Any]]) -> list[Mistake]:
    """The mistakes that give every one of these answers, and in the same way each time.

    The keys are one question's, so they list the same ways of going wrong, in the same order.
    """
    with np.errstate(all="ignore"):  # a mistaken method may well overflow
        matched = [
            mistake
            for way, (mistake, _) in enumerate(marked[0][0].wrong)
            if not any(key.differs(answer, key.wrong[way][1]) for key, answer in marked)
        ]
    return list(dict.fromkeys(matched))


def first_apart(given: Any, expected: Any, slack: float = SLACK) -> int | None:
    """The first position where two lists of numbers disagree, if there is one."""
    apart = np.flatnonzero(~(np.abs(np.subtract(given, expected)) <= slack + 1e-12))
    return int(apart[0]) if len(apart) else None


def exactly(values: Any) -> str:
    """Numbers as fractions where those are short. One alone has its decimal too."""
    listed = np.ravel(values).astype(float).tolist()
    fractions = [fraction(value, 100) for value in listed]
    if len(listed) > 1:
        return ", ".join(fractions)
    return " = ".join(dict.fromkeys([*fractions, number(listed[0])]))


def numbers_key(
    right: Any,
    wrong: Iterable[tuple[Mistake, Any]] = (),
    *,
    also: Sequence[Any] = (),
    slack: float = SLACK,
    entry: str = "entry",
    telling: bool = False,
) -> Key:
    """For a number or a list. Only a `telling` key says what it expected: that suits the
    trials of a function, and would give away an answer worked by hand.
    """

    def differs(answer: Any, candidate: Any) -> str:
        expected = np.ravel(candidate).astype(float)
        given = as_vector(answer, len(expected))
        at = first_apart(given, expected, slack)
        if at is None:
            return ""
        place = f"The first difference is at {entry} {at + 1}. " * (len(expected) > 1)
        yours = f"{place}You have {number(given[at])}"
        if telling:
            return f"{yours}, where {number(expected[at])} is right."
        if first_apart(given, expected, max(slack, 5 * SLACK)) is None:
            return f"{yours}, which is close. If you rounded, keep three decimals as you work."
        if first_apart(given / 100, expected, 5 * SLACK) is None and expected.any():
            return f"{yours}. If that is a percentage, divide it by 100."
        return f"{yours}."

    return Key(differs, [right, *also], list(wrong), exactly(right))


def set_key(right: Any, wrong: Iterable[tuple[Mistake, Any]], entry: str) -> Key:
    """For numbers in any order, each called an `entry`. The candidates are in rising order."""

    def differs(answer: Any, expected: Sequence[float]) -> str:
        given = np.unique(as_numbers(answer))
        if len(given) != len(expected):
            return f"You have {count(len(given), entry)}, which is not the right number."
        at = first_apart(given, expected)
        return (
            "" if at is None else f"Counting upwards, {number(given[at])} is the first wrong one."
        )

    return Key(differs, [right], list(wrong), f"{entry.capitalize()}s {exactly(right)}.")


def choice_key(right: str, replies: Mapping[str, str]) -> Key:
    """For a letter. `replies` answers each one; all of the letters in `right` are accepted."""

    def differs(answer: Any, candidate: str) -> str:
        letter = as_word(answer).strip("().")
        if letter not in replies:
            raise unreadable(answer, f"a letter in quotes, from {', '.join(replies)}")
        return "" if letter == candidate else f"You chose ({letter}). {replies[letter]}"

    return Key(differs, right, shown=f"({right}) {replies[right]}" if right in replies else "")
