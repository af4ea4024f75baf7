"""How learners' answers add up to a vote, with two classes or with more."""

from collections.abc import Callable

import numpy as np

# Takes a learner's alpha and its answers, and returns how many rows the vote now has wrong.
AddToVote = Callable[[float, np.ndarray], int]

TIE = 1e-12  # errors or scores closer than this differ by rounding alone
_JUST_ABOVE_ZERO = np.array(TIE)  # NumPy compares with an array sooner than with a float


def first_best(merit: np.ndarray, tolerance: float = TIE) -> int:
    """The first of those that tie for the best, so that rounding never picks the winner."""
    best = merit.item(merit.argmax())
    return int((merit >= best - tolerance).argmax())


class TwoClassVoting:
    """Answers are -1 and +1, and a row's score is f(x) = Σ α h(x)."""

    class_count = 2
    chance = 0.5  # the error of guessing
    answers = np.array([-1.0, 1.0])

    def no_votes(self, rows: int) -> np.ndarray:
        return np.zeros(rows)

    def votes(self, alpha: float | np.ndarray, answers: np.ndarray) -> np.ndarray:
        return alpha * answers

    def winner(self, scores: np.ndarray) -> np.ndarray:
        """The position of each row's class. A score of 0 goes to the -1 class."""
        return scores > _JUST_ABOVE_ZERO

    def class_of(self, answers: np.ndarray) -> np.ndarray:
        return answers > _JUST_ABOVE_ZERO

    def open_vote(self, y: np.ndarray) -> AddToVote:
        scores, truth = self.no_votes(len(y)), self.class_of(y)

        def add(alpha: float, answers: np.ndarray) -> int:
            np.add(scores, self.votes(alpha, answers), out=scores)
            return int(np.count_nonzero(self.winner(scores) != truth))

        return add

    def agreement(self, answers: np.ndarray, y: np.ndarray) -> np.ndarray:
        """Positive where a learner is right and negative where it is wrong."""
        return y * answers

    def total_agreement(self, scores: np.ndarray, y: np.ndarray) -> np.ndarray:
        """Σ α · agreement, over the rounds that made these scores."""
        return y * scores

    def lead(self, scores: np.ndarray, y: np.ndarray) -> np.ndarray:
        """By how much the true class beats its strongest rival."""
        return y * scores


class ManyClassVoting:
    """Answers are class positions, and a row has a score for each class: the α it received."""

    def __init__(self, class_count: int) -> None:
        self.class_count, self.chance = class_count, 1 - 1 / class_count
        self.answers = np.arange(class_count)
        self._countdown = np.arange(class_count, 0, -1, dtype=np.uint8)[:, None]

    def no_votes(self, rows: int) -> np.ndarray:
        return np.zeros((rows, self.class_count), order="F")  # NumPy is quick along a class

    def votes(self, alpha: float | np.ndarray, answers: np.ndarray) -> np.ndarray:
        votes = np.zeros((self.class_count, len(answers)))
        votes.ravel()[self.class_of(answers) * len(answers) + np.arange(len(answers))] = alpha
        return votes.T

    def winner(self, scores: np.ndarray) -> np.ndarray:
        """Of classes that tie, the first wins."""
        by_class = scores.T
        is_best = by_class >= by_class.max(axis=0) - TIE
        # This is argmax, which is slow across so few values.
        first = self.class_count - (is_best.view(np.uint8) * self._countdown).max(axis=0)
        return first.astype(int)

    def class_of(self, answers: np.ndarray) -> np.ndarray:
        return answers.astype(int)

    def open_vote(self, y: np.ndarray) -> AddToVote:
        """Scores only rise, one a row in each round, so the top one is easily kept track of."""
        rows = np.arange(len(y))
        # The first class wins a tie, so those before the true one start a hair ahead of it.
        scores = TIE * np.sign(y - self.answers[:, None])
        top, true_cells, cells = scores.max(axis=0), y * len(y) + rows, scores.ravel()

        def add(alpha: float, answers: np.ndarray) -> int:
            chosen = self.class_of(answers) * len(y) + rows
            cells[chosen] = risen = cells.take(chosen) + alpha
            np.maximum(top, risen, out=top)
            return int(np.count_nonzero(cells.take(true_cells) < top))

        return add

    def agreement(self, answers: np.ndarray, y: np.ndarray) -> np.ndarray:
        return 2.0 * (answers == y) - 1

    def total_agreement(self, scores: np.ndarray, y: np.ndarray) -> np.ndarray:
        return 2 * scores[np.arange(len(y)), y] - scores.sum(axis=1)

    def lead(self, scores: np.ndarray, y: np.ndarray) -> np.ndarray:
        rivals = np.where(self.answers == y[:, None], -np.inf, scores)
        return scores[np.arange(len(y)), y] - rivals.max(axis=1)


Voting = TwoClassVoting | ManyClassVoting


def voting_for(class_count: int) -> Voting:
    return TwoClassVoting() if class_count == 2 else ManyClassVoting(class_count)
