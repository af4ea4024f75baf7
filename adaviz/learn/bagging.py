"""Bagging and random forests: trees grown on bootstrap samples, with one vote each."""

from dataclasses import asdict
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from adaviz import limits
from adaviz.datasets.dataset import Dataset, training_set
from adaviz.errors import InputError, checked_seed, whole_number
from adaviz.learn import describe
from adaviz.learn.ensemble import Ensemble
from adaviz.learn.growing import Grower
from adaviz.learn.settings import checked_samples, starting_weights
from adaviz.learn.tree import GrownTree, Tree
from adaviz.learn.voting import voting_for
from adaviz.progress import progress
from adaviz.text import ShownAsTable, Table, count, fixed, shorten

# Trees x rows at a time: enough to keep NumPy busy, few enough to stay in the processor's cache.
GROWN_AT_ONCE = 150_000
ASKED_AT_ONCE = 40_000


class OutOfBag(NamedTuple):
    """After each tree: the rows left out by some tree, and how many of those are misjudged."""

    covered: np.ndarray
    mistakes: np.ndarray


class Forest(Ensemble):
    """`trees`, and `draws`: how many times each tree drew each training row."""

    def __init__(
        self,
        train: Dataset,
        test: Dataset | None,
        trees: list[GrownTree],
        draws: np.ndarray,
        recipe: Tree,
        seed: int | None,
        is_bootstrap: bool,
    ) -> None:
        super().__init__(train, test, trees, np.ones(len(trees)))
        self.trees, self.draws, self.recipe, self.seed = trees, draws, recipe, seed
        self.is_bootstrap = is_bootstrap
        self.features_per_split = recipe.features_per_split(train.X.shape[1])

    @property
    def is_lone_tree(self) -> bool:
        """If so, `draws` may be any weights, and there is no bag to be out of."""
        return len(self) == 1 and not self.is_bootstrap

    @property
    def name(self) -> str:
        if self.is_lone_tree:
            return "A tree"
        return "Bagging" if self.features_per_split == self.train.X.shape[1] else "Random forest"

    def scores(self, X: np.ndarray, upto: int) -> np.ndarray:
        scores, rows = self.voting.no_votes(len(X)), np.arange(len(X))
        # Trees that were grown together share their nodes, and few rows can go down many at once.
        for _, batch in groupby(self.trees[:upto], lambda tree: id(tree.nodes)):
            trees = list(batch)
            nodes, at_once = trees[0].nodes, max(1, ASKED_AT_ONCE // max(len(X), 1))
            for start in range(0, len(trees), at_once):
                roots = np.array([tree.root for tree in trees[start : start + at_once]])
                leaves = nodes.leaves(X, roots.repeat(len(X)), np.tile(rows, len(roots)))
                votes = self.voting.votes(1.0, nodes.answer.take(leaves))
                scores += votes.reshape(len(roots), *scores.shape).sum(axis=0)
        return scores

    def predict_proba(self, X: Any, upto: int | None = None) -> np.ndarray:
        """Each class's share of the votes, in the order of `train.classes`."""
        trees = whole_number("upto", len(self) if upto is None else upto, 1, len(self))
        shares = self.decision_function(X, trees) / trees
        return shares if shares.ndim > 1 else np.column_stack([1 - shares, 1 + shares]) / 2

    @cached_property
    def out_of_bag(self) -> OutOfBag:
        """Each row is judged only by the trees that never saw it, and only if there are any."""
        scores, judged = self.voting.no_votes(len(self.train)), np.zeros(len(self.train), bool)
        covered, mistakes = [], []
        for index, draws in enumerate(self.draws):
            unseen = np.flatnonzero(draws == 0)
            scores[unseen] += self.votes(index, self.train.X[unseen])
            judged[unseen] = True
            wrong = self.voting.winner(scores) != self.train.class_index
            covered.append(np.count_nonzero(judged))
            mistakes.append(np.count_nonzero(wrong & judged))
        return OutOfBag(np.array(covered), np.array(mistakes))

    @property
    def oob_errors(self) -> np.ndarray:
        """The out-of-bag error after each tree; NaN while no row has been left out."""
        covered, mistakes = self.out_of_bag
        return mistakes / np.where(covered, covered, np.nan)

    @property
    def oob_error(self) -> float | None:
        """None if every tree drew every row."""
        return float(self.oob_errors[-1]) if self.out_of_bag.covered[-1] else None

    @property
    def oob_coverage(self) -> float:
        """The share of the training rows that the out-of-bag error rests on."""
        return float(self.out_of_bag.covered[-1] / len(self.train))

    def importance(self, seed: int | None = 0) -> "Importance":
        """How much a tree's out-of-bag error rises, on average, when a feature is shuffled."""
        random, y = np.random.default_rng(checked_seed(seed)), self.answers_for(self.train)
        rises = np.zeros((len(self), self.train.X.shape[1]))
        judged = (self.draws == 0).any(axis=1)
        if not judged.any():
            raise InputError("Importance needs out-of-bag rows, and these trees left none out.")
        for index in progress(np.flatnonzero(judged), "Shuffling features"):
            tree, unseen = self.trees[index], np.flatnonzero(self.draws[index] == 0)
            X, donors = np.asfortranarray(self.train.X[unseen]), random.permutation(len(unseen))
            usual = np.mean(tree.predict(X) != y[unseen])
            for feature in tree.features_used():
                column = X[:, feature].copy()
                X[:, feature] = column[donors]
                rises[index, feature] = np.mean(tree.predict(X) != y[unseen]) - usual
                X[:, feature] = column
        return Importance(self.train.feature_names, rises[judged].mean(axis=0))

    def table(self) -> Table:
        covered, mistakes = (int(counts[-1]) for counts in self.out_of_bag)
        unseen = describe.share(mistakes, covered) if covered else "undefined: no row was left out"
        rows = [
            ["training error", describe.share(self.train_mistakes[-1], len(self.train))],
            ["out-of-bag error", unseen],
            ["out-of-bag coverage", describe.share(covered, len(self.train))],
        ]
        rows = rows[:1] if self.is_lone_tree else rows
        if self.test is not None and self.test_mistakes is not None:
            rows.append(["test error", describe.share(self.test_mistakes[-1], len(self.test))])
        offer = f"{self.features_per_split:,} of {count(self.train.X.shape[1], 'feature')}"
        title = f"{self.name} on {self.train.name}: {count(len(self), 'tree')}, {offer} per split."
        return Table(
            ["measure", "value"], rows, [f"{title} {describe.classes(self.train)}".strip()]
        )


class Importance(ShownAsTable):
    """`rises` has a value for each of `feature_names`."""

    def __init__(self, feature_names: tuple[str, ...], rises: np.ndarray) -> None:
        self.feature_names, self.rises = feature_names, rises

    def ranked(self, most: int) -> list[tuple[str, float]]:
        order = np.argsort(-self.rises, kind="stable")[:most]
        return [(self.feature_names[j], float(self.rises[j])) for j in order]

    def table(self, most: int = 10) -> Table:
        rows = [[shorten(name, 40), fixed(rise, sign="+")] for name, rise in self.ranked(most)]
        return Table(["feature shuffled", "rise in out-of-bag error"], rows)


def bagging(
    data: Any,
    y: Any = None,
    *,
    trees: int = 25,
    test: Any = None,
    samples: Any = None,
    seed: int | None = 0,
    positive: Any = None,
    **recipe: Any,
) -> Forest:
    """Grow `trees` trees, each on its own bootstrap sample: as many draws as rows, with repeats.

    `samples` gives the draws instead, as a list of row indices for each tree. Other keywords are
    those of `Tree`: max_depth, min_samples_leaf, max_features and criterion.
    """
    train, random = training_set(data, y, positive), np.random.default_rng(checked_seed(seed))
    rows = len(train)
    given = None if samples is None else checked_samples(samples, rows)
    most = min(limits.TREES, limits.TREE_DRAWS // rows)
    trees = whole_number(
        f"trees (on {rows:,} rows)", trees if given is None else len(given), 1, most
    )
    drawn = given or (random.integers(rows, size=rows) for _ in range(trees))
    draws = np.array([np.bincount(sample, minlength=rows).astype(np.int32) for sample in drawn])
    return _grow(train, test, draws, _recipe(recipe), seed, is_bootstrap=given is None)


def random_forest(
    data: Any, y: Any = None, *, trees: int = 100, max_features: Any = "sqrt", **keywords: Any
) -> Forest:
    """Bagging in which each split chooses among only `max_features` features, drawn at random."""
    return bagging(data, y, trees=trees, max_features=max_features, **keywords)


def decision_tree(
    data: Any,
    y: Any = None,
    *,
    test: Any = None,
    sample_weight: Any = None,
    seed: int | None = 0,
    positive: Any = None,
    **recipe: Any,
) -> Forest:
    """A single tree on all the rows, as an ensemble of one. Other keywords are those of `Tree`."""
    train = training_set(data, y, positive)
    weights = starting_weights(sample_weight, len(train))[None] * len(train)
    return _grow(train, test, weights, _recipe(recipe), checked_seed(seed), is_bootstrap=False)


def regrow(forest: Forest, **changes: Any) -> Forest:
    """Fresh bootstrap trees on the same data and with the same settings, but for `changes`."""
    if not forest.is_bootstrap:
        raise InputError("These trees were not grown on random samples, so they cannot be regrown.")
    same: dict[str, Any] = asdict(forest.recipe) | {
        "trees": len(forest),
        "test": forest.test,
        "seed": forest.seed,
    }
    return bagging(forest.train, **same | changes)


def _recipe(keywords: dict[str, Any]) -> Tree:
    known = asdict(Tree())
    for name in keywords.keys() - known:
        raise InputError(
            f"There is no {name}= here. Use trees= for their number, or {', '.join(known)}."
        )
    return Tree(**keywords)


def _grow(
    train: Dataset, test: Any, draws: np.ndarray, recipe: Tree, seed: int | None, is_bootstrap: bool
) -> Forest:
    test = None if test is None else train.align(test)
    grower = Grower(train.X, train.class_index, voting_for(len(train.classes)).answers, recipe)
    random = np.random.default_rng(None if seed is None else [seed, 1])
    batch, trees = max(1, GROWN_AT_ONCE // len(train)), []
    for index in progress(range(len(draws)), "Growing trees"):
        if index % batch == 0:
            trees += grower.grow(draws[index : index + batch], random)
    return Forest(train, test, trees, draws, recipe, seed, is_bootstrap)
