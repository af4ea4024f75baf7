"""The viewers' panels as a notebook without adaviz would draw them: pyplot, from scratch."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np

import adaviz as av

SIZE = 9.6, 4.4  # the viewer's 960 x 440 pixels, at the inline backend's 100 dots per inch
SHOWN = 1000  # as many points as the viewer draws


def _points(
    ax: Any, x: np.ndarray, y: np.ndarray, labels: np.ndarray, sizes: np.ndarray, wrong: np.ndarray
) -> None:
    x, y, labels, sizes, wrong = (part[:SHOWN] for part in (x, y, labels, sizes, wrong))
    for index, marker in enumerate("so"):
        rows = labels == index
        ax.scatter(x[rows], y[rows], s=sizes[rows], marker=marker, label=f"class {index}")
    ax.scatter(
        x[wrong], y[wrong], s=2 * sizes[wrong], facecolors="none", edgecolors="k", label="mistake"
    )
    ax.legend(loc="upper right")


def round_figure(run: av.Run, number: int) -> None:
    step, data = run.rounds[number - 1], run.train
    X, labels, stump = data.X, data.class_index, step.learner
    layout = [["stump", "vote", "alpha"], ["stump", "vote", "error"]]
    figure, axes = plt.subplot_mosaic(layout, figsize=SIZE, layout="constrained")
    figure.suptitle(f"Round {number}: error {step.error:.3f}, alpha {step.alpha:.3f}")
    plane, lanes = X.shape[1] == 2, labels + np.linspace(0, 0.8, len(X))
    left, middle = axes["stump"], axes["vote"]
    spots = X.T if plane else (X[:, stump.feature], lanes)
    _points(left, *spots, labels, 20 * len(X) * step.weights, step.wrong)
    upright = not plane or stump.feature == 0
    low, high = left.get_xlim() if upright else left.get_ylim()
    (left.axvline if upright else left.axhline)(stump.threshold, color="k")
    for side, colour in (((low, stump.threshold), "C0"), ((stump.threshold, high), "C1")):
        (left.axvspan if upright else left.axhspan)(*side, color=colour, alpha=0.15)
    left.set(title="This round's stump", xlabel=data.feature_names[stump.feature])
    if plane:
        across, up = np.meshgrid(*(np.linspace(c.min(), c.max(), 120) for c in X.T))
        scores = run.decision_function(np.c_[across.ravel(), up.ravel()], number).reshape(up.shape)
        middle.contourf(across, up, scores > 0, levels=1, alpha=0.15)
        middle.contour(across, up, scores, levels=[0], colors="k")
    spots = X.T if plane else (step.scores, lanes)
    _points(middle, *spots, labels, np.full(len(X), 20), (step.scores > 0) != labels)
    middle.set(title="The vote so far", xlabel="x0" if plane else "score")
    rounds = np.arange(1, len(run) + 1)
    axes["alpha"].bar(rounds, run.alphas, color=np.where(rounds <= number, "C4", "0.9"))
    axes["alpha"].set(title="alpha", xlabel="round")
    for name, errors in (
        ("training", run.train_errors),
        ("test", run.test_errors),
        ("stump", run.errors),
    ):
        axes["error"].plot(rounds[:number], errors[:number], label=name)
    axes["error"].set(title="Error", xlabel="round", xlim=(0, len(run)))
    axes["error"].legend(loc="upper right")
    plt.show()


def threshold_figure(run: av.Run, step: int) -> None:
    test = run.test
    scores = run.decision_function(test)
    curve = av.roc_curve(test, scores)
    threshold, labels = curve.cuts[step], test.class_index
    layout = [["scores", "ROC", "confusion"], ["scores", "precision", "cost"]]
    _, axes = plt.subplot_mosaic(layout, figsize=SIZE, layout="constrained")
    lanes = labels + np.linspace(0, 0.8, len(test))
    _points(
        axes["scores"],
        scores,
        lanes,
        labels,
        np.full(len(test), 30),
        (scores > threshold) != labels,
    )
    axes["scores"].axvline(threshold, color="k")
    for name, x, y in (
        ("ROC", curve.fpr, curve.tpr),
        ("precision", curve.recall, curve.precision),
        ("cost", curve.cuts, av.HORSE_COSTS.along(curve)),
    ):
        axes[name].plot(x, y, x[step], y[step], "ko")
    counts = curve.confusion_at(threshold).counts
    axes["confusion"].imshow(counts, aspect="auto")
    axes["confusion"].set(xticks=[0, 1], yticks=[0, 1])
    for (row, column), number in np.ndenumerate(counts):
        axes["confusion"].text(column, row, number)
    for name, ax in axes.items():
        ax.set(title=name, xlabel="across", ylabel="up")
    plt.show()
