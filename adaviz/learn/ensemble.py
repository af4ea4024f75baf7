"""What boosting and bagging have in common: learners that vote."""

from collections.abc import Iterator, Sequence
from copy import copy
from functools import cached_property
from typing import Any, Self

import numpy as np

from adaviz.datasets import Dataset
from adaviz.errors import whole_number
from adaviz.learn.splits import missing_first
from adaviz.learn.stump import Learner, Stump
from adaviz.learn.voting import TIE, voting_for
from adaviz.text import ShownAsTable

TALLY_BYTES = 4_000_000  # kept by each Tally, so that stepping back need not start over


class Ensemble(ShownAsTable):
    """Learners, each with a say `alpha`, and the data that they were trained and tested on."""

    def __init__(
        self, train: Dataset, test: Dataset | None, learners: Sequence[Learner], alphas: Any
    ) -> None:
        self.train, self.test = train, test
        self.learners, self.alphas = learners, np.array(alphas, float)
        self.voting = voting_for(len(train.classes))

    def __len__(self) -> int:
        return len(self.learners)

    def tested_on(self, test: Any) -> Self:
        """The same ensemble with other test data."""
        twin = copy(self)
        twin.test = self.train.align(test)
        for remembered in ("test_mistakes", "rounds"):
            vars(twin).pop(remembered, None)
        return twin

    def decision_function(self, X: Any, upto: int | None = None) -> np.ndarray:
        """The score f(x) after `upto` rounds (by default all). With more classes, one for each."""
        upto = len(self) if upto is None else whole_number("upto", upto, 0, len(self))
        return self.scores(self.prepared(X), upto)

    def predict(self, X: Any, upto: int | None = None) -> np.ndarray:
        """The label that wins the vote, as it was given in training."""
        return self.labels_of(self.voting.winner(self.decision_function(X, upto)))

    def labels_of(self, positions: np.ndarray) -> np.ndarray:
        classes = np.array(self.train.classes, object if self.train.y.dtype == object else None)
        return classes.take(positions)

    def prepared(self, X: Any) -> np.ndarray:
        """New rows as the learners take them.

        A learner cannot know what a missing value means in a feature that was complete in
        training, so there it takes the median.
        """
        X = self.train.encode(X)
        missing = np.isnan(X)
        return np.where(missing, self.train.medians, X) if missing.any() else X

    def answers_for(self, data: Dataset) -> np.ndarray:
        """The right answers as learners give them: y in the formulas."""
        return self.voting.answers[data.class_index]

    def scores(self, X: np.ndarray, upto: int) -> np.ndarray:
        """`decision_function` for rows that are already prepared."""
        scores = self.voting.no_votes(len(X))
        if self.stumps is not None:
            self._add_stumps(scores, X, self.stumps[:upto])
        else:
            for index in range(upto):
                scores += self.votes(index, X)
        return _without_rounding(scores)

    def votes(self, index: int, X: np.ndarray) -> np.ndarray:
        """What the learner at `index` adds to the scores of prepared rows."""
        return self.voting.votes(self.alphas[index], self.learners[index].predict(X))

    def staged_scores(self, X: np.ndarray) -> Iterator[np.ndarray]:
        """The scores of prepared rows after each round in turn."""
        scores = self.voting.no_votes(len(X))
        for index in range(len(self)):
            scores = scores + self.votes(index, X)
            yield scores

    def mistakes_by_round(self, data: Dataset) -> np.ndarray:
        """How many rows of `data` the vote gets wrong after each round."""
        X, add_to_vote = self.prepared(data), self.voting.open_vote(self.answers_for(data))
        answers = (learner.predict(X) for learner in self.learners)
        return np.array(list(map(add_to_vote, self.alphas, answers)), int)

    @cached_property
    def train_mistakes(self) -> np.ndarray:
        return self.mistakes_by_round(self.train)

    @cached_property
    def test_mistakes(self) -> np.ndarray | None:
        return None if self.test is None else self.mistakes_by_round(self.test)

    @property
    def train_errors(self) -> np.ndarray:
        return self.train_mistakes / len(self.train)

    @property
    def test_errors(self) -> np.ndarray | None:
        if self.test is None or self.test_mistakes is None:
            return None
        return self.test_mistakes / len(self.test)

    @cached_property
    def stumps(self) -> np.ndarray | None:
        """If every learner is a stump, their four fields, in a row per round."""
        if all(isinstance(learner, Stump) for learner in self.learners):
            return np.array(self.learners, float).reshape(-1, 4)
        return None

    def _add_stumps(self, scores: np.ndarray, X: np.ndarray, stumps: np.ndarray) -> None:
        """The stumps on one feature sum to a step function, so 10,000 cost little more than one."""
        features, thresholds, left, right = stumps.T
        alphas = self.alphas[: len(stumps)]
        left_votes = self.voting.votes(alphas, left)
        jumps = self.voting.votes(alphas, right) - left_votes
        scores += left_votes.sum(axis=0)
        for feature in np.unique(features):
            rounds = np.flatnonzero(features == feature)
            rounds = rounds[thresholds[rounds].argsort(kind="stable")]
            levels = np.concatenate([self.voting.no_votes(1), jumps[rounds].cumsum(axis=0)])
            scores += levels[thresholds[rounds].searchsorted(missing_first(X[:, int(feature)]))]


class Tally:
    """The scores of the same prepared rows after any round, for stepping to and fro."""

    def __init__(self, ensemble: Ensemble, X: np.ndarray) -> None:
        self._ensemble, self._X = ensemble, X
        self._latest = 0, ensemble.voting.no_votes(len(X))
        self._kept = dict([self._latest])
        self._keep_every = 1 + len(ensemble) * self._latest[1].nbytes // TALLY_BYTES

    def after(self, number: int) -> np.ndarray:
        if number != self._latest[0]:
            self._latest = number, self._count(number)
        return _without_rounding(self._latest[1])

    def _count(self, number: int) -> np.ndarray:
        if self._ensemble.stumps is not None:
            return self._ensemble.scores(self._X, number)
        known = self._kept | dict([self._latest])
        start = max(done for done in known if done <= number)
        scores = known[start]
        for index in range(start, number):
            scores = scores + self._ensemble.votes(index, self._X)
            if (index + 1) % self._keep_every == 0:
                self._kept[index + 1] = scores
        return scores


def _without_rounding(scores: np.ndarray) -> np.ndarray:
    """Votes that cancel give exactly 0, in whatever order they were added."""
    return np.where(np.abs(scores) <= TIE, 0.0, scores)
