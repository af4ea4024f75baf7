"""The one error that bad input raises, and the checks that several modules share."""

import math
from collections.abc import Collection
from numbers import Integral, Real
from typing import Any


class InputError(ValueError):
    """Bad input. The message says what is wrong, where, and what to do."""


def whole_number(name: str, value: Any, low: int, high: int) -> int:
    """`value` as an int, provided that it is a whole number from `low` to `high`."""
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise InputError(f"{name} must be a whole number from {low:,} to {high:,}, not {value!r}.")
    return int(value)


def real_number(name: str, value: Any, low: float = -math.inf, high: float = math.inf) -> float:
    """`value` as a float, provided that it is a finite number from `low` to `high`."""
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if not (is_number and math.isfinite(value) and low <= value <= high):
        span = f" from {low:g} to {high:g}" if math.isfinite(low) or math.isfinite(high) else ""
        raise InputError(f"{name} must be a number{span}, not {value!r}.")
    return float(value)


def one_of(name: str, value: Any, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}.")
    return value


def checked_seed(seed: Any) -> int | None:
    """A seed for NumPy's generator. None asks for fresh randomness."""
    return None if seed is None else whole_number("seed", seed, 0, 2**63 - 1)
