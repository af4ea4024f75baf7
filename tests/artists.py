"""Finding what a figure really shows."""

import numpy as np


def marks(figure, name, panel=None):
    axes = figure.axes if panel is None else [figure.axes[panel]]
    return [a for ax in axes for a in ax.get_children() if a.get_gid() == name and a.get_visible()]


def texts(figure, name):
    return [mark.get_text() for mark in marks(figure, name)]


def dots(figure, name, panel=None):
    """A row of x, y and area for each dot, sorted."""
    rows = [
        (*spot, area)
        for mark in marks(figure, name, panel)
        for spot, area in zip(
            mark.get_offsets().tolist(),
            np.resize(mark.get_sizes(), len(mark.get_offsets())),
            strict=True,
        )
    ]
    return np.array(sorted(rows)).reshape(-1, 3)


def boxes(figure, name, panel=None):
    """A row of left, bottom, right and top for each rectangle."""
    found = [mark.get_path().vertices.reshape(-1, 5, 2) for mark in marks(figure, name, panel)]
    return np.concatenate(found)[:, [0, 2]].reshape(-1, 4) if found else np.empty((0, 4))
