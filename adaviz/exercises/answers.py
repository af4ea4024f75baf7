"""Reading answers in the many forms that students write them."""

import math
import reprlib
from collections.abc import Iterator, Mapping, MappingView, Sequence, Set
from typing import Any, NamedTuple

import numpy as np

from adaviz.errors import InputError
from adaviz.learn.stump import Stump
from adaviz.text import NARROW, count

STUMP_FORM = "(feature, threshold, left, right)"
ROUND_FORM = "(stump, error, alpha, D)"


class Step(NamedTuple):
    """One round as the exercises write it. `D` is the weights that chose the stump."""

    stump: Stump
    error: float
    alpha: float
    D: np.ndarray


def unreadable(answer: Any, wanted: str) -> InputError:
    if answer is None:
        return InputError(f"Expected {wanted}, but got `None`. Is a `return` missing?")
    return InputError(f"Expected {wanted}, but got `{' '.join(reprlib.repr(answer).split())}`.")


def as_word(answer: Any) -> str:
    """Text without capitals, spaces or the wide letters of a Chinese or Japanese keyboard."""
    text = answer if isinstance(answer, str) else ""
    return "".join(text.translate(NARROW).casefold().split())


def as_numbers(answer: Any) -> np.ndarray:
    """Numbers in any container, each perhaps a fraction or text such as "3/16" or "20%"."""
    try:
        is_loose = isinstance(answer, Set | Iterator | MappingView)
        cells = np.array(list(answer) if is_loose else answer, object)
        return np.array([_as_float(cell) for cell in cells.flat]).reshape(cells.shape)
    except (TypeError, ValueError, ArithmeticError):
        raise unreadable(answer, "numbers") from None


def _as_float(cell: Any) -> float:
    if isinstance(cell, np.ndarray):
        return float(cell.item())
    if not isinstance(cell, str):
        return float(cell)
    text = as_word(cell).replace("−", "-").replace("∞", "inf")
    top, slash, bottom = text.removesuffix("%").partition("/")
    value = float(top) / float(bottom) if slash else float(top)
    return value / 100 if text.endswith("%") else value


def as_vector(answer: Any, length: int) -> np.ndarray:
    """`length` numbers, as a list, a row or a column."""
    numbers = as_numbers(answer)
    if numbers.size != length:
        given = " × ".join(map(str, numbers.shape)) or "1"
        comma = " Write a decimal with a point, not a comma." * (numbers.shape == (2 * length,))
        raise InputError(f"Expected {count(length, 'number')}, but got {given} of them.{comma}")
    return numbers.ravel()


def as_number(answer: Any) -> float:
    return as_vector(answer, 1).item()


def as_list(answer: Any, wanted: str, length: int | None = None) -> list[Any]:
    is_list = np.iterable(answer) and not isinstance(answer, str | Mapping)
    parts = list(answer) if is_list else []
    if not parts or length not in (None, len(parts)):
        raise unreadable(answer, wanted)
    return parts


def as_stump(answer: Any, feature_names: Sequence[str]) -> Stump:
    """Four values, with the feature by name or position; or a dictionary, ours or the book's."""
    if isinstance(answer, Mapping) and answer.keys() >= {*Stump._fields}:
        answer = [answer[field] for field in Stump._fields]
    elif isinstance(answer, Mapping) and answer.get("ineq") in ("lt", "gt"):
        sides = (-1, 1) if answer["ineq"] == "lt" else (1, -1)
        answer = answer.get("dim"), answer.get("thresh"), *sides
    feature, *rest = as_list(answer, f"a stump, `{STUMP_FORM}`", length=4)
    threshold, left, right = (as_number(value) for value in rest)
    positions = {as_word(name): at for at, name in enumerate(feature_names)}
    is_name = isinstance(feature, str)
    position = positions.get(as_word(feature), -1) if is_name else as_number(feature)
    if position not in range(len(feature_names)):
        known = f"{', '.join(feature_names)}, or a position from 0 to {len(feature_names) - 1}"
        raise unreadable(feature, f"a feature ({known})")
    if math.isnan(threshold):
        raise unreadable(threshold, "a threshold")
    return Stump(int(position), threshold, left, right)


def odd_answers(stump: Stump) -> str:
    """What to say of a stump that answers anything but −1 and +1."""
    is_sound = abs(stump.left) == abs(stump.right) == 1
    return "" if is_sound else "A stump’s two answers must each be −1 or +1."


def as_rounds(answer: Any, feature_names: Sequence[str], rows: int) -> list[Step]:
    """A list with a (stump, error, alpha, D) for each round."""
    listed = as_list(answer, f"a list with a `{ROUND_FORM}` for each round")
    rounds = [as_list(each, f"each round as `{ROUND_FORM}`", length=4) for each in listed]
    if len(rounds) > 1 and rounds[0][3] is rounds[1][3] and np.ptp(as_numbers(rounds[0][3])):
        raise InputError(
            "Every round holds the very same array D, so each update in place, such as "
            "`D *= …`, has changed the earlier rounds too. Store `D.copy()`."
        )
    return [
        Step(as_stump(stump, feature_names), as_number(error), as_number(alpha), as_vector(D, rows))
        for stump, error, alpha, D in rounds
    ]
