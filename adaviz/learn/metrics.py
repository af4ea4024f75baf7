"""Judging a classifier by more than its error rate. A value that is undefined is None."""

from functools import cached_property
from typing import Any

import numpy as np

from adaviz.datasets import Dataset, labels
from adaviz.errors import InputError
from adaviz.learn.splits import midpoints
from adaviz.text import ShownAsTable, Table, count, fixed


def ratio(part: float, whole: float) -> float | None:
    return part / whole if whole else None


def stated(value: float | None, places: int = 3) -> str:
    return "undefined" if value is None else fixed(value, places)


class Confusion(ShownAsTable):
    """`counts` has a row per actual class and a column per predicted one, in the order of `names`.

    With two classes, the second is the positive one.
    """

    def __init__(self, counts: np.ndarray, names: tuple[str, ...]) -> None:
        self.counts, self.names = counts, names

    def _cell(self, actual: int, predicted: int) -> int:
        if len(self.names) != 2:
            raise InputError("This needs two classes. Pass positive= to set one against the rest.")
        return int(self.counts[actual, predicted])

    tp = property(lambda self: self._cell(1, 1), doc="Positives predicted positive.")
    fn = property(lambda self: self._cell(1, 0), doc="Positives predicted negative.")
    fp = property(lambda self: self._cell(0, 1), doc="Negatives predicted positive.")
    tn = property(lambda self: self._cell(0, 0), doc="Negatives predicted negative.")

    @property
    def accuracy(self) -> float:
        return float(self.counts.trace() / self.counts.sum())

    @property
    def precision(self) -> float | None:
        """Of those predicted positive, the share that are."""
        return ratio(self.tp, self.tp + self.fp)

    @property
    def recall(self) -> float | None:
        """Of the positives, the share that were found: the true positive rate."""
        return ratio(self.tp, self.tp + self.fn)

    @property
    def f1(self) -> float | None:
        return ratio(2 * self.tp, 2 * self.tp + self.fp + self.fn)

    def table(self) -> Table:
        two_classes = len(self.names) == 2
        order = [1, 0] if two_classes else range(len(self.names))  # the positive class first
        measures = [f"accuracy {fixed(self.accuracy)}"]
        if two_classes:
            measures += [
                "precision " + _or_why(self.precision, "nothing was predicted positive"),
                "recall " + _or_why(self.recall, "there are no positives"),
                "F1 " + _or_why(self.f1, "no positives, actual or predicted"),
            ]
        return Table(
            ["", *(f"predicted {self.names[k]}" for k in order)],
            [[f"actual {self.names[i]}", *(self.counts[i, k] for k in order)] for i in order],
            below=[", ".join(measures)],
        )


def _or_why(value: float | None, reason: str) -> str:
    return f"undefined ({reason})" if value is None else fixed(value)


def confusion(y: Any, predicted: Any, positive: Any = None) -> Confusion:
    """Count each pair of actual and predicted labels. `y` may be a Dataset, for its class names."""
    predicted = labels.as_labels(predicted, "predicted")
    (actual, guessed), names = _positions(y, positive, predicted, len(predicted), "predicted")
    counts = np.bincount(actual * len(names) + guessed, minlength=len(names) ** 2)
    return Confusion(counts.reshape(len(names), -1), names)


class Roc(ShownAsTable):
    """What happens as the threshold falls past each distinct score.

    Entry i predicts positive where score >= thresholds[i]; the first, +inf, predicts none. Tied
    scores pass together, as one diagonal step. A rate that is undefined is NaN.
    """

    def __init__(self, is_positive: np.ndarray, scores: np.ndarray, names: tuple[str, ...]) -> None:
        self.names = names
        ranked, positives = np.sort(scores), np.sort(scores[is_positive])
        first_of_tie = np.flatnonzero(np.append(True, ranked[1:] > ranked[:-1]))
        distinct = ranked[first_of_tie]
        self.thresholds = np.append(np.inf, distinct[::-1])
        self.tp = np.append(0, (len(positives) - positives.searchsorted(distinct))[::-1])
        self.fp = np.append(0, len(ranked) - first_of_tie[::-1]) - self.tp
        self.positives, self.negatives = len(positives), len(ranked) - len(positives)
        self.tpr = self.recall = self.tp / (self.positives or np.nan)
        self.fpr = self.fp / (self.negatives or np.nan)
        twice_area = int(np.diff(self.fp) @ (self.tp[1:] + self.tp[:-1]))
        self.auc = ratio(twice_area, 2 * self.positives * self.negatives)

    @cached_property
    def precision(self) -> np.ndarray:
        """With `recall`, the precision-recall curve."""
        return np.append(np.nan, self.tp[1:] / (self.tp + self.fp)[1:])

    @property
    def average_precision(self) -> float | None:
        return ratio(float(np.diff(self.tp) @ self.precision[1:]), self.positives)

    @cached_property
    def cuts(self) -> np.ndarray:
        """For each entry, a t midway between scores: score > t gives the same predictions."""
        scores = self.thresholds[1:]
        return np.concatenate([[np.inf], midpoints(scores[1:], scores[:-1]), [-np.inf]])

    def entry_for(self, threshold: float) -> int:
        """The entry that predicts positive where score > threshold."""
        return int(np.count_nonzero(self.thresholds[1:] > threshold))

    def confusion_at(self, threshold: float) -> Confusion:
        tp, fp = (int(counts[self.entry_for(threshold)]) for counts in (self.tp, self.fp))
        return Confusion(
            np.array([[self.negatives - fp, fp], [self.positives - tp, tp]]), self.names
        )

    def table(self) -> Table:
        sizes = f"{count(self.positives, 'positive')} and {count(self.negatives, 'negative')}"
        area = "undefined (there is only one class)" if self.auc is None else fixed(self.auc, 6)
        return Table(
            [], [], [f"ROC curve of {sizes}, with {self.names[1]} as positive: AUC {area}"]
        )


def roc_curve(y: Any, scores: Any, positive: Any = None) -> Roc:
    """The ROC and precision-recall curves of scores that are high for the positive class."""
    try:
        values = np.array(scores, float)
    except (TypeError, ValueError):
        raise InputError("scores must be numbers, such as run.decision_function(X).") from None
    if sum(length > 1 for length in values.shape) > 1:
        raise InputError(f"Give one score per row, not an array of shape {values.shape}.")
    values = values.ravel()
    if not np.isfinite(values).all():
        raise InputError(f"scores[{np.isfinite(values).argmin()}] is not a finite number.")
    (actual, _), names = _positions(y, positive, None, len(values), "scores")
    if len(names) != 2:
        raise InputError(
            "A ROC curve needs two classes. Pass positive= to set one against the rest."
        )
    return Roc(actual == 1, values, names)


def _positions(
    y: Any, positive: Any, predicted: np.ndarray | None, length: int, other: str
) -> tuple[list[np.ndarray], tuple[str, ...]]:
    """The class positions of the actual and predicted labels, and the classes' names."""
    actual = y.y if isinstance(y, Dataset) else labels.as_labels(y)
    if len(actual) != length or not length:
        raise InputError(
            f"y has {len(actual)} rows and {other} {length}. Give the same, at least 1."
        )
    columns = [actual] if predicted is None else [actual, predicted]
    if isinstance(y, Dataset):
        classes, names = y.classes, y.class_names
    else:
        found = [label for column in columns for label in labels.ordered_classes(column)]
        has_text = {any(isinstance(label, str) for label in column[:100]) for column in columns}
        if len(has_text) > 1:
            raise InputError(
                "One of y and predicted is text and the other is not. Use the same labels."
            )
        classes = labels.ordered_classes(np.array(found, object))
        is_absent = positive is not None and labels.spelling_key(positive) != labels.spelling_key(
            found[0]
        )
        if len(classes) == 1 and is_absent:
            classes = (*classes, positive)
        names = labels.default_names(classes)
    positions = [labels.class_indices(column, classes) for column in columns]
    if positive is not None:
        chosen = labels.find_class(positive, classes, names)
        rest = names[1 - chosen] if len(classes) == 2 else f"not {names[chosen]}"
        positions, names = [(p == chosen).astype(int) for p in positions], (rest, names[chosen])
    elif len(classes) == 1 and _sounds_negative(classes[0]):
        names = names[0], f"not {names[0]}"
    elif len(classes) == 1:
        positions, names = [p + 1 for p in positions], (f"not {names[0]}", names[0])
    return [positions[0], positions[-1]], labels.titled(names)


def _sounds_negative(label: Any) -> bool:
    negative_words = {word for word, _ in labels.NEGATIVE_AND_POSITIVE} | {"0", "-1"}
    return label in (0, -1) or str(label).strip().casefold() in negative_words
