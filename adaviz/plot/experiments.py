"""Pictures of the experiments on ensembles: voters, correlated trees and label noise."""

from functools import partial

import numpy as np

from adaviz.learn import experiments
from adaviz.learn.ensemble import Ensemble
from adaviz.learn.voters import majority_error, wrong_votes
from adaviz.plot import style
from adaviz.plot.cloud import Cloud
from adaviz.plot.frame import Key, Ruler
from adaviz.plot.mesh import Mesh, splits_in
from adaviz.plot.panels.history import ceiling
from adaviz.plot.pen import Pen
from adaviz.plot.picture import Column, Picture, Row
from adaviz.text import count, fixed, number

METHOD_LOOKS = ((style.GREY, ":"), (style.AMBER, "--"), (style.GREEN, "-"), (style.PURPLE, "-"))


def voters_picture(voters: int, error: float, correlation: float, by_size: np.ndarray) -> Picture:
    """`by_size` is the majority's error for 1, 2, 3, … such voters."""
    chances, wrong = wrong_votes(voters, error, correlation), np.arange(voters + 1)
    overall = majority_error(voters, error, correlation)

    def distribution(pen: Pen) -> None:
        key = (
            Key("majority right", "square", style.SKY),
            Key("tie", "square", style.GREY),
            Key("majority wrong", "square", style.RED),
        )
        across = Ruler("voters who are wrong", -0.7, voters + 0.7, "count")
        pen.frame(
            "How many are wrong at once",
            across,
            Ruler("chance", 0, ceiling(chances.max()), "percent"),
            key,
            70,
        )
        for side, entry in zip((-1, 0, 1), key, strict=True):
            part = np.sign(2 * wrong - voters) == side
            pen.boxes(
                wrong[part] - 0.42, wrong[part] + 0.42, 0, chances[part], entry.colour, entry.label
            )
        pen.vertical(voters / 2, style.INK, 1.5, "--")

    def against_size(pen: Pen) -> None:
        key = Key("the majority", "-", style.PURPLE), Key("one voter", ":", style.GREY)
        top = ceiling(max(by_size.max(), 0.05))
        pen.frame(
            "Error",
            Ruler("voters", 0, len(by_size) + 2, "count"),
            Ruler("", -0.02 * top, top, "percent"),
            key,
            54,
        )
        pen.horizontal(error, style.GREY, 2, ":")
        pen.line(np.arange(1, len(by_size) + 1), by_size, style.PURPLE, 3, name="majority")
        pen.dots(voters, overall, 150, name="now")

    linked = (
        f"correlation {correlation:g} between their mistakes"
        if correlation
        else "independent mistakes"
    )
    sentence = (
        f"With {count(voters, 'voter')}, each wrong with chance {error:g}, and {linked}, the "
        f"majority is wrong with chance {number(overall, 3)}."
        f"{' A coin settles a tie.' * (voters % 2 == 0)}"
    )
    return Picture(sentence, Row(distribution, against_size, sizes=(58, 42)))


def correlation_picture(max_features: int, features: int) -> Picture:
    spreads = [experiments.spread(offered) for offered in range(1, features + 1)]
    now, offers = spreads[max_features - 1], np.arange(1, features + 1)
    across = Ruler("max_features", 0.6, features + 0.4, "count")

    def roots(pen: Pen) -> None:
        names = Ruler("feature", -0.6, features - 0.4, tuple((j, f"x{j}") for j in range(features)))
        pen.frame(
            "What the root asks about",
            names,
            Ruler("share of trees", 0, 1.03, "percent"),
            left=72,
            key_rows=1,
        )
        pen.boxes(offers - 1.4, offers - 0.6, 0, now.roots, style.tint(style.PURPLE, 0.7), "roots")

    def curves(pen: Pen, title: str, lines: dict[str, tuple[str, str]]) -> None:
        values = {field: [getattr(spread, field) for spread in spreads] for field in lines}
        key = tuple(Key(label, "-", colour) for label, colour in lines.values() if label)
        pen.frame(
            title, across, Ruler("", 0, ceiling(np.max(list(values.values())))), key, key_rows=1
        )
        for field, (_, colour) in lines.items():
            pen.line(offers, values[field], colour, 3, name=field)
            pen.dots(max_features, values[field][max_features - 1], 150, colour)

    def correlation(pen: Pen) -> None:
        curves(pen, "Correlation between trees", {"correlation": ("", style.PURPLE)})

    def variances(pen: Pen) -> None:
        both = {
            "tree_variance": ("one tree", style.GREY),
            "vote_variance": ("the vote", style.GREEN),
        }
        curves(pen, "Variance", both)

    sentence = (
        f"With {max_features} of {features} features per "
        f"split{' (bagging)' * (max_features == features)}, "
        f"{now.roots[0]:.0%} of the trees start with x0. Their correlation is "
        f"{fixed(now.correlation)}. "
        f"One tree’s variance is {fixed(now.tree_variance)} and the vote’s "
        f"{fixed(now.vote_variance)}; "
        f"test error {now.test_error:.1%}."
    )
    return Picture(sentence, Row(roots, correlation, variances, sizes=(37, 32, 27)))


def noise_picture(level: int) -> Picture:
    levels = experiments.NOISE_LEVELS
    models = experiments.rivals(levels[level])
    errors = [experiments.errors_under_noise(noise) for noise in levels]

    def regions(pen: Pen, name: str, model: Ensemble) -> None:
        cloud = Cloud(model.train)
        pen.frame(name, cloud.ruler(0), cloud.ruler(1), bare=True)
        mesh = Mesh(cloud, splits_in(model), cells=70)
        mesh.draw(pen, model.voting.winner(model.scores(mesh.X, len(model))))
        cloud.draw(pen, cloud.along(0), cloud.along(1), np.full(len(cloud.rows), 22))

    def curves(pen: Pen) -> None:
        key = tuple(
            Key(name, dash, colour)
            for name, (colour, dash) in zip(models, METHOD_LOOKS, strict=True)
        )
        top = ceiling(max(errors[-1].values()))
        across = Ruler("training labels flipped", -0.01, levels[-1] + 0.015, "percent")
        pen.frame("Error on clean test data", across, Ruler("", 0, top, "percent"), key)
        for name, dash, colour in key:
            pen.line(levels, [at[name] for at in errors], colour, 3, dash, name=name)
            pen.dots(levels[level], errors[level][name], 110, colour)

    maps = [partial(regions, name=name, model=model) for name, model in models.items()]
    results = ", ".join(f"{name} {error:.1%}" for name, error in errors[level].items())
    sentence = (
        f"With {levels[level]:.0%} of the training labels flipped, the test errors are: {results}."
    )
    return Picture(sentence, Row(Column(Row(*maps[:2]), Row(*maps[2:])), curves, sizes=(60, 36)))
