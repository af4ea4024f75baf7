"""Small random data sets, full of ties, for the property tests."""

import numpy as np
from hypothesis import strategies as st


@st.composite
def tables(draw, classes=2, missing=True):
    """X, y and positive weights. With two classes the labels are -1 and 1."""
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    rows, features = draw(st.integers(classes + 1, 24)), draw(st.integers(1, 4))
    X = random.integers(draw(st.sampled_from([2, 4, 1000])), size=(rows, features)) / 4
    if missing and draw(st.booleans()):
        X[1:][random.random((rows - 1, features)) < 0.2] = np.nan
    y = random.permutation(np.append(range(classes), random.integers(classes, size=rows - classes)))
    weights = random.uniform(0.1, 3, rows) if draw(st.booleans()) else np.ones(rows)
    return X, 2 * y - 1 if classes == 2 else y, weights


num_steps = st.sampled_from([None, 1, 3, 10, 70])
