"""Labels are any values. This decides their order, and so which of two is +1."""

import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from adaviz import limits
from adaviz.errors import InputError

NEGATIVE_AND_POSITIVE = {
    ("-", "+"),
    ("no", "yes"),
    ("false", "true"),
    ("negative", "positive"),
    ("否", "是"),
    ("阴性", "阳性"),
}


def as_labels(y: Any, name: str = "y") -> np.ndarray:
    """A list, row, column or Series of labels as a new flat array."""
    try:
        labels = np.array(y)
    except ValueError:
        raise InputError(f"{name} must hold one label per row, not lists of labels.") from None
    if labels.dtype.kind == "U" and isinstance(y, list | tuple):
        as_given = np.array(y, dtype=object)  # NumPy turns [1, "a"] into text
        labels = labels if (as_given == labels).all() else as_given
    if labels.ndim == 0 or sum(length > 1 for length in labels.shape) > 1:
        raise InputError(f"{name} must hold one label per row, but its shape is {labels.shape}.")
    labels = labels.ravel()
    if labels.dtype.kind == "f" or (labels.dtype == object and set(map(type, labels)) != {str}):
        absent = ~np.isfinite(labels) if labels.dtype.kind == "f" else list(map(_absent, labels))
        if np.any(absent):
            row = int(np.argmax(absent))
            raise InputError(f"{name}[{row}] is {labels[row]}. Label that row or leave it out.")
    return labels


def _absent(label: Any) -> bool:
    return not isinstance(label, str) and str(label) in ("None", "nan", "<NA>", "NaT")


def ordered_classes(labels: np.ndarray) -> tuple[Any, ...]:
    """The distinct labels in rising order. Of two, the second is the +1 class."""
    classes = list(dict.fromkeys(labels.tolist()) if labels.dtype == object else np.unique(labels))
    if len(classes) > limits.CLASSES:
        raise InputError(
            f"The labels take {len(classes):,} different values, and the limit is "
            f"{limits.CLASSES} classes. Labels must be categories, not measurements."
        )
    classes = [c.item() if isinstance(c, np.generic) else c for c in classes]
    classes.sort(key=lambda label: (str(label).casefold(), str(label)))
    try:
        return tuple(sorted(classes, key=float))
    except (TypeError, ValueError):
        words = tuple(str(label).strip().casefold() for label in classes)
        return tuple(classes[::-1] if words[::-1] in NEGATIVE_AND_POSITIVE else classes)


def class_indices(labels: np.ndarray, classes: Sequence[Any]) -> np.ndarray:
    """Each label's position in `classes`."""
    indices = np.full(len(labels), -1)
    for index, label in enumerate(classes):
        indices[labels == label] = index
    if (indices < 0).any():
        row = int(indices.argmin())
        raise InputError(
            f"Row {row + 1} has the label {labels.item(row)!r}, which is not one of the classes "
            f"({', '.join(map(repr, classes))}). Correct it or leave that row out."
        )
    return indices


def default_names(classes: Sequence[Any]) -> tuple[str, ...]:
    signs = {-1: "−1", 1: "+1"} if set(classes) == {-1, 1} else {}
    return tuple(signs.get(label, str(label)) for label in classes)


def find_class(wanted: Any, classes: Sequence[Any], names: Sequence[str]) -> int:
    """The position of a class given by its label, or by its label or name as typed."""
    if np.ndim(wanted) == 0 and wanted in classes:
        return classes.index(wanted)
    index = _index_by_spelling(classes, names).get(spelling_key(wanted))
    if index is None:
        raise InputError(f"{wanted!r} is not a class here. Choose one of {', '.join(names)}.")
    return index


def respelled(labels: np.ndarray, classes: Sequence[Any], names: Sequence[str]) -> np.ndarray:
    """Labels as `classes` spells them: "YES" as "yes". Unknown ones are left as they are."""
    given = labels.tolist()
    strangers = set(given) - set(classes)
    if not strangers:
        return labels
    index_of = _index_by_spelling(classes, names)
    keys = {label: spelling_key(label) for label in strangers}
    proper = {label: classes[index_of[key]] for label, key in keys.items() if key in index_of}
    return as_labels([proper.get(label, label) for label in given])


def _index_by_spelling(classes: Sequence[Any], names: Sequence[str]) -> dict[str, int]:
    return {spelling_key(text): i for texts in (names, classes) for i, text in enumerate(texts)}


def spelling_key(value: Any) -> str:
    """What is the same in "Yes", " yes" and "YES.", or in 1, 1.0 and "+1"."""
    text = " ".join(unicodedata.normalize("NFKC", str(value)).casefold().split()).replace("−", "-")
    if text[-1:].isdigit() and "_" not in text:  # float() would take "1_0" for 10
        with suppress(ValueError):
            number = float(text)
            return repr(number + 0.0).removesuffix(".0") if abs(number) < 2**53 else text
    return text.removesuffix(".") or text


def titled(names: tuple[str, ...]) -> tuple[str, ...]:
    """Two classes' names with their signs: "lived (+1)"."""
    if len(names) != 2 or names == ("−1", "+1"):
        return names
    return f"{names[0]} (−1)", f"{names[1]} (+1)"
